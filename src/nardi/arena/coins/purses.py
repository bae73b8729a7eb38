"""A player's coins: what they start with, the daily top-up, and what becomes of them."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from nardi.arena.accounts import players
from nardi.arena.coins.ledger import (
    MINT,
    balance,
    escrow_purse,
    forget_if_unused,
    minted_for,
    remove_empty_purse,
    transfer,
)
from nardi.arena.coins.rooms import DEFAULT_LIMIT, ROOMS
from nardi.store import schema
from nardi.store.database import DAY_MS, now_ms
from nardi.store.notices import notify
from nardi.store.schema import matches, purses, seats

STARTING_COINS = 1000
TOP_UP_TO = 500
TOP_UP_BELOW = ROOMS[0].stake * DEFAULT_LIMIT
"""With fewer coins, a player can sit in no room."""


class Winner(NamedTuple):
    player: str
    name: str
    winnings: int


def open_purse(connection: Connection, player: str) -> None:
    transfer(connection, MINT, player, STARTING_COINS, "welcome")


def close_purse(connection: Connection, player: str) -> None:
    transfer(connection, player, MINT, balance(connection, player), "closed")
    remove_empty_purse(connection, player)


def remove_purse(connection: Connection, player: str) -> None:
    """Close the purse of a player who is removed altogether."""
    close_purse(connection, player)
    forget_if_unused(connection, player)


def merge_purses(connection: Connection, guest: str, account: str, match_ids: Sequence[str]) -> None:
    """Give the account what the guest has won, and let it take over the guest's escrow in these matches.

    What the site gave the guest goes back to the mint, or each new guest would add 1,000 to an account.
    So the account pays for the escrow, and the guest's coins only make up what it lacks.
    """
    held = {match_id: balance(connection, escrow_purse(match_id, guest)) for match_id in match_ids}
    for match_id, amount in held.items():
        transfer(connection, escrow_purse(match_id, guest), guest, amount, "released", match_id)
        remove_empty_purse(connection, escrow_purse(match_id, guest))
    won = balance(connection, guest) - minted_for(connection, guest)
    lacking = sum(held.values()) - balance(connection, account)
    transfer(connection, guest, account, max(won, lacking, 0), "merged")
    close_purse(connection, guest)
    for match_id, amount in held.items():
        transfer(connection, account, escrow_purse(match_id, account), amount, "escrow", match_id)
    players.add_winnings(connection, account, players.find(connection, guest).winnings)


def in_escrow(connection: Connection, player: str) -> int:
    playing = select(seats.c.match_id).join(matches).where(seats.c.player == player, ~matches.c.finished)
    held = [
        escrow_purse(match_id, player) for match_id in connection.scalars(playing.where(matches.c.online))
    ]
    return int(connection.scalar(select(func.sum(purses.c.balance)).where(purses.c.id.in_(held))) or 0)


def top_up_due(connection: Connection, player: str) -> int:
    """Return the top-up owed: one in a UTC day, to a player who has too few coins even with their escrow."""
    coins = balance(connection, player)
    if coins >= TOP_UP_BELOW:
        return 0
    coins += in_escrow(connection, player)
    last = connection.scalar(select(schema.players.c.topped_up_day).filter_by(id=player))
    return TOP_UP_TO - coins if coins < TOP_UP_BELOW and last != now_ms() // DAY_MS else 0


def top_up(connection: Connection, player: str) -> None:
    if amount := top_up_due(connection, player):
        transfer(connection, MINT, player, amount, "top_up")
        players.set_top_up_day(connection, player, now_ms() // DAY_MS)
        notify(connection, f"player:{player}")


def biggest_winners(connection: Connection, limit: int) -> list[Winner]:
    """Return the accounts that have won the most."""
    everyone = schema.players.c
    winners = (
        select(everyone.id, everyone.name, everyone.winnings)
        .where(everyone.name_key.is_not(None), everyone.winnings > 0)
        .order_by(everyone.winnings.desc(), everyone.id)
    )
    return [Winner(*row) for row in connection.execute(winners.limit(limit))]
