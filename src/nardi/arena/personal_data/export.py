"""Exports a player's data. A feature that stores more of it adds an `ExportSection` here.

The export is JSON, made in parts of a match or a few rows. Each part is read in a transaction of its own, so
neither memory nor any transaction grows with the player's history.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, or_, select, tuple_

from nardi.arena.errors import Refused
from nardi.arena.matches.records import record_of
from nardi.arena.matches.repository import load_games
from nardi.arena.notebook.player_changes import export_star, star_ids
from nardi.arena.reviews.player_changes import export_review
from nardi.arena.tournaments.player_changes import export_tournaments
from nardi.formats.native import to_plain
from nardi.store import schema
from nardi.store.database import Database

EXPORT_VERSION = 1
ROWS_A_PART = 500

_json = partial(json.dumps, ensure_ascii=False)


class ExportSection(NamedTuple):
    name: str
    tables: tuple[Table, ...]
    """A test requires every table that holds a player's data to be in some section."""
    write: Callable[[Database, str], Iterable[str]]
    """Returns the parts of one JSON value."""


def export_player(database: Database, player: str) -> Iterator[str]:
    """Yield the parts of one JSON object."""
    yield _json({"format": "nardi player", "version": EXPORT_VERSION}).removesuffix("}")
    for section in SECTIONS:
        yield f", {_json(section.name)}: "
        yield from section.write(database, player)
    yield "}"


def _at_once(read: Callable[[Connection, str], object]) -> Callable[[Database, str], list[str]]:
    def write(database: Database, player: str) -> list[str]:
        with database.reading() as connection:
            return [_json(read(connection, player))]

    return write


def _rows_of(table: Table, *columns: str, name: str = "") -> ExportSection:
    """Return the section for the rows that name the player in any of these columns, exported as they are."""

    def write(database: Database, player: str) -> Iterator[str]:
        first, *others = (table.c[column] == player for column in columns or ("player",))
        for other in others:
            first |= other
        return _joined("[]", _pages(database, table, first))

    return ExportSection(name or table.name, (table,), write)


def _rows_of_member(table: Table, *columns: str, name: str = "") -> ExportSection:
    """Return the section for the rows that name the member whom the player has claimed."""

    def write(database: Database, player: str) -> Iterator[str]:
        member = select(schema.members.c.id).filter_by(player=player).scalar_subquery()
        return _joined("[]", _pages(database, table, or_(*(table.c[column] == member for column in columns))))

    return ExportSection(name or table.name, (table,), write)


def _pages(database: Database, table: Table, which: ColumnElement[bool]) -> Iterator[str]:
    key = table.primary_key.columns
    page = first = select(table).where(which).order_by(*key).limit(ROWS_A_PART)
    while True:
        with database.reading() as connection:
            rows = [dict(row) for row in connection.execute(page).mappings()]
        if not rows:
            return
        yield _json(rows)[1:-1]
        page = first.where(tuple_(*key) > tuple(rows[-1][column.name] for column in key))


def _each(database: Database, ids: Iterable[str], read: Callable[[Connection, str], str]) -> Iterator[str]:
    for each in ids:
        # It may have been deleted since the list was read.
        with suppress(Refused):
            with database.reading() as connection:
                part = read(connection, each)
            yield part


def _joined(brackets: str, parts: Iterable[str]) -> Iterator[str]:
    yield brackets[0]
    for number, part in enumerate(parts):
        yield f", {part}" if number else part
    yield brackets[1]


def _profile(connection: Connection, player: str) -> object:
    shown = (schema.players.c[name] for name in ("id", "name", "created_ms", "winnings"))
    return dict(connection.execute(select(*shown).filter_by(id=player)).mappings().one())


def _matches(database: Database, player: str) -> Iterator[str]:
    def native_record(connection: Connection, match_id: str) -> str:
        return f"{_json(match_id)}: {_json(to_plain(record_of(load_games(connection, match_id, player))))}"

    with database.reading() as connection:
        ids = connection.scalars(select(schema.seats.c.match_id).filter_by(player=player).distinct()).all()
    return _joined("{}", _each(database, ids, native_record))


def _reviews(database: Database, player: str) -> Iterator[str]:
    mine = select(schema.reviews.c.id).filter_by(player=player)
    with database.reading() as connection:
        ids = connection.scalars(mine.order_by(schema.reviews.c.asked_ms.desc())).all()
    return _joined("[]", _each(database, ids, export_review))


def _stars(database: Database, player: str) -> Iterator[str]:
    with database.reading() as connection:
        ids = star_ids(connection, player)
    return _joined("[]", _each(database, ids, export_star))


SECTIONS = (
    ExportSection("player", (schema.players,), _at_once(_profile)),
    ExportSection("matches", (schema.seats,), _matches),
    ExportSection("tournaments", (schema.tournaments, schema.entrants), _at_once(export_tournaments)),
    _rows_of(schema.ledger, "source", "target", name="coins"),
    ExportSection("reviews", (schema.reviews,), _reviews),
    ExportSection("stars", (schema.stars,), _stars),
    _rows_of(schema.collections),
    _rows_of(schema.shares),
    _rows_of(schema.memories),
    _rows_of(schema.own_names),
    _rows_of(schema.offers, "host"),
    _rows_of(schema.co_directors),
    _rows_of(schema.members),
    _rows_of_member(schema.entrants, "member", name="member_entries"),
    _rows_of_member(schema.board_results, "winner", "loser"),
    _rows_of_member(schema.board_reports, "winner", "loser"),
    _rows_of_member(schema.board_ratings, "member"),
    _rows_of(schema.ratings),
    _rows_of(schema.rating_changes),
    _rows_of(schema.chat),
    _rows_of(schema.mutes),
    _rows_of(schema.sanctions),
    _rows_of(schema.complaints, "reporter"),
    _rows_of(schema.admin_log),
    _rows_of(schema.alerts),
    _rows_of(schema.solved_exercises),
    _rows_of(schema.transcriptions),
)
