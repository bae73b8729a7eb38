"""Lists of matches, read without replaying their events."""

from dataclasses import dataclass
from typing import cast

from sqlalchemy import ColumnElement, Connection, select, true

from nardi.arena.matches.repository import played_by, seats_of
from nardi.arena.matches.seats import Seat
from nardi.arena.matches.terms import Terms
from nardi.rules.events import MatchEnded, MatchStarted, from_record
from nardi.rules.sides import BySide, Side
from nardi.store.schema import events, matches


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
    deadline_ms: int | None
    started_ms: int
    updated_ms: int


def matches_of(
    connection: Connection, player: str, viewer: str | None, offset: int, limit: int
) -> list[MatchSummary]:
    """Return the player's matches that the viewer may see."""
    visible = true() if viewer == player else matches.c.listed | played_by(viewer or "")
    return summaries(connection, played_by(player), visible, offset=offset, limit=limit)


def online_matches_in_play(connection: Connection, player: str, limit: int) -> list[MatchSummary]:
    return summaries(connection, played_by(player), matches.c.online, ~matches.c.finished, limit=limit)


def listed_matches_in_play(connection: Connection, limit: int) -> list[MatchSummary]:
    # `IS` rather than a bare column, which SQLite would not look up in the index.
    return summaries(connection, matches.c.finished.is_(False), matches.c.listed.is_(True), limit=limit)


def summaries(
    connection: Connection, *where: ColumnElement[bool], offset: int = 0, limit: int
) -> list[MatchSummary]:
    """Return the matches that meet the conditions, the most recently played first."""
    rows = connection.execute(
        select(matches, events.c.record, events.c.at_ms)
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
            row.deadline_ms,
            row.at_ms,
            row.updated_ms,
        )
        for row in rows
    ]
