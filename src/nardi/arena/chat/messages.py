"""Who is at a table and what they say."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches.live_match import Table
from nardi.rules.sides import Side
from nardi.store.database import now_ms
from nardi.store.notices import notify
from nardi.store.schema import chat, matches, mutes, presence, processes

LINES_SHOWN = 100
SILENT_PROCESS_MS = 15_000

Place: TypeAlias = Literal["white", "black", "spectators"]
PLACES: tuple[Place, ...] = ("white", "black", "spectators")


class Line(NamedTuple):
    number: int
    side: Side
    text: str
    at_ms: int


@dataclass(frozen=True)
class Company:
    chatter: int = -1
    lines: tuple[Line, ...] = ()
    muting: frozenset[str] = frozenset()
    """The players who have muted their opponent."""
    elsewhere: Counter[Place] = field(default_factory=Counter)
    """The sockets that other processes hold."""


def read(connection: Connection, table: Table, process: str, known: Company) -> Company:
    chatter = connection.execute(select(matches.c.chatter).where(matches.c.id == table.id)).scalar_one()
    if chatter == known.chatter:
        return known
    if not chatter:
        return Company(chatter, muting=_muting(connection, table))
    latest = select(chat).filter_by(match_id=table.id).order_by(chat.c.number.desc()).limit(LINES_SHOWN)
    lines = [
        Line(row.number, table.sides_of(row.player)[0], row.text, row.at_ms)
        for row in connection.execute(latest)
    ]
    elsewhere = Counter[Place]()
    for row in connection.execute(select(presence).filter_by(match_id=table.id)).mappings():
        if row["process"] != process:
            elsewhere.update({place: row[place] for place in PLACES})
    return Company(chatter, tuple(reversed(lines)), _muting(connection, table), elsewhere)


def say(connection: Connection, table: Table, player: str, key: str, text: str) -> None:
    """Saying a line again with the same key changes nothing."""
    _opponent(table, player)
    if connection.scalar(select(chat.c.number).filter_by(match_id=table.id, player=player, key=key)) is None:
        # Chatter never goes back, so a line's number is not used again even after a deletion.
        stir(connection, matches.c.id == table.id)
        number = connection.scalar(select(matches.c.chatter).where(matches.c.id == table.id))
        line = {"match_id": table.id, "number": number, "player": player, "key": key, "text": text}
        connection.execute(insert(chat), line | {"at_ms": now_ms()})


def mute(connection: Connection, table: Table, player: str, *, on: bool) -> None:
    """It holds at later tables with the same opponent too."""
    pair = {"player": player, "muted": _opponent(table, player)}
    connection.execute(delete(mutes).filter_by(**pair))
    if on:
        connection.execute(insert(mutes), pair)
    stir(connection, matches.c.id == table.id)


def stir(connection: Connection, which: ColumnElement[bool]) -> None:
    """Have these matches' tables read their company and their names again."""
    connection.execute(update(matches).where(which).values(chatter=matches.c.chatter + 1))
    notify(connection, *(f"match:{found}" for found in connection.scalars(select(matches.c.id).where(which))))


def check_in(connection: Connection, process: str) -> bool:
    """Say that this process lives, and clear away the silent. False where it had been cleared away itself."""
    now = now_ms()
    known = connection.execute(update(processes).filter_by(id=process), {"seen_ms": now}).rowcount
    if not known:
        connection.execute(insert(processes), {"id": process, "seen_ms": now})
    silent = processes.c.seen_ms < now - SILENT_PROCESS_MS
    if connection.scalar(select(func.count()).where(silent)):
        stir(connection, matches.c.id.in_(select(presence.c.match_id).join(processes).where(silent)))
        connection.execute(delete(processes).where(silent))
    return bool(known)


def report(connection: Connection, process: str, sockets: Mapping[str, Counter[Place]]) -> None:
    """Tell the other processes how many sockets this one holds at each of these tables."""
    these = matches.c.id.in_(list(sockets))
    connection.execute(
        delete(presence).filter_by(process=process).where(presence.c.match_id.in_(list(sockets)))
    )
    existing: Iterable[str] = connection.scalars(select(matches.c.id).where(these)).all()
    rows = [
        {"match_id": found, "process": process, **{str(place): sockets[found][place] for place in PLACES}}
        for found in existing
        if sockets[found].total()
    ]
    if rows:
        connection.execute(insert(presence), rows)
    stir(connection, these)


def _muting(connection: Connection, table: Table) -> frozenset[str]:
    between = mutes.c.player.in_(table.players), mutes.c.muted.in_(table.players)
    return frozenset(connection.scalars(select(mutes.c.player).where(*between)))


def _opponent(table: Table, player: str) -> str:
    """Spectators may read but not write, for they could advise."""
    if not (table.terms.online and player in table.players):
        raise Refused(ErrorCode.NOT_YOUR_SEAT)
    return next(other for other in table.players if other != player)
