"""A player's results over time, from their files and from their matches here without help."""

from collections import Counter
from typing import NamedTuple

from sqlalchemy import Connection, exists

from nardi.arena.matches.fair_play import help_allowed
from nardi.arena.matches.repository import played_by
from nardi.arena.matches.summaries import MatchSummary, summaries
from nardi.arena.reviews.repository import ReviewEntry, load_reviews
from nardi.coach import progress
from nardi.coach.tally import Performance
from nardi.store.schema import matches, reviews, seats

_MOST_UNREVIEWED = 20
_MATCHES_SEARCHED = 200


class RatedMatch(NamedTuple):
    review: ReviewEntry
    opponent: str
    performance: Performance
    trend: float


class PlayerProgress(NamedTuple):
    games: list[str]
    """The games in which the player has matches that count, the most played first."""
    game: str | None
    matches: list[RatedMatch]
    """The matches of that game, oldest first."""
    overall: Performance


def progress_of(connection: Connection, player: str, game: str | None) -> PlayerProgress:
    """Return the player's progress in this game if they have played it, or else in their most played."""
    counted = load_reviews(connection, reviews.c.player == player, reviews.c.unaided)
    played = [
        (review, review.heading.names[side.other], review.performances[side])
        for review in sorted(counted, key=lambda review: (review.played_ms, review.asked_ms))
        if (side := review.mine) and review.performances[side].overall.decisions
    ]
    games = [name for name, _ in Counter(review.heading.rules.game for review, _, _ in played).most_common()]
    game = game if game in games else next(iter(games), None)
    played = [each for each in played if each[0].heading.rules.game == game]
    performances = [performance for _, _, performance in played]
    trend = progress.trend([performance.overall for performance in performances])
    rated = [RatedMatch(*each, recent) for each, recent in zip(played, trend, strict=True)]
    return PlayerProgress(games, game, rated, Performance.of_all(performances))


def unreviewed_matches(connection: Connection, player: str) -> list[str]:
    """Return some of the player's matches here that would count towards their progress once reviewed."""
    aided = exists().where(seats.c.match_id == matches.c.id, seats.c.player == player, seats.c.aided)
    reviewed = exists().where(
        reviews.c.player == player,
        reviews.c.match_id == matches.c.id,
        reviews.c.revision == matches.c.revision,
    )
    found = summaries(connection, played_by(player), ~aided, ~reviewed, limit=_MATCHES_SEARCHED)
    return [match.id for match in found if _is_worth_reviewing(match)][:_MOST_UNREVIEWED]


def _is_worth_reviewing(match: MatchSummary) -> bool:
    if match.start.turn is not None or not help_allowed(match.terms, finished=match.outcome is not None):
        return False
    return match.outcome.ending != "void" if match.outcome else match.score != match.start.score
