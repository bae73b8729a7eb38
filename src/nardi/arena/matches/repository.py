"""Matches in the database: their events, seats and seeds. Every call blocks."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple, cast

from sqlalchemy import ColumnElement, Connection, bindparam, insert, select, update

from nardi.rules.events import Event, MatchEnded, MatchStarted, from_record, to_record
from nardi.rules.sides import BySide, Side
from nardi.store.database import now_ms
from nardi.store.errors import RevisionConflict
from nardi.store.schema import events, matches, replaced_seeds, seats, seeds

_ADVANCE = update(matches).where(matches.c.id == bindparam("match"), matches.c.revision == bindparam("seen"))
_APPEND = insert(events)


@dataclass(frozen=True)
class Seat:
    """A person's has a `player`; the computer's has a `level`."""

    player: str | None = None
    level: str | None = None
    name: str | None = None
    rating: float | None = None
    """An account's, on sitting down at an online table."""


class Stored(NamedTuple):
    sequence: int
    event: Event
    dice_value: str | None = None
    """The random value that a person's device gave for a roll."""


class Change(NamedTuple):
    """One revision of a match: the events that it adds, and its row's new values."""

    match_id: str
    revision: int
    added: Sequence[Stored]
    columns: Mapping[str, Any]


@dataclass(frozen=True)
class Summary:
    id: str
    start: MatchStarted
    seats: BySide[Seat]
    terms: Mapping[str, Any]
    score: BySide[int]
    game: int
    to_act: Side | None
    waiting: list[Side]
    outcome: MatchEnded | None
    deadline_ms: int | None
    started_ms: int
    updated_ms: int


def revisions(connection: Connection, match_ids: Sequence[str]) -> dict[str, tuple[int, int]]:
    """Each match's revision and chatter."""
    query = select(matches.c.id, matches.c.revision, matches.c.chatter)
    return {
        row.id: (row.revision, row.chatter)
        for first in range(0, len(match_ids), 500)
        for row in connection.execute(query.where(matches.c.id.in_(match_ids[first : first + 500]))).all()
    }


def overdue(connection: Connection, now: int) -> Sequence[str]:
    query = select(matches.c.id).where(matches.c.deadline_ms <= now).order_by(matches.c.deadline_ms)
    return connection.scalars(query).all()


def create(connection: Connection, first: Change, seated: BySide[Seat]) -> None:
    match_id = first.match_id
    connection.execute(insert(matches), {"id": match_id, "chatter": 0} | _row(first))
    blank = {"match_id": match_id, "aided": False, "rolls": {}}
    connection.execute(insert(seats), [blank | {"side": side} | asdict(seated[side]) for side in Side])
    _append(connection, [first])


def write(connection: Connection, changes: Sequence[Change]) -> None:
    """Two statements, however many changes. Raises `RevisionConflict` unless each follows the stored revision."""
    # In one order, so that two processes cannot each hold a row that the other wants.
    ordered = sorted(changes, key=lambda change: change.match_id)
    rows = [{"match": change.match_id, "seen": change.revision - 1} | _row(change) for change in ordered]
    if connection.execute(_ADVANCE, rows).rowcount != len(rows):
        raise RevisionConflict
    _append(connection, changes)


def add_seed(connection: Connection, match_id: str, game: int, seed: bytes) -> None:
    connection.execute(insert(seeds), {"match_id": match_id, "game": game, "seed": seed})


def seed_of(connection: Connection, match_id: str, game: int) -> bytes:
    query = select(seeds.c.seed).where(seeds.c.match_id == match_id, seeds.c.game == game)
    return bytes(connection.execute(query).scalar_one())


def replaced_seeds_of(connection: Connection, match_id: str, game: int) -> list[tuple[bytes, int]]:
    """Return the seeds that restores replaced in this game, oldest first, each with its last roll."""
    query = select(replaced_seeds).filter_by(match_id=match_id, game=game).order_by(replaced_seeds.c.number)
    return [(bytes(row.seed), row.last_roll) for row in connection.execute(query)]


def events_of(connection: Connection, match_id: str, after: int = 0) -> list[Stored]:
    rows = connection.execute(
        select(events.c.sequence, events.c.record, events.c.dice_value)
        .where(events.c.match_id == match_id, events.c.sequence > after)
        .order_by(events.c.sequence)
    )
    return [Stored(row.sequence, from_record(row.record), row.dice_value) for row in rows.all()]


def seats_of(connection: Connection, match_ids: Sequence[str]) -> dict[str, BySide[Seat]]:
    rows = connection.execute(select(seats).where(seats.c.match_id.in_(match_ids))).all()
    found = {(row.match_id, row.side): Seat(row.player, row.level, row.name, row.rating) for row in rows}
    return {
        match_id: BySide(found[match_id, Side.WHITE], found[match_id, Side.BLACK]) for match_id, _ in found
    }


def played_by(player: str) -> ColumnElement[bool]:
    return matches.c.id.in_(select(seats.c.match_id).where(seats.c.player == player))


def summaries(
    connection: Connection, *where: ColumnElement[bool], offset: int = 0, limit: int
) -> list[Summary]:
    """The most recently played first."""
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
        Summary(
            row.id,
            cast(MatchStarted, from_record(row.record)),
            seated[row.id],
            row.terms,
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


def _row(change: Change) -> dict[str, Any]:
    return {"revision": change.revision, "updated_ms": now_ms(), **change.columns}


def _append(connection: Connection, changes: Sequence[Change]) -> None:
    now = now_ms()
    rows = [
        {
            "match_id": match_id,
            "sequence": number,
            "at_ms": now,
            "record": to_record(event),
            "dice_value": value,
        }
        for match_id, _, added, _ in changes
        for number, event, value in added
    ]
    if rows:
        connection.execute(_APPEND, rows)
