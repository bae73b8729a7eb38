"""Creates players, and changes their names, passwords and sessions wherever other features show them."""

from sqlalchemy import Connection

from nardi.arena.accounts import access_links, players, sessions
from nardi.arena.coins.purses import open_purse
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches.player_changes import recheck_sessions, show_ratings
from nardi.arena.matches.seat_names import rename_some_seats
from nardi.arena.tournaments.player_changes import rename_in_tournaments
from nardi.store.notices import notify

RENAMED = "renamed"
"""The subject of the notice that a player's older seats still have their old name."""


def create_guest(connection: Connection) -> str:
    """Add a guest with their starting coins, and return their id."""
    player = players.add(connection)
    open_purse(connection, player)
    return player


def rename(connection: Connection, player: str, text: str) -> None:
    players.set_name(connection, player, text)
    publish_name(connection, player)


def publish_name(connection: Connection, player: str) -> None:
    """Change the copies of a name that others see. The `Cleaner` follows with the rest of a long history."""
    if rename_some_seats(connection, player):
        notify(connection, f"{RENAMED}/{player}")
    rename_in_tournaments(connection, player, players.find(connection, player).name)
    notify(connection, "lobby", f"player:{player}")


def register(connection: Connection, player: str, name: str, password_hash: str) -> None:
    """Turn a guest into an account, and end the guest's sessions."""
    if players.find(connection, player).account:
        raise Refused(ErrorCode.HAS_ACCOUNT)
    set_password(connection, player, password_hash)
    rename(connection, player, name)
    show_ratings(connection, player)


def set_password(connection: Connection, player: str, password_hash: str) -> None:
    """Store a new password, and sign the player out everywhere."""
    players.set_password_hash(connection, player, password_hash)
    sign_out(connection, player)


def sign_out(connection: Connection, player: str, secret: str | None = None) -> None:
    """End the session with this secret, or else every session and password link, and close their sockets."""
    if secret is None:
        access_links.revoke(connection, player)
    sessions.end(connection, player, secret)
    recheck_sessions(connection, player)
