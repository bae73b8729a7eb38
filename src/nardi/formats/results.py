"""Decides a game's result from everything that a score sheet says about it.

A sheet can name the winner in five ways: the board or a dropped double, the next game's score line, the
column of `Wins`, the column of `Losses` or `Resigns`, and "and the match". Writers also cap, inflate or leave
out the points.
"""

from typing import NamedTuple

from nardi.formats.sheet import CubeEntry, GameSheet
from nardi.rules import events
from nardi.rules.errors import Flaw, FlawedInput
from nardi.rules.sides import Side
from nardi.rules.stakes import Win
from nardi.rules.state import MatchState


class StatedResult(NamedTuple):
    """A game's result according to the score sheet."""

    winner: Side | None
    points: int | None
    """None where the figure that the rules give stands."""
    disputed: bool = False
    """Whether something in the sheet contradicts this result."""


class Evidence(NamedTuple):
    """What is known of a game once its plays have been replayed."""

    state: MatchState
    game: GameSheet
    following: GameSheet | None
    by_rules: events.GameEnded | None
    stake: int
    """The last stake, which is above the state's where doubles followed a play that is not known."""
    exact: bool
    """Whether nardi wrote the sheet, so that its points are neither capped nor inflated."""


def stated_result(evidence: Evidence) -> StatedResult:
    """Return the result that the sheet supports best. Refuse a game whose winner cannot be told."""
    game, by_rules = evidence.game, evidence.by_rules
    scorer, gain = _gain(game, evidence.following)
    winner = by_rules.winner if by_rules else scorer or _written_winner(evidence)
    disputed = any(side is not winner for side in (*game.winners, scorer) if side)
    if winner is None or (by_rules and disputed):
        return StatedResult(winner, None, disputed)
    disputed |= game.figures_differ
    points = game.points if evidence.exact else _real_points(evidence, winner)
    if scorer and points != gain and not _precedes_missing_games(evidence, winner, points):
        contradicted = points is not None and game.points == points
        return StatedResult(winner, gain, disputed or contradicted)
    final = points or (by_rules.points if by_rules else evidence.stake)
    is_short = game.wins_match and evidence.state.length and not _wins_match(evidence.state, winner, final)
    return StatedResult(winner, points, disputed or bool(is_short))


def is_lost_by(side: Side, game: GameSheet, following: GameSheet | None) -> bool:
    """Return whether the sheet gives the game to the other side, whatever the board says."""
    scorer, _ = _gain(game, following)
    if scorer:
        return scorer is side.other
    return side.other in game.winners if game.winners else game.likely_winner is side.other


def _gain(game: GameSheet, following: GameSheet | None) -> tuple[Side | None, int | None]:
    """Return the one side whose score is higher in the next game, and by how much."""
    if following and following.score and game.score:
        gains = {side: following.score[side] - game.score[side] for side in Side}
        scorers = [side for side in Side if gains[side]]
        if len(scorers) == 1 and gains[scorers[0]] > 0:
            return scorers[0], gains[scorers[0]]
    return None, None


def _written_winner(evidence: Evidence) -> Side | None:
    """Return the winner by the result cells alone, as in a last game that was given up."""
    state, game = evidence.state, evidence.game
    able = {
        side
        for side in Side
        if game.wins_match and _wins_match(state, side, _real_points(evidence, side) or evidence.stake)
    }
    named = set(game.winners)
    if len(named) != 1 and len(able) == 1:
        return able.pop()
    if not named:
        last = game.entries[-1] if game.entries else None
        dropped = isinstance(last, CubeEntry) and last.action == "drop"
        return last.side.other if last and dropped else game.likely_winner
    # One cell's column is too little against "and the match". Two that agree are a match given up early.
    is_confirmed = len(game.winners) > 1 or game.likely_winner in named
    if len(named) > 1 or (able and not able & named and not is_confirmed):
        raise FlawedInput(
            Flaw.TWO_WINNERS,
            "the file gives this game to both players, and nothing else in it says who won",
            game=state.game_number,
        )
    return named.pop()


def _wins_match(state: MatchState, side: Side, points: int) -> bool:
    return state.length is not None and state.score[side] + points >= state.length


def _real_points(evidence: Evidence, winner: Side) -> int | None:
    """Return the written points, corrected where the writer capped or inflated them."""
    state, game, _, by_rules, stake, _ = evidence
    points = game.points or None
    if points is None:
        return stake * game.resigned.stakes if game.resigned and not by_rules else None
    most = stake * Win.KOKS.stakes
    needed = state.length - state.score[winner] if state.length else None
    # Servers cap the last win at what the match needed, or at the match's length.
    is_capped = points in (needed, state.length)
    if points > most and points != needed:
        # A figure such as 100 or 4016, or the match's length, stands for a match that was given up.
        if by_rules:
            return None
        return max(most, needed) if needed and points >= needed and (is_capped or game.wins_match) else most
    if not is_capped:
        return points
    if by_rules:
        return max(points, by_rules.points)
    return -(-points // stake) * stake if points < most and state.rules.limit is None else points


def _precedes_missing_games(evidence: Evidence, winner: Side, points: int | None) -> bool:
    """Return whether the written points are sound, so that games must be missing before the next score."""
    if points is None or points != evidence.game.points or _wins_match(evidence.state, winner, points):
        return False
    if evidence.exact:
        return True
    return points == evidence.by_rules.points if evidence.by_rules else points % evidence.stake == 0
