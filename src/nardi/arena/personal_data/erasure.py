"""Deletes a player's data. A feature that stores more of it adds its step here."""

from sqlalchemy import Connection

from nardi.arena.accounts import players
from nardi.arena.chat.messages import erase_chat
from nardi.arena.coins.purses import close_purse
from nardi.arena.live.commits import commit_and_advance_tournament
from nardi.arena.matches.player_changes import erase_matches, unfinished_matches
from nardi.arena.matchmaking.offers import erase_offers
from nardi.arena.personal_data.lifecycle import publish_name, sign_out
from nardi.arena.puzzles.repository import delete_cards
from nardi.arena.ratings.repository import erase_ratings
from nardi.arena.reviews.player_changes import delete_reviews, remove_name_from_reviews
from nardi.arena.tournaments.player_changes import leave_tournaments


def erase_player(connection: Connection, player: str) -> None:
    """Delete all that is the player's alone, and take their name off what they share with others."""
    # First, because leaving still moves coins and ratings.
    leave_tournaments(connection, player)
    for match in unfinished_matches(connection, player):
        if match.terms.online:
            commit_and_advance_tournament(
                connection, match.with_action(match.leaving(match.sides_of(player)[0]))
            )
    remove_name_from_reviews(connection, player)
    delete_reviews(connection, player)
    delete_cards(connection, player)
    erase_offers(connection, player)
    erase_chat(connection, player)
    erase_matches(connection, player)
    erase_ratings(connection, player)
    close_purse(connection, player)
    sign_out(connection, player)
    players.erase(connection, player)
    publish_name(connection, player, None)
