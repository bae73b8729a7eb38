"""What every page shows a player about themselves."""

from typing import NamedTuple

from sqlalchemy import Connection

from nardi.arena.accounts import players
from nardi.arena.coins.ledger import balance
from nardi.arena.coins.purses import in_escrow
from nardi.arena.matches.summaries import MatchSummary, online_matches_in_play
from nardi.arena.matchmaking import offers
from nardi.rules.sides import Side

MOST_TURNS = 200


class Overview(NamedTuple):
    player: players.Player
    coins: int
    in_escrow: int
    turns: list[tuple[MatchSummary, Side]]
    """The online matches that wait for the player, each with the player's side."""
    offers: list[offers.Offer]
    """The open offers that the player has made or is invited to."""


def overview_of(connection: Connection, player: str) -> Overview:
    turns = [
        (match, side)
        for match in online_matches_in_play(connection, player, MOST_TURNS)
        for side in match.waiting
        if match.seats[side].player == player
    ]
    coins = balance(connection, player), in_escrow(connection, player)
    return Overview(players.find(connection, player), *coins, turns, offers.open_for(connection, player))
