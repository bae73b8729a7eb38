"""Matches in the database. Every call blocks, and every change is one transaction."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple, cast

from sqlalchemy import Connection, insert, select, update
from sqlalchemy.exc import IntegrityError

from nardi.rules.events import Event, MatchEnded, MatchStarted, from_record, to_record
from nardi.rules.sides import BySide, Side
from nardi.rules.state import MatchState
from nardi.store.database import Database
from nardi.store.schema import events, matches, seats, seeds


class Overtaken(Exception):
    """Somebody else has appended an event with this sequence number."""


@dataclass(frozen=True)
class Seat:
    """A person's has a `player`; the computer's has a `level`."""

    player: str | None = None
    level: str | None = None
    name: str | None = None


class Stored(NamedTuple):
    sequence: int
    event: Event
    dice_value: str | None = None
    """The random value that a person's device gave for a roll."""


@dataclass(frozen=True)
class Summary:
    id: str
    start: MatchStarted
    seats: BySide[Seat]
    score: BySide[int]
    game: int
    to_act: Side | None
    outcome: MatchEnded | None
    started: datetime
    updated: datetime


class MatchStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(
        self, match_id: str, seated: BySide[Seat], start: Stored, state: MatchState, seed: bytes
    ) -> None:
        with self._database.writing() as connection:
            connection.execute(insert(matches), {"id": match_id} | _progress(state))
            connection.execute(
                insert(seats), [{"match_id": match_id, "side": side} | asdict(seated[side]) for side in Side]
            )
            _insert(connection, match_id, [start], state, seed)

    def append(self, match_id: str, added: Sequence[Stored], state: MatchState, seed: bytes | None) -> None:
        """Commit events, the state that they reach, and the seed of a game that they start."""
        with self._database.writing() as connection:
            try:
                _insert(connection, match_id, added, state, seed)
            except IntegrityError as error:
                raise Overtaken from error
            connection.execute(update(matches).where(matches.c.id == match_id), _progress(state))

    def seats(self, match_id: str) -> BySide[Seat] | None:
        with self._database.reading() as connection:
            return _seats(connection, [match_id]).get(match_id)

    def events(self, match_id: str, after: int = 0) -> list[Stored]:
        query = (
            select(events.c.sequence, events.c.record, events.c.dice_value)
            .where(events.c.match_id == match_id, events.c.sequence > after)
            .order_by(events.c.sequence)
        )
        with self._database.reading() as connection:
            rows = connection.execute(query).all()
        return [Stored(row.sequence, from_record(row.record), row.dice_value) for row in rows]

    def seed(self, match_id: str, game: int) -> bytes:
        query = select(seeds.c.seed).where(seeds.c.match_id == match_id, seeds.c.game == game)
        with self._database.reading() as connection:
            return bytes(connection.execute(query).scalar_one())

    def played_by(self, player: str, offset: int, limit: int) -> list[Summary]:
        """The most recently played first."""
        query = (
            select(matches, events.c.record, events.c.at_ms)
            .join(events, (events.c.match_id == matches.c.id) & (events.c.sequence == 1))
            .where(matches.c.id.in_(select(seats.c.match_id).where(seats.c.player == player)))
            .order_by(matches.c.updated_ms.desc(), matches.c.id)
            .offset(offset)
            .limit(limit)
        )
        with self._database.reading() as connection:
            rows = connection.execute(query).all()
            seated = _seats(connection, [row.id for row in rows])
        return [
            Summary(
                row.id,
                cast(MatchStarted, from_record(row.record)),
                seated[row.id],
                BySide(*row.progress["score"]),
                row.progress["game"],
                row.progress["to_act"] and Side(row.progress["to_act"]),
                row.progress["outcome"] and cast(MatchEnded, from_record(row.progress["outcome"])),
                datetime.fromtimestamp(row.at_ms / 1000, UTC),
                datetime.fromtimestamp(row.updated_ms / 1000, UTC),
            )
            for row in rows
        ]


def _insert(
    connection: Connection, match_id: str, added: Iterable[Stored], state: MatchState, seed: bytes | None
) -> None:
    shared = {"match_id": match_id, "at_ms": _now_ms()}
    connection.execute(
        insert(events),
        [
            shared | {"sequence": sequence, "record": to_record(event), "dice_value": value}
            for sequence, event, value in added
        ],
    )
    if seed:
        connection.execute(insert(seeds), {"match_id": match_id, "game": state.game_number, "seed": seed})


def _progress(state: MatchState) -> dict[str, Any]:
    return {
        "updated_ms": _now_ms(),
        "progress": {
            "score": [state.score.white, state.score.black],
            "game": state.game_number,
            "to_act": state.to_act,
            "outcome": state.outcome and to_record(state.outcome),
        },
    }


def _seats(connection: Connection, match_ids: Sequence[str]) -> dict[str, BySide[Seat]]:
    rows = connection.execute(select(seats).where(seats.c.match_id.in_(match_ids)))
    found = {(row.match_id, row.side): Seat(row.player, row.level, row.name) for row in rows}
    return {
        match_id: BySide(found[match_id, Side.WHITE], found[match_id, Side.BLACK]) for match_id, _ in found
    }


def _now_ms() -> int:
    return time.time_ns() // 1_000_000
