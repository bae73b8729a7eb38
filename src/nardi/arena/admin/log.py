"""The log of organisers' acts. Each is recorded in the transaction that carries it out."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, Row, insert, select, update

from nardi.store.batches import update_some
from nardi.store.database import now_ms
from nardi.store.schema import admin_log, players


class AdminAct(StrEnum):
    BECOME_OWNER = "become_owner"
    APPOINT = "appoint"
    DISMISS = "dismiss"
    PASSWORD_LINK = "password_link"
    RENAME = "rename"
    MUTE = "mute"
    UNMUTE = "unmute"
    BAN = "ban"
    UNBAN = "unban"
    REMOVE_LINE = "remove_line"
    REMOVE_CHAT = "remove_chat"
    CLOSE_COMPLAINTS = "close_complaints"
    CANCEL_TOURNAMENT = "cancel_tournament"
    SET_NAME = "set_name"
    SET_NOTICE = "set_notice"
    SET_LANGUAGE = "set_language"
    SET_SIGN_UP = "set_sign_up"
    SET_LOGO = "set_logo"
    REMOVE_LOGO = "remove_logo"
    BACKUP = "backup"


def record(
    connection: Connection, actor: str, act: AdminAct, player: str | None = None, detail: str | None = None
) -> None:
    row = {"at_ms": now_ms(), "actor": actor, "act": act, "player": player, "detail": detail}
    connection.execute(insert(admin_log), row)


def latest_acts(connection: Connection, offset: int, limit: int) -> Sequence[Row[*tuple[Any, ...]]]:
    """Return rows of the log, the latest first, with the present `actor_name` and `player_name`."""
    actor, player = players.alias(), players.alias()
    named = (
        select(admin_log, actor.c.name.label("actor_name"), player.c.name.label("player_name"))
        .join(actor, actor.c.id == admin_log.c.actor)
        .outerjoin(player, player.c.id == admin_log.c.player)
    )
    return connection.execute(named.order_by(admin_log.c.id.desc()).offset(offset).limit(limit)).all()


def merge_acts(connection: Connection, guest: str, account: str) -> None:
    connection.execute(update(admin_log).filter_by(player=guest), {"player": account})


def erase_some_details(connection: Connection, player: str) -> bool:
    """Take a batch of the player's words and names out of the log, and return whether there were any."""
    theirs = (admin_log.c.player == player) & admin_log.c.detail.is_not(None)
    return update_some(connection, admin_log, theirs, detail=None)
