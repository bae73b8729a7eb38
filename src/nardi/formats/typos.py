"""Tells a mistyped play from a file of another game.

A mistyped play leaves a checker on the wrong point, so many correct plays after it look illegal too. The
difference from another game is that one replacement makes them all legal again.
"""

from collections.abc import Iterator, Sequence

from nardi.formats import plays
from nardi.formats.sheet import Board, GameSheet, RollEntry
from nardi.rules.position import Position
from nardi.rules.ruleset import RuleSet
from nardi.rules.sides import BySide, Side
from nardi.rules.steps import Step, apply_step
from nardi.rules.turn import Turn

# A replacement is believed if it is followed by this many legal plays, or by legal plays to the game's end.
_CONVINCING_RUN = 12
# The search gives up after replaying this many plays of one file, which bounds the cost of a refusal.
_MOST_REPLAYED = 5_000


class TypoSearch:
    """Searches the games of one file for mistyped plays."""

    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules
        self._replayed = 0

    def count(self, game: GameSheet) -> int | None:
        """Return how many plays must be replaced to make the game legal, or None if no way is found."""
        rolls = [entry for entry in game.entries if isinstance(entry, RollEntry)]
        if any(roll.boards for roll in rolls):
            return None  # A file that holds the board after each play carries no mistake forward.
        board = game.setup.board if game.setup else BySide(self._rules.game.setup, self._rules.game.setup)
        # The last roll is left out, since it may never have been played.
        del rolls[-1:]
        boards, typos = self._legal_run(board, rolls), 0
        while len(boards) <= len(rolls):
            wanted = min(len(boards) + _CONVINCING_RUN, len(rolls) + 1)
            corrected = self._corrected(boards, rolls, wanted)
            if corrected is None:
                return None
            boards, typos = corrected, typos + 1
        return typos

    def _corrected(self, boards: list[Board], rolls: list[RollEntry], wanted: int) -> list[Board] | None:
        """Return at least `wanted` boards of the game with one play replaced, or None if that is impossible.

        The first illegal play is tried first, then earlier ones: a mistyped play may itself be legal.
        """
        for at in reversed(range(len(boards))):
            runs = (self._legal_run(after, rolls[at + 1 :]) for after in self._results(boards[at], rolls[at]))
            corrected = boards[: at + 1] + max(runs, key=len, default=[])
            if len(corrected) >= wanted:
                return corrected
        return None

    def _results(self, board: Board, roll: RollEntry) -> Iterator[Board]:
        """Yield the board after each legal play of a roll, until the search has cost too much."""
        if self._replayed < _MOST_REPLAYED:
            legal = Turn(self._position(board, roll.side), roll.dice).plays()
            for steps in [play.steps for play in legal] or [()]:
                yield self._after(board, roll.side, steps)

    def _legal_run(self, board: Board, rolls: Sequence[RollEntry]) -> list[Board]:
        """Return this board and the board after each roll, as far as the plays are legal."""
        boards = [board]
        for roll in rolls:
            self._replayed += 1
            if self._replayed > _MOST_REPLAYED:
                break
            position = self._position(boards[-1], roll.side)
            play = plays.from_legs(position, roll.dice, roll.legs)
            if play.illegal and roll.written != "play":
                play = plays.only_play(position, roll.dice) or play
            if play.illegal:
                break
            boards.append(self._after(boards[-1], roll.side, play.steps))
        return boards

    def _position(self, board: Board, side: Side) -> Position:
        return Position(self._rules, board[side], board[side.other])

    def _after(self, board: Board, side: Side, steps: Sequence[Step]) -> Board:
        mover, opponent = board[side], board[side.other]
        for step in steps:
            mover, opponent = apply_step(self._rules.game, mover, opponent, step)
        return BySide(opponent, opponent).replacing(side, mover)
