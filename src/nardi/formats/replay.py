"""Replays a score sheet on a board, making the events of a record and flagging what the rules forbid."""

from collections.abc import Mapping
from itertools import pairwise, zip_longest

from nardi.formats import limits, plays
from nardi.formats.native import annotated
from nardi.formats.record import Note, Record
from nardi.formats.results import stated_result
from nardi.formats.sheet import Board, Cube, GameSheet, Roll, Sheet
from nardi.rules import events, referee
from nardi.rules.errors import Flaw, FlawedInput, InvalidInput, Reason, placed
from nardi.rules.position import Position
from nardi.rules.presets import rule_set
from nardi.rules.ruleset import CHECKERS, MONEY_ONLY, NEEDS, OFF, RANGES, Option, RuleSet, is_on
from nardi.rules.sides import BySide, Side
from nardi.rules.situation import HIGHEST_STAKE
from nardi.rules.stakes import Win, counted, next_rung, payout, win_against
from nardi.rules.state import Phase, apply, begin
from nardi.rules.steps import can_ever_move

_OFFERED = (Phase.RAISED, Phase.BEAVERED)


def replay_sheet(sheet: Sheet, game: str | RuleSet, stated: Mapping[str, Option]) -> Record:
    """The sheet's own rules come first; then the options stated; then what the sheet says or shows."""
    if not sheet.games:
        if sheet.cut_at:
            raise FlawedInput(Flaw.CUT_SHORT, f"the file is cut short at line {sheet.cut_at}")
        raise FlawedInput(Flaw.EMPTY_FILE, "the file holds no game")
    limits.check_count(sum(len(each.entries) for each in sheet.games), limits.MOST_ACTIONS, "moves")
    if sheet.rules:
        return _Replay(sheet, sheet.rules).record
    chosen = rule_set(game, **stated)
    brought = _shown_by(sheet, chosen) | sheet.options
    replayed = _Replay(sheet, _with(chosen, brought, stated, sheet))
    rules = _with(chosen, replayed.shown | brought, stated, sheet)
    return (replayed if rules == replayed.record.rules else _Replay(sheet, rules)).record


def _with(
    rules: RuleSet, brought: Mapping[str, Option], stated: Mapping[str, Option], sheet: Sheet
) -> RuleSet:
    kept = {
        name: value
        for name, value in brought.items()
        if name not in stated
        and not (sheet.length and name in MONEY_ONLY)
        and all(is_on(getattr(rules, need)) for need in NEEDS.get(name, ()))
    }
    return rule_set(rules, **kept)


def _shown_by(sheet: Sheet, rules: RuleSet) -> dict[str, Option]:
    """The options that the sheet could not have been written without."""
    shown: dict[str, Option] = {}
    for game in sheet.games:
        actions = [entry.action if isinstance(entry, Cube) else "" for entry in game.entries]
        if ("double", "double") in pairwise(actions):
            shown["beaver"] = True
        first = game.entries[0] if game.entries and not game.setup else None
        if isinstance(first, Cube) or (first and len(set(first.dice)) == 1):
            shown["opening"] = "rerolled"
    if ties := max(_ties(game, rules) for game in sheet.games):
        shown["automatic_doubles"] = ties
    return shown


def _ties(game: GameSheet, rules: RuleSet) -> int:
    """How many automatic doubles a game began with, by its stake or by the value of its first double."""
    offered = next((entry.value for entry in game.entries if isinstance(entry, Cube)), None)
    stakes = [1]
    while len(stakes) <= RANGES["automatic_doubles"][1]:
        stakes.append(next_rung(rules, stakes[-1]))
    if game.setup:
        return 0
    if game.stake > 1:
        return stakes.index(game.stake) if game.stake in stakes else 0
    return stakes.index(offered) - 1 if offered in stakes[1:] else 0


class _Replay:
    def __init__(self, sheet: Sheet, rules: RuleSet) -> None:
        self._sheet = sheet
        self._reasons: dict[int, Reason] = {}
        self._notes: list[Note] = []
        self.shown: dict[str, Option] = {}
        """Options that would explain what these rules did not."""
        start = _start(sheet, rules)
        self._events: list[events.Event] = [start]
        self._state = begin(start)
        self._state.situation().check()
        for number, (game, following) in enumerate(zip_longest(sheet.games, sheet.games[1:]), 1):
            if self._state.phase is Phase.MATCH_OVER:
                self._notes.append(Note("after_the_end", number - 1))
                break
            try:
                self._game(number, game, following)
            except InvalidInput as error:
                raise placed(error, f"game {number}", Flaw.BAD_GAME, game=number) from None
        record = Record(
            tuple(self._events),
            sheet.names,
            tags=sheet.tags,
            notes=tuple(self._notes),
            rules_origin="named" if sheet.rules else "chosen",
        )
        self.record = annotated(record, self._reasons, sheet.cut_at)

    def _add(self, event: events.Event, illegal: Reason | None = None) -> None:
        if illegal:
            self._reasons[len(self._events)] = illegal
        self._events.append(event)
        self._state = apply(self._state, event)

    def _game(self, number: int, game: GameSheet, following: GameSheet | None) -> None:
        if number > 1:
            if game.setup:
                raise FlawedInput(
                    Flaw.SET_UP, "only a file's first game may start from a position that was set up"
                )
            self._add(referee.next_game(self._state))
            # Some servers leave the score of money play at 0-0.
            if game.score not in (None, self._state.score) and (
                self._state.length or game.score != BySide(0, 0)
            ):
                self._notes.append(Note("score_differs", number))
        for _ in range(min(_ties(game, self._state.rules), self._state.rules.automatic_doubles)):
            self._add(events.OpeningRolled(1, 1))
        result = None
        for at, entry in enumerate(game.entries, 1):
            if result:
                if isinstance(entry, Cube) or entry.legs or entry.boards:
                    self._notes.append(Note("after_the_end", number))
                    break
            elif isinstance(entry, Cube):
                result = self._cube(entry)
            else:
                result = self._roll(entry, is_last=at == len(game.entries), in_last_game=following is None)
        self._end(game, following, result)

    def _give_turn(self, side: Side) -> None:
        """Supply what a writer may leave out before a side's turn: the opening, a take, a closed-out turn."""
        if self._state.phase is Phase.OPENING:
            self._add(events.OpeningRolled(*((2, 1) if side is Side.WHITE else (1, 2))))
        if self._state.phase in _OFFERED:
            self._take()
        if self._state.turn is not side:
            position = self._state.position()
            could_move = can_ever_move(position.rules, position.mover, position.opponent)
            self._add(events.Played(side.other, ()), Reason.ROLL_FIRST if could_move else None)

    def _take(self) -> None:
        assert self._state.to_act
        self._add(events.Taken(self._state.to_act))
        if self._state.stake > HIGHEST_STAKE // 4:
            raise InvalidInput("the cube is turned too often")

    def _roll(self, roll: Roll, *, is_last: bool, in_last_game: bool) -> events.GameEnded | None:
        rules, side = self._state.rules, roll.side
        dice = tuple(sorted(rules.check_dice(roll.dice), reverse=True))
        opens = self._state.phase is Phase.OPENING
        if opens and rules.opening == "played" and dice[0] != dice[1]:
            self._add(events.OpeningRolled(*(dice if side is Side.WHITE else dice[::-1])))
        elif opens and rules.opening == "played":
            self._add(events.Rolled(side, dice), Reason.NOT_STARTED)
        else:
            self._give_turn(side)
            self._add(events.Rolled(side, dice))
        position = self._state.position()
        if roll.boards:
            board = self._likeliest(roll.boards, side, opens=opens)
            found = plays.from_board(position, dice, board[side], board[side.other])
        else:
            found = plays.from_legs(position, dice, roll.legs)
        if found.illegal and is_last:
            if not roll.legs and not roll.boards:
                return None  # rolled, and never played
            if in_last_game and self._sheet.open_line:
                self._sheet.cut_at = self._sheet.open_line
                return None
        self._add(events.Played(side, found.steps), found.illegal)
        return self._borne_off()

    def _likeliest(self, boards: tuple[Board, ...], side: Side, *, opens: bool) -> Board:
        """Of the ways to read a board, the one that moves the fewest checkers."""
        now = self._state.checkers

        def moved(board: Board, whose: Side) -> int:
            return sum(abs(old - new) for old, new in zip(now[whose], board[whose], strict=True))

        board = min(boards, key=lambda board: 2 * moved(board, side.other) + moved(board, side))
        Position(self._state.rules, board.white, board.black).check()
        if opens and moved(board, side.other):
            raise FlawedInput(Flaw.SET_UP, "it starts from a position that was set up, as Nackgammon does")
        return board

    def _borne_off(self) -> events.GameEnded | None:
        state = self._state
        finished = [side for side in Side if state.checkers[side][OFF] == CHECKERS]
        if len(finished) == 2:
            return events.GameEnded(None, None, "borne_off", state.stake, 0)
        if not finished or state.situation().is_last_turn:
            return None
        return self._won(
            finished[0], win_against(state.rules, state.checkers[finished[0].other]), "borne_off"
        )

    def _won(self, winner: Side, win: Win, ending: events.Ending) -> events.GameEnded:
        state = self._state
        points = payout(state.rules, state.stake, win, raised=state.owner is not None)
        return events.GameEnded(winner, counted(state.rules, win), ending, state.stake, points)

    def _cube(self, cube: Cube) -> events.GameEnded | None:
        answering = self._state.to_act if self._state.phase in _OFFERED else None
        if cube.action == "double":
            event: events.Event
            if answering and self._state.phase is Phase.RAISED:
                event = events.Beavered(answering)
            else:
                # These rules have no raccoon: it is a beaver taken, and a raise with the other side's cube.
                self._give_turn(answering or cube.side)
                event = events.Raised(answering or cube.side)
            refusal = referee.refusal(self._state, event)
            if refusal is Reason.CRAWFORD:
                self.shown["crawford"] = False
            self._add(event, refusal)
        elif not answering:
            raise InvalidInput(f"there is a {cube.action} with no double before it")
        elif cube.action == "take":
            self._take()
        else:
            self._add(events.Passed(answering))
            return self._won(answering.other, Win.OIN, "passed")
        return None

    def _end(self, game: GameSheet, following: GameSheet | None, by_rules: events.GameEnded | None) -> None:
        state = self._state
        winner, points = stated_result(state, game, following, by_rules)
        if by_rules is None and winner and state.phase in _OFFERED and state.to_act:
            if winner is not state.to_act and points in (None, state.stake):
                self._add(events.Passed(state.to_act))
                by_rules = self._won(winner, Win.OIN, "passed")
            elif state.phase is Phase.BEAVERED:
                self._take()
                winner, points = stated_result(self._state, game, following, None)
        result = by_rules or (self._resigned(winner, points) if winner else None)
        if result is None:
            return
        if result.winner and points is not None and points != result.points:
            if result.win is not Win.OIN and points == result.stake and self._state.owner is None:
                self.shown["jacoby"] = True
            if by_rules:
                self._notes.append(Note("points_differ", state.game_number))
            result = events.GameEnded(result.winner, result.win, result.ending, result.stake, points)
        self._add(result)
        if result.winner and state.length and self._state.score[result.winner] >= state.length:
            self._add(events.MatchEnded(result.winner, "won"))

    def _resigned(self, winner: Side, points: int | None) -> events.GameEnded:
        stakes = -(-(points or 1) // self._state.stake)
        win = list(Win)[min(stakes, len(Win)) - 1]
        if self._state.phase in (Phase.ROLL, Phase.PLAY):
            self._add(events.ResignationOffered(winner.other, win))
            self._add(events.ResignationAccepted(winner))
        return self._won(winner, win, "resigned")


def _start(sheet: Sheet, rules: RuleSet) -> events.MatchStarted:
    first, start = sheet.games[0], referee.start_match(rules, sheet.length)
    score = first.score or start.score
    # A resumed match does not say whether its Crawford game is past; a double in this game does.
    crawford = (
        rules.crawford
        and sheet.length is not None
        and [score.white, score.black].count(sheet.length - 1) == 1
        and (
            first.crawford
            if first.crawford is not None
            else not any(isinstance(e, Cube) for e in first.entries)
        )
    )
    if first.setup is None:
        return events.MatchStarted(rules, sheet.length, start.checkers, score, crawford)
    board, turn, owner = first.setup
    return events.MatchStarted(rules, sheet.length, board, score, crawford, first.stake, owner, turn, turn)
