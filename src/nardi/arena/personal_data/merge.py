"""Moves what a guest has to the account that they sign in to."""

from itertools import chain

from sqlalchemy import Connection, exists, select

from nardi.arena.accounts import players
from nardi.arena.accounts.sanctions import merge_mute
from nardi.arena.admin.complaints import merge_complaints
from nardi.arena.admin.log import merge_acts
from nardi.arena.chat.messages import merge_chat
from nardi.arena.coins.purses import merge_purses
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.lessons import merge_solved
from nardi.arena.matches.player_changes import merge_seats, show_ratings
from nardi.arena.matches.removal import give_some_old_seats
from nardi.arena.matches.repository import NOT_FINISHED, played_by
from nardi.arena.matchmaking.offers import merge_offers
from nardi.arena.members.claims import merge_claim
from nardi.arena.notebook.player_changes import merge_some_of_notebook
from nardi.arena.personal_data.lifecycle import publish_name, sign_out
from nardi.arena.puzzles.repository import merge_some_cards
from nardi.arena.reviews.player_changes import finish_merging_reviews, merge_reviews
from nardi.arena.tournaments.player_changes import merge_entries
from nardi.arena.transcriptions.repository import merge_transcriptions
from nardi.store.batches import in_batches
from nardi.store.database import Database


def merge_history(database: Database, guest: str, account: str) -> None:
    """Move most of a guest's past in short transactions, so that little is left for `merge_guest`.

    It is refused before anything has moved. If it is cut short, the guest can sign in again for the rest.
    """
    with database.writing() as connection:
        meeting = exists().where(played_by(guest), played_by(account), NOT_FINISHED)
        if connection.scalar(select(meeting)):
            raise Refused(ErrorCode.PLAYING_THE_ACCOUNT)
        merge_entries(connection, guest, account)
    for _ in chain(
        in_batches(database, _merge_some_matches, guest, account),
        in_batches(database, merge_some_cards, guest, account),
        in_batches(database, merge_some_of_notebook, guest, account),
    ):
        pass
    merge_reviews(database, guest, account)


def _merge_some_matches(connection: Connection, guest: str, account: str) -> bool:
    if moved := give_some_old_seats(connection, guest, account):
        merge_chat(connection, guest, account)
    return moved


def merge_guest(connection: Connection, guest: str, account: str) -> None:
    """Give the account all that `merge_history` has left, and end the guest.

    One player cannot hold both seats of a match or two entries of a tournament. Where the guest and the
    account have met, the guest's side is left without a name; where they are meeting now, this is refused.
    """
    merge_entries(connection, guest, account)
    in_play = merge_seats(connection, guest, account)
    merge_chat(connection, guest, account)
    merge_offers(connection, guest, account)
    merge_purses(connection, guest, account, in_play)
    finish_merging_reviews(connection, guest, account)
    while merge_some_cards(connection, guest, account) or merge_some_of_notebook(connection, guest, account):
        pass
    merge_solved(connection, guest, account)
    merge_claim(connection, guest, account)
    merge_transcriptions(connection, guest, account)
    merge_mute(connection, guest, account)
    merge_complaints(connection, guest, account)
    merge_acts(connection, guest, account)
    publish_name(connection, account)
    show_ratings(connection, account)
    sign_out(connection, guest)
    players.erase(connection, guest)
    publish_name(connection, guest)
