"""What a score sheet means by a game's result, which writers cap, inflate or leave out."""

from nardi.formats.sheet import GameSheet
from nardi.rules import events
from nardi.rules.sides import Side
from nardi.rules.stakes import Win
from nardi.rules.state import MatchState


def stated_result(
    state: MatchState, game: GameSheet, following: GameSheet | None, by_rules: events.GameEnded | None
) -> tuple[Side | None, int | None]:
    """The winner and the points. No points means that the rules' own figure stands."""
    winner, points = game.winner, game.points or None
    # The next game's score is the better witness: the games after it were played at that score.
    if following and following.score and game.score:
        gains = {side: following.score[side] - game.score[side] for side in Side}
        scorers = [side for side in Side if gains[side]]
        if len(scorers) == 1 and gains[scorers[0]] > 0:
            return _agreed(by_rules, scorers[0], gains[scorers[0]])
    if by_rules and by_rules.winner is not winner:
        return by_rules.winner, None
    if winner is None or points is None:
        return winner, None
    most = state.stake * Win.KOKS.stakes
    if state.length and state.score[winner] + points == state.length:
        # Capped at what the match needed, or else the whole match forfeited.
        if by_rules:
            return winner, max(points, by_rules.points)
        whole_stakes = -(-points // state.stake) * state.stake
        return winner, whole_stakes if points < most and state.rules.limit is None else points
    if points > most:
        # A sentinel such as 100 or 4016, for a match given up.
        return winner, None if by_rules else most
    return winner, points


def _agreed(by_rules: events.GameEnded | None, winner: Side, points: int) -> tuple[Side | None, int | None]:
    return (by_rules.winner, None) if by_rules and by_rules.winner is not winner else (winner, points)
