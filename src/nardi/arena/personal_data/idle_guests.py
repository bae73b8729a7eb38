"""Removes what a guest has left behind once their last session has expired, and nobody can reach it again.

What other people can still see stays: an online or a listed match, a tournament, and the guest's name there.
"""

from collections.abc import Iterator, Sequence

from sqlalchemy import Connection, exists, select

from nardi.arena.accounts.sessions import GUEST_IDLE_MS
from nardi.arena.coins.purses import remove_purse
from nardi.arena.lessons import erase_solved
from nardi.arena.matches.removal import delete_some_private_matches
from nardi.arena.notebook.player_changes import delete_some_of_notebook
from nardi.arena.personal_data.erasure import Step
from nardi.arena.puzzles.repository import delete_some_cards
from nardi.arena.reviews.player_changes import delete_some_reviews
from nardi.arena.transcriptions.repository import delete_some_transcriptions
from nardi.store.batches import in_batches
from nardi.store.database import Database, now_ms
from nardi.store.schema import (
    collections,
    entrants,
    erasures,
    matches,
    memories,
    players,
    reviews,
    seats,
    sessions,
    solved_exercises,
    stars,
    tournaments,
    transcriptions,
)

_SEATED = seats.c.player == players.c.id, matches.c.id == seats.c.match_id
_SHARED = matches.c.online | matches.c.listed
_KNOWN_TO_OTHERS = (
    exists().where(*_SEATED, _SHARED)
    | exists().where(entrants.c.player == players.c.id)
    | exists().where(tournaments.c.director == players.c.id)
    | exists().where(tournaments.c.champion == players.c.id)
)
_HAS_PRIVATE_DATA = (
    exists().where(*_SEATED, ~_SHARED)
    | exists().where(reviews.c.player == players.c.id)
    | exists().where(memories.c.player == players.c.id)
    | exists().where(stars.c.player == players.c.id)
    | exists().where(collections.c.player == players.c.id)
    | exists().where(transcriptions.c.player == players.c.id)
    | exists().where(solved_exercises.c.player == players.c.id)
)


def idle_guests(connection: Connection) -> Sequence[str]:
    """Return the guests who cannot come back, and of whom something is left to remove."""
    now = now_ms()
    gone = select(players.c.id).where(
        players.c.password.is_(None),
        players.c.created_ms < now - GUEST_IDLE_MS,
        ~exists().where(sessions.c.player == players.c.id, sessions.c.expires_ms > now),
        ~exists().where(erasures.c.player == players.c.id),
        ~_KNOWN_TO_OTHERS | _HAS_PRIVATE_DATA,
    )
    return connection.scalars(gone).all()


def remove_guest(database: Database, guest: str) -> Iterator[None]:
    """Remove one of the `idle_guests`. It yields after each transaction."""
    for step in _STEPS:
        yield from in_batches(database, step, guest)


def _remove_if_unknown(connection: Connection, guest: str) -> None:
    # The rest of their rows follow by their foreign keys.
    if connection.execute(players.delete().where(players.c.id == guest, ~_KNOWN_TO_OTHERS)).rowcount:
        remove_purse(connection, guest)


_STEPS: tuple[Step, ...] = (
    delete_some_of_notebook,
    delete_some_transcriptions,
    delete_some_reviews,
    delete_some_cards,
    erase_solved,
    delete_some_private_matches,
    _remove_if_unknown,
)
