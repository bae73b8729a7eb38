"""Holds the most that each player can lose in a game, so that the loser can always pay."""

from sqlalchemy import Connection

from nardi.arena.accounts import players
from nardi.arena.coins.ledger import balance, escrow_purse, remove_empty_purse, transfer
from nardi.arena.coins.purses import top_up
from nardi.arena.errors import ErrorCode, Refused
from nardi.store.notices import notify


def require_funds(connection: Connection, asking: str, opponent: str, amount: int) -> None:
    """Refuse a game unless both can put the amount aside, telling the one who asks which of them cannot."""
    for player, code in ((asking, ErrorCode.NOT_ENOUGH_COINS), (opponent, ErrorCode.OPPONENT_LACKS_COINS)):
        if balance(connection, player) < amount:
            raise Refused(code)


def hold(connection: Connection, match_id: str, player: str, amount: int) -> None:
    transfer(connection, player, escrow_purse(match_id, player), amount, "escrow", match_id)
    notify(connection, f"player:{player}")


def pay(connection: Connection, match_id: str, winner: str, loser: str, amount: int) -> None:
    """Pay a game's winner from the loser's escrow."""
    transfer(connection, escrow_purse(match_id, loser), winner, amount, "won", match_id)
    players.add_winnings(connection, winner, amount)


def release(connection: Connection, match_id: str, player: str) -> None:
    """Give back what is left of a player's escrow when a game is over."""
    held = escrow_purse(match_id, player)
    transfer(connection, held, player, balance(connection, held), "released", match_id)
    remove_empty_purse(connection, held)
    top_up(connection, player)
    notify(connection, f"player:{player}")
