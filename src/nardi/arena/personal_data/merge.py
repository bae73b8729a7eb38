"""Moves what a guest has to the account that they sign in to."""

from sqlalchemy import Connection

from nardi.arena.accounts import players
from nardi.arena.chat.messages import merge_chat
from nardi.arena.coins.purses import merge_purses
from nardi.arena.matches.player_changes import merge_seats
from nardi.arena.matchmaking.offers import merge_offers
from nardi.arena.personal_data.lifecycle import publish_name, sign_out
from nardi.arena.puzzles.repository import merge_cards
from nardi.arena.reviews.player_changes import merge_reviews
from nardi.arena.tournaments.player_changes import merge_entries


def merge_guest(connection: Connection, guest: str, account: str) -> None:
    """Give the account all that the guest has, and end the guest.

    One player cannot hold both seats of a match or two entries of a tournament. Where the guest and the
    account have met, the guest's side is left without a name; where they are meeting now, this is refused.
    """
    merge_entries(connection, guest, account)
    in_play = merge_seats(connection, guest, account)
    merge_chat(connection, guest, account)
    merge_offers(connection, guest, account)
    merge_purses(connection, guest, account, in_play)
    merge_reviews(connection, guest, account)
    merge_cards(connection, guest, account)
    publish_name(connection, account, players.find(connection, account).name)
    sign_out(connection, guest)
    players.erase(connection, guest)
    publish_name(connection, guest, None)
