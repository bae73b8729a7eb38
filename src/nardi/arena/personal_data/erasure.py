"""Deletes a player's data. A feature that stores more of it adds its step to `_STEPS`.

One short transaction ends the account and lists it in `erasures`. The rest follows in many more, which any
process may make or repeat, so an erasure outlasts a crash.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from sqlalchemy import Connection, delete, insert, select

from nardi.arena.accounts import players
from nardi.arena.accounts.sanctions import erase_sanctions
from nardi.arena.admin.complaints import erase_complaints
from nardi.arena.admin.log import erase_some_details
from nardi.arena.chat.messages import erase_chat
from nardi.arena.coins.purses import close_purse
from nardi.arena.errors import Refused
from nardi.arena.lessons import erase_solved
from nardi.arena.live.commits import commit_and_advance_tournament
from nardi.arena.matches import removal
from nardi.arena.matches.alerts import erase_alerts
from nardi.arena.matches.live_match import LiveMatch
from nardi.arena.matches.repository import load_match
from nardi.arena.matches.seat_names import rename_all_seats
from nardi.arena.matchmaking.offers import erase_offers
from nardi.arena.notebook.player_changes import delete_some_of_notebook
from nardi.arena.notebook.shares import revoke_all
from nardi.arena.personal_data.lifecycle import publish_name, sign_out
from nardi.arena.personal_data.membership import erase_membership
from nardi.arena.puzzles.repository import delete_some_cards
from nardi.arena.ratings.repository import erase_some_ratings
from nardi.arena.reviews.player_changes import delete_some_reviews, remove_name_from_reviews
from nardi.arena.tournaments import batches as tournament_batches
from nardi.arena.tournaments.listing import UNFINISHED
from nardi.arena.tournaments.player_changes import leave_tournaments
from nardi.arena.tournaments.service import cancel
from nardi.arena.transcriptions.repository import delete_some_transcriptions
from nardi.store.batches import in_batches
from nardi.store.database import Database
from nardi.store.schema import erasures, tournaments

Step = Callable[[Connection, str], bool | None]
"""Changes a player's data in one short transaction, and returns True if it must be called again."""


def begin_erasure(database: Database, player: str) -> None:
    """Cancel the tournaments that the player directs, a few tables at a time, and then `erase_player`."""
    with database.reading() as connection:
        directed = connection.scalars(
            select(tournaments.c.id).where(UNFINISHED).filter_by(director=player)
        ).all()
    for tournament in directed:
        # It may have finished meanwhile.
        with suppress(Refused):
            tournament_batches.in_batches(database, cancel, tournament, player)
    with database.writing() as connection:
        erase_player(connection, player)


def erase_player(connection: Connection, player: str) -> None:
    """End a player's account, and list the rest of their data for `finish_erasure`."""
    leave_tournaments(connection, player)
    erase_offers(connection, player)
    revoke_all(connection, player)
    erase_membership(connection, player)
    sign_out(connection, player)
    players.erase(connection, player)
    # The request may have come twice.
    _unlist(connection, player)
    connection.execute(insert(erasures), {"player": player})


def unfinished_erasures(connection: Connection) -> Sequence[str]:
    return connection.scalars(select(erasures.c.player)).all()


def finish_erasure(database: Database, player: str) -> Iterator[None]:
    """Delete all that is the player's alone, and take their name off what they share with others.

    It yields after each transaction.
    """
    # First, because leaving still moves coins and ratings.
    yield from _leave_matches(database, player)
    yield from rename_all_seats(database, player)
    for step in _STEPS:
        yield from in_batches(database, step, player)
    yield from remove_name_from_reviews(database, player)
    database.purge_log()
    yield from in_batches(database, _unlist, player)


def leave_match(connection: Connection, known: LiveMatch, player: str) -> None:
    """Give up a match for the player, unless it has ended since it was read."""
    match = load_match(connection, known.id, known)
    if not match.state.outcome:
        commit_and_advance_tournament(connection, match.with_action(match.leaving(match.sides_of(player)[0])))


def _leave_matches(database: Database, player: str) -> Iterator[None]:
    while True:
        # A long session takes a while to replay, so that is done without the write lock.
        with database.reading() as connection:
            match = removal.next_online_match(connection, player)
        if match is None:
            return
        with database.writing() as connection:
            leave_match(connection, match, player)
        yield


def _unlist(connection: Connection, player: str) -> None:
    connection.execute(delete(erasures).filter_by(player=player))


_STEPS: tuple[Step, ...] = (
    # Again, for the winnings of the matches that were left.
    players.erase,
    close_purse,
    erase_some_ratings,
    publish_name,
    removal.blank_some_seats,
    erase_chat,
    delete_some_of_notebook,
    delete_some_transcriptions,
    delete_some_reviews,
    delete_some_cards,
    removal.delete_some_matches_at_one_device,
    erase_solved,
    erase_alerts,
    erase_complaints,
    erase_sanctions,
    erase_some_details,
)
