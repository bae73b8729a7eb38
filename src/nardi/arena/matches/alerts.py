"""Alerts: what has happened at an online table that its player has yet to see.

An alert lasts until the player's page dismisses it. An ordinary move makes none.
"""

from collections.abc import Collection, Sequence
from typing import Literal, TypeAlias

from sqlalchemy import Connection, delete, insert, select, update

from nardi.store.database import now_ms
from nardi.store.notices import notify
from nardi.store.schema import alerts, seats

AlertKind: TypeAlias = Literal["started", "ended", "chat", "rematch", "rematch_declined"]


def add(connection: Connection, match_id: str, players: Sequence[str], kind: AlertKind) -> None:
    """Alert some players of a match. Each has at most one alert of a kind there."""
    key = {"match_id": match_id, "kind": kind}
    connection.execute(delete(alerts).filter_by(**key).where(alerts.c.player.in_(players)))
    connection.execute(insert(alerts), [key | {"player": player, "at_ms": now_ms()} for player in players])
    notify(connection, *(f"player:{player}" for player in players))


def dismiss(connection: Connection, match_id: str, player: str, kinds: Collection[AlertKind]) -> None:
    these = delete(alerts).filter_by(player=player, match_id=match_id).where(alerts.c.kind.in_(kinds))
    if connection.execute(these).rowcount:
        notify(connection, f"player:{player}")


def latest(connection: Connection, player: str, limit: int) -> dict[str, list[AlertKind]]:
    """Return the kinds of the player's newest alerts, by match, the newest first."""
    newest = select(alerts).filter_by(player=player).order_by(alerts.c.at_ms.desc(), alerts.c.kind)
    found: dict[str, list[AlertKind]] = {}
    for row in connection.execute(newest.limit(limit)):
        found.setdefault(row.match_id, []).append(row.kind)
    return found


def with_unread_chat(connection: Connection, player: str, match_ids: Sequence[str]) -> set[str]:
    """Return those of the matches whose chat has a line that the player has not seen."""
    unread = select(alerts.c.match_id).filter_by(player=player, kind="chat")
    return set(connection.scalars(unread.where(alerts.c.match_id.in_(match_ids))))


def merge_alerts(connection: Connection, guest: str, account: str) -> None:
    """Give the account the guest's alerts, wherever the guest no longer has the seat."""
    still_seated = select(seats.c.match_id).filter_by(player=guest)
    moved = update(alerts).filter_by(player=guest).where(alerts.c.match_id.not_in(still_seated))
    connection.execute(moved, {"player": account})
    erase_alerts(connection, guest)


def erase_alerts(connection: Connection, player: str) -> None:
    """Delete the player's alerts, and those that tell others of the player's offers of a rematch."""
    played = select(seats.c.match_id).filter_by(player=player)
    offered = alerts.c.match_id.in_(played), alerts.c.kind == "rematch"
    told = connection.scalars(select(alerts.c.player).where(*offered)).all()
    notify(connection, *(f"player:{opponent}" for opponent in told))
    connection.execute(delete(alerts).where(*offered))
    connection.execute(delete(alerts).filter_by(player=player))
