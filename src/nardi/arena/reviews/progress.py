"""A player's results over time, from their files and from their matches here without help."""

from collections import Counter
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection, case, exists, select

from nardi.arena.matches.fair_play import help_allowed
from nardi.arena.matches.repository import played_by
from nardi.arena.matches.summaries import MatchSummary, summaries
from nardi.arena.reviews.stored import StoredHeading
from nardi.coach import progress
from nardi.coach.tally import Performance, Tally
from nardi.store.database import to_datetime
from nardi.store.schema import matches, reviews, seats

_MOST_UNREVIEWED = 20
_MATCHES_SEARCHED = 200
_PERFORMANCE = TypeAdapter(Performance)
_HEADING, _AS_WHITE = reviews.c.heading, reviews.c.mine == "white"
# Only what is shown is read: a player may have thousands of reviews.
_COUNTED = (
    select(
        reviews.c.id,
        reviews.c.match_id,
        reviews.c.played_ms,
        _HEADING["rules", "game"].as_string().label("game"),
        _HEADING["tags", "date"].as_string().label("date"),
        case(
            (_AS_WHITE, _HEADING["names", "black"].as_string()), else_=_HEADING["names", "white"].as_string()
        ).label("opponent"),
        case(
            (_AS_WHITE, reviews.c.performances["white"].as_string()),
            else_=reviews.c.performances["black"].as_string(),
        ).label("performance"),
    )
    .where(reviews.c.unaided, reviews.c.mine.is_not(None))
    .order_by(reviews.c.played_ms, reviews.c.asked_ms, reviews.c.id)
)


class RatedMatch(NamedTuple):
    review: str
    played: datetime | None
    opponent: str
    tally: Tally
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
    rows = connection.execute(_COUNTED.where(reviews.c.player == player))
    played = [
        (row, performance, tally)
        for row in rows
        if (tally := (performance := _PERFORMANCE.validate_json(row.performance)).overall).decisions
    ]
    games = [name for name, _ in Counter(row.game for row, _, _ in played).most_common()]
    game = game if game in games else next(iter(games), None)
    played = [each for each in played if each[0].game == game]
    trend = progress.trend([tally for _, _, tally in played])
    rated = [
        RatedMatch(
            row.id,
            to_datetime(row.played_ms) if row.match_id else _noon_of(row.date),
            row.opponent,
            tally,
            recent,
        )
        for (row, _, tally), recent in zip(played, trend, strict=True)
    ]
    return PlayerProgress(games, game, rated, Performance.of_all(each for _, each, _ in played))


def unreviewed_matches(connection: Connection, player: str) -> list[str]:
    """Return some of the player's matches here that would count towards their progress once reviewed."""
    # Not `EXISTS`, for which SQLite would search all the player's seats at every match.
    aided = matches.c.id.in_(select(seats.c.match_id).where(seats.c.player == player, seats.c.aided))
    reviewed = exists().where(
        reviews.c.player == player,
        reviews.c.match_id == matches.c.id,
        reviews.c.revision == matches.c.revision,
    )
    found = summaries(connection, played_by(player), ~aided, ~reviewed, limit=_MATCHES_SEARCHED)
    return [match.id for match in found if _is_worth_reviewing(match)][:_MOST_UNREVIEWED]


@lru_cache(10_000)
def _noon_of(date: str | None) -> datetime | None:
    return StoredHeading.model_construct(tags={"date": date}).file_date()


def _is_worth_reviewing(match: MatchSummary) -> bool:
    if match.start.turn is not None or not help_allowed(match.terms, finished=match.outcome is not None):
        return False
    return match.outcome.ending != "void" if match.outcome else match.score != match.start.score
