"""Who may sit down on which terms."""

from collections.abc import Sequence

from sqlalchemy import Connection

from nardi.arena.accounts import players
from nardi.arena.coins.ledger import balance
from nardi.arena.coins.purses import top_up
from nardi.arena.coins.rooms import room_named
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches.service import create_match, seat_for
from nardi.arena.matches.terms import Terms
from nardi.rules import events
from nardi.rules.sides import BySide


def require_eligible(connection: Connection, player: str, start: events.MatchStarted, terms: Terms) -> None:
    """Refuse a player who lacks the account, the winnings or the coins. Pay their top-up first, if due."""
    if terms.rated:
        players.require_account(connection, player)
    if terms.room:
        if players.find(connection, player).winnings < room_named(terms.room).opens_at:
            raise Refused(ErrorCode.ROOM_LOCKED)
        top_up(connection, player)
        if not can_pay(connection, player, start, terms):
            raise Refused(ErrorCode.NOT_ENOUGH_COINS)


def can_pay(connection: Connection, player: str, start: events.MatchStarted, terms: Terms) -> bool:
    return balance(connection, player) >= terms.escrow(start.rules)


def seat_pair(connection: Connection, pair: Sequence[str], start: events.MatchStarted, terms: Terms) -> str:
    """Create a match with the first of the pair as White, and return its id."""
    if terms.rated:
        for player in pair:
            players.require_account(connection, player)
    seats = BySide(*(seat_for(connection, player, start.rules.game.name) for player in pair))
    return create_match(connection, start, seats, terms).id
