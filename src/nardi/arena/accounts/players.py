"""Players. A guest and an account are one kind, with one id: an account is a guest who set a password."""

import secrets
import threading
import unicodedata
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import Connection, insert, select, update

from nardi.arena.accounts import sessions
from nardi.arena.chat import messages as company
from nardi.arena.coins import ledger as coins
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.identifiers import checked, new_id
from nardi.arena.matches.repository import Seat, played_by
from nardi.arena.ratings import repository as ratings
from nardi.store.database import now_ms
from nardi.store.notices import notify
from nardi.store.schema import entrants, matches, players, seats

LONGEST_NAME = 40
SHORTEST_PASSWORD = 8

# Some scripts, and emoji, are spelled with these.
_JOINERS = "\u200c\u200d"
# Letters by category, yet nothing to see.
_FILLERS = "\u115f\u1160\u3164\uffa0\u2800"
_hasher = PasswordHasher()
# Each hash takes 64 MiB.
_hashing = threading.Semaphore(2)


class Player(NamedTuple):
    id: str
    name: str | None
    account: bool
    winnings: int
    created_ms: int


def tidy(text: str) -> str:
    """One line, without the characters that hide or reorder what is around them."""
    shown = (
        c
        for c in " ".join(text.split())
        if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    )
    return " ".join(unicodedata.normalize("NFC", "".join(shown)).split())


def clean_name(text: str, longest: int = LONGEST_NAME) -> str:
    name = tidy(text)
    visible = any(unicodedata.category(c)[0] in "LNPS" and c not in _FILLERS for c in name)
    if not visible or len(name) > longest:
        raise Refused(ErrorCode.BAD_NAME, f"a name must have 1 to {longest} visible characters")
    return name


def name_key(name: str) -> str:
    """Names that differ only in case, width or spacing are one name."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", tidy(name)).casefold())
    return "".join(c for c in folded if c not in f" {_JOINERS}{_FILLERS}" and not "\ufe00" <= c <= "\ufe0f")


def hash_password(password: str) -> str:
    """Slow on purpose: call it outside any transaction."""
    if len(password) < SHORTEST_PASSWORD:
        raise Refused(ErrorCode.SHORT_PASSWORD)
    with _hashing:
        return _hasher.hash(unicodedata.normalize("NFKC", password))


def check_password(stored: str | None, password: str) -> None:
    """Takes as long for a name that has no account."""
    against = stored or _decoy()
    with _hashing, suppress(VerificationError):
        if _hasher.verify(against, unicodedata.normalize("NFKC", password)) and stored:
            return
    raise Refused(ErrorCode.WRONG_PASSWORD)


def find(connection: Connection, player: str) -> Player:
    row = connection.execute(select(players).filter_by(id=checked(player, ErrorCode.NO_PLAYER))).first()
    if row is None:
        raise Refused(ErrorCode.NO_PLAYER)
    return Player(row.id, row.name, row.password is not None, row.winnings, row.created_ms)


def require_account(connection: Connection, player: str | None) -> Player:
    if player is None or not (found := find(connection, player)).account:
        raise Refused(ErrorCode.ACCOUNT_NEEDED)
    return found


def account_named(connection: Connection, name: str) -> str | None:
    found: str | None = connection.scalar(select(players.c.id).filter_by(name_key=name_key(name)))
    return found


def password_of(connection: Connection, player: str | None) -> str | None:
    found: str | None = connection.scalar(select(players.c.password).filter_by(id=player))
    return found


def seat_for(connection: Connection, player: str, game: str) -> Seat:
    found = find(connection, player)
    rating = ratings.rating_of(connection, player, game).rating if found.account else None
    return Seat(player, name=found.name, rating=rating)


def welcome(connection: Connection) -> str:
    """A new guest."""
    player = new_id()
    connection.execute(
        insert(players), {"id": player, "created_ms": now_ms(), "winnings": 0, "topped_up_day": 0}
    )
    coins.transfer(connection, coins.MINT, player, coins.STARTING_COINS, "welcome")
    return player


def rename(connection: Connection, player: str, text: str) -> None:
    """No guest and no other account may take an account's name."""
    name = clean_name(text)
    if account_named(connection, name) not in (None, player):
        raise Refused(ErrorCode.NAME_TAKEN)
    key = name_key(name) if find(connection, player).account else None
    connection.execute(update(players).filter_by(id=player), {"name": name, "name_key": key})
    show_as(connection, player, name)


def show_as(connection: Connection, player: str, name: str | None) -> None:
    """Change the name wherever others see it."""
    public = select(matches.c.id).where(played_by(player), matches.c.online | matches.c.listed)
    connection.execute(
        update(seats).filter_by(player=player).where(seats.c.match_id.in_(public)), {"name": name}
    )
    connection.execute(update(entrants).filter_by(player=player), {"name": name})
    company.stir(connection, matches.c.id.in_(public))
    entered = connection.scalars(select(entrants.c.tournament).filter_by(player=player))
    notify(connection, "lobby", f"player:{player}", *(f"tournament:{found}" for found in entered))


def register(connection: Connection, player: str, name: str, password_hash: str) -> None:
    if find(connection, player).account:
        raise Refused(ErrorCode.HAS_ACCOUNT)
    set_password(connection, player, password_hash)
    rename(connection, player, name)


def set_password(connection: Connection, player: str, password_hash: str) -> None:
    """Signs the player out everywhere."""
    connection.execute(update(players).filter_by(id=player), {"password": password_hash})
    sessions.end(connection, player)


@cache
def _decoy() -> str:
    return hash_password(secrets.token_hex())
