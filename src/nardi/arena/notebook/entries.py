"""Reads a search or some stars as the entries of an export, a few at a time."""

from collections.abc import AsyncIterator, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from nardi.arena.engine_pool import EnginePool
from nardi.arena.notebook import no_help
from nardi.arena.notebook.analysis import StarAnalysis, analyse, stored_analysis
from nardi.arena.notebook.grading import name_made, with_rollout
from nardi.arena.notebook.search import DecisionPlace, FoundDecision, load_decisions
from nardi.arena.notebook.stars import Star, load_stars, stars_by_key
from nardi.arena.reviews.stored import StoredPosition, StoredVerdict
from nardi.store.database import Database, to_datetime

_A_PART = 100


class ExportEntry(NamedTuple):
    key: str
    spot: StoredPosition
    verdict: StoredVerdict | None
    """None where there is no decision, or the no-help policy withholds it."""
    trials: int = 0
    """How many games of a rollout the verdict's equities come from."""
    note: str = ""
    tags: Sequence[str] = ()
    when: datetime | None = None
    player: str = ""
    opponent: str = ""
    game: int | None = None
    move: int | None = None


async def of_decisions(
    database: Database, player: str, places: Sequence[DecisionPlace]
) -> AsyncIterator[list[ExportEntry]]:
    for first in range(0, len(places), _A_PART):
        yield await database.read(partial(_decisions, player=player, places=places[first : first + _A_PART]))


async def of_stars(
    database: Database, pool: EnginePool, ids: Sequence[str]
) -> AsyncIterator[list[ExportEntry]]:
    """Yield the stars' entries. Those that have never been opened are analysed now."""
    for first in range(0, len(ids), _A_PART):
        found = await database.read(partial(load_stars, ids=ids[first : first + _A_PART]))
        yield [_of_star(star, await analyse(database, pool, star)) for star in found]


def _of_star(star: Star, analysis: StarAnalysis) -> ExportEntry:
    stored, results = analysis.verdict, analysis.rollout.results if analysis.rollout else None
    verdict = stored and with_rollout(stored, results)
    trials = results.trials if results and verdict is not stored else 0
    return ExportEntry(
        star.key, star.position.spot, verdict, trials, star.note, star.tags, to_datetime(star.created_ms)
    )


def _decisions(connection: Connection, player: str, places: Sequence[DecisionPlace]) -> list[ExportEntry]:
    starred = stars_by_key(connection, player, [each.key for each in places])
    return [
        _of_decision(connection, each, starred.get(each.key)) for each in load_decisions(connection, places)
    ]


def _of_decision(connection: Connection, found: FoundDecision, star: Star | None) -> ExportEntry:
    verdict, side, names = found.move.verdict, found.move.side, found.review.heading.names
    entry = ExportEntry(
        found.key, verdict.spot, None if no_help.is_in_play(connection, verdict.spot) else verdict
    )
    if star:
        entry = entry._replace(note=star.note, tags=star.tags)
        # A star's analysis may be the deeper one, but it judges the choice that was made when it was starred.
        own = _of_star(star, stored_analysis(connection, star))
        if own.verdict and name_made(own.verdict) == name_made(verdict):
            entry = entry._replace(verdict=own.verdict, trials=own.trials)
    return entry._replace(
        when=found.review.played,
        player=names[side],
        opponent=names[side.other],
        game=found.game,
        move=found.move.move,
    )
