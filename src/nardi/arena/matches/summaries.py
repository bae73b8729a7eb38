"""Lists of matches, read without replaying their events."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import cast

from sqlalchemy import ColumnElement, Connection, select, true

from nardi.arena.matches.live_match import LiveState
from nardi.arena.matches.repository import NOT_FINISHED, played_by, seats_of
from nardi.arena.matches.seats import Seat
from nardi.arena.matches.terms import Terms
from nardi.rules.events import MatchEnded, MatchStarted, from_record
from nardi.rules.sides import BySide, Side
from nardi.store.database import now_ms
from nardi.store.schema import events, heartbeat, matches

ABANDONED_MS = 3600_000
"""A match with no clock is no longer being played once nobody has acted in it for this long."""

_DUE_MS = (matches.c.deadline_ms + select(heartbeat.c.lost_ms).scalar_subquery()).label("due_ms")


@dataclass(frozen=True)
class MatchSummary:
    id: str
    start: MatchStarted
    seats: BySide[Seat]
    terms: Terms
    score: BySide[int]
    game: int
    to_act: Side | None
    waiting: list[Side]
    outcome: MatchEnded | None
    timed_out: Side | None
    arrived: frozenset[Side]
    """The sides that have acted, where there is a clock."""
    due_ms: int | None
    """The deadline, as a time of day."""
    started_ms: int
    updated_ms: int


def matches_of(
    connection: Connection, player: str, viewer: str | None, offset: int, limit: int
) -> list[MatchSummary]:
    """Return the player's matches that the viewer may see."""
    visible = true() if viewer == player else matches.c.listed | played_by(viewer or "")
    return summaries(connection, played_by(player), visible, offset=offset, limit=limit)


def online_matches_in_play(connection: Connection, player: str, limit: int) -> list[MatchSummary]:
    return summaries(connection, played_by(player), matches.c.online, NOT_FINISHED, limit=limit)


def matches_by_id(connection: Connection, match_ids: Collection[str]) -> list[MatchSummary]:
    return summaries(connection, matches.c.id.in_(match_ids), limit=len(match_ids)) if match_ids else []


def listed_matches_in_play(connection: Connection, limit: int) -> list[MatchSummary]:
    # `IS` rather than a bare column, which SQLite would not look up in the index.
    listed = matches.c.finished.is_(False), matches.c.listed.is_(True)
    going_on = matches.c.deadline_ms.is_not(None) | (matches.c.updated_ms > now_ms() - ABANDONED_MS)
    return summaries(connection, *listed, going_on, limit=limit)


def summaries(
    connection: Connection, *where: ColumnElement[bool], offset: int = 0, limit: int
) -> list[MatchSummary]:
    """Return the matches that meet the conditions, the most recently played first."""
    rows = connection.execute(
        select(matches, events.c.record, events.c.at_ms, _DUE_MS)
        .join(events, (events.c.match_id == matches.c.id) & (events.c.sequence == 1))
        .where(*where)
        .order_by(matches.c.updated_ms.desc(), matches.c.id)
        .offset(offset)
        .limit(limit)
    ).all()
    seated = seats_of(connection, [row.id for row in rows])
    return [
        MatchSummary(
            row.id,
            cast(MatchStarted, from_record(row.record)),
            seated[row.id],
            Terms.read(row.terms),
            BySide(*row.progress["score"]),
            row.progress["game"],
            row.progress["to_act"] and Side(row.progress["to_act"]),
            [Side(side) for side in row.progress["waiting"]],
            row.progress["outcome"] and cast(MatchEnded, from_record(row.progress["outcome"])),
            live.timed_out,
            live.clock.arrived if live.clock else frozenset(),
            row.due_ms,
            row.at_ms,
            row.updated_ms,
        )
        for row, live in ((row, LiveState.read(row.live)) for row in rows)
    ]
