"""How many sockets each server process holds at each table. Only several processes need it stored."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

from sqlalchemy import Connection, delete, func, insert, select, update

from nardi.arena.matches.repository import bump_side_revision
from nardi.store.database import now_ms
from nardi.store.schema import matches, presence, processes

SILENT_PROCESS_MS = 15_000

Role: TypeAlias = Literal["white", "black", "spectators"]
ROLES: tuple[Role, ...] = ("white", "black", "spectators")


def sockets_elsewhere(connection: Connection, match_id: str, process: str) -> Counter[Role]:
    """Return how many sockets the other processes hold at a match."""
    sockets = Counter[Role]()
    others = select(presence).filter_by(match_id=match_id).where(presence.c.process != process)
    for row in connection.execute(others).mappings():
        sockets.update({role: row[role] for role in ROLES})
    return sockets


def check_in(connection: Connection, process: str) -> bool:
    """Record that this process is alive, and remove the silent ones. Return False if it had been removed."""
    now = now_ms()
    known = connection.execute(update(processes).filter_by(id=process), {"seen_ms": now}).rowcount
    if not known:
        connection.execute(insert(processes), {"id": process, "seen_ms": now})
    silent = processes.c.seen_ms < now - SILENT_PROCESS_MS
    if connection.scalar(select(func.count()).where(silent)):
        bump_side_revision(
            connection, matches.c.id.in_(select(presence.c.match_id).join(processes).where(silent))
        )
        connection.execute(delete(processes).where(silent))
    return bool(known)


def report_sockets(connection: Connection, process: str, sockets: Mapping[str, Counter[Role]]) -> None:
    """Tell the other processes how many sockets this one holds at each of these matches."""
    these = matches.c.id.in_(list(sockets))
    connection.execute(
        delete(presence).filter_by(process=process).where(presence.c.match_id.in_(list(sockets)))
    )
    existing: Iterable[str] = connection.scalars(select(matches.c.id).where(these)).all()
    rows = [
        {"match_id": found, "process": process, **{str(role): sockets[found][role] for role in ROLES}}
        for found in existing
        if sockets[found].total()
    ]
    if rows:
        connection.execute(insert(presence), rows)
    bump_side_revision(connection, these)
