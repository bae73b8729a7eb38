"""Play coins. Every movement is one ledger row that debits one purse and credits another.

Coins come from the mint, whose balance is minus all the rest, so the purses always sum to nothing.
"""

from collections import Counter
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import Connection, func, insert, literal, select, union, update

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches.clock import DAY_MS
from nardi.arena.matches.live_match import Table
from nardi.rules.errors import InvalidInput, quoted
from nardi.rules.sides import Side
from nardi.store.database import now_ms
from nardi.store.notices import notify
from nardi.store.schema import ledger, matches, players, purses, seats

MINT = "mint"
STARTING_COINS = 1000
TOP_UP_TO = 500
DEFAULT_LIMIT = 8

Cause: TypeAlias = Literal["welcome", "top_up", "escrow", "won", "released", "closed", "merged"]


class Entry(NamedTuple):
    """A line of a player's statement."""

    at_ms: int
    amount: int
    """Negative for a loss."""
    reason: Cause
    match_id: str | None


class Hall(NamedTuple):
    """What players call a room."""

    name: str
    stake: int
    opens_at: int
    """In coins won, over all time."""


HALLS = (
    Hall("courtyard", 10, 0),
    Hall("teahouse", 50, 500),
    Hall("caravanserai", 250, 5000),
    Hall("palace", 1000, 50_000),
)
BROKE_BELOW = HALLS[0].stake * DEFAULT_LIMIT


def hall_named(name: str) -> Hall:
    for hall in HALLS:
        if hall.name == name:
            return hall
    raise InvalidInput(f"unknown room {quoted(name)}; the rooms are {', '.join(h.name for h in HALLS)}")


def balance(connection: Connection, purse: str) -> int:
    return connection.scalar(select(purses.c.balance).where(purses.c.id == purse)) or 0


def in_escrow(connection: Connection, player: str) -> int:
    playing = select(seats.c.match_id).join(matches).where(seats.c.player == player, ~matches.c.finished)
    held = [_escrow(match_id, player) for match_id in connection.scalars(playing.where(matches.c.online))]
    return int(connection.scalar(select(func.sum(purses.c.balance)).where(purses.c.id.in_(held))) or 0)


def transfer(
    connection: Connection, source: str, target: str, amount: int, why: Cause, match_id: str | None = None
) -> None:
    if not amount:
        return
    if source != MINT and balance(connection, source) < amount:
        raise Refused(ErrorCode.NOT_ENOUGH_COINS)
    for purse, change in ((source, -amount), (target, amount)):
        moved = update(purses).where(purses.c.id == purse).values(balance=purses.c.balance + change)
        if not connection.execute(moved).rowcount:
            connection.execute(insert(purses), {"id": purse, "balance": change})
    entry = {"source": source, "target": target, "amount": amount, "reason": why, "match_id": match_id}
    connection.execute(insert(ledger), entry | {"at_ms": now_ms()})


def top_up_due(connection: Connection, player: str) -> int:
    """Once in a UTC day, for one who is broke even with what lies in escrow."""
    coins = balance(connection, player)
    if coins >= BROKE_BELOW:
        return 0
    coins += in_escrow(connection, player)
    last = connection.scalar(select(players.c.topped_up_day).where(players.c.id == player))
    return TOP_UP_TO - coins if coins < BROKE_BELOW and last != now_ms() // DAY_MS else 0


def top_up(connection: Connection, player: str) -> None:
    if amount := top_up_due(connection, player):
        transfer(connection, MINT, player, amount, "top_up")
        connection.execute(
            update(players).where(players.c.id == player), {"topped_up_day": now_ms() // DAY_MS}
        )
        notify(connection, f"player:{player}")


def require_escrow(connection: Connection, table: Table, asking: Side) -> None:
    """Refuse another game unless both can pay for it, telling the side that asks who cannot."""
    for side, code in ((asking, ErrorCode.NOT_ENOUGH_COINS), (asking.other, ErrorCode.OPPONENT_LACKS_COINS)):
        if balance(connection, table.seats[side].player or "") < _most_at_stake(table):
            raise Refused(code)


def hold(connection: Connection, table: Table) -> None:
    """Put aside the most that each can lose in the game that starts."""
    amount = _most_at_stake(table)
    for player in table.players:
        transfer(connection, player, _escrow(table.id, player), amount, "escrow", table.id)
        notify(connection, f"player:{player}")


def pay_out(connection: Connection, table: Table) -> None:
    """Pay the game's winner, if it has one, from the loser's escrow, and give back the rest."""
    result = table.state.result
    if result and result.winner:
        winner, loser = (table.seats[side].player or "" for side in (result.winner, result.winner.other))
        amount = result.points * table.terms.stake
        transfer(connection, _escrow(table.id, loser), winner, amount, "won", table.id)
        connection.execute(
            update(players).where(players.c.id == winner).values(winnings=players.c.winnings + amount)
        )
    for player in table.players:
        escrow = _escrow(table.id, player)
        transfer(connection, escrow, player, balance(connection, escrow), "released", table.id)
        top_up(connection, player)
        notify(connection, f"player:{player}")


def merge_guest(connection: Connection, guest: str, account: str) -> None:
    """Give the account what the guest has won.

    What the site gave the guest goes back to the mint, or each new guest would add 1,000 to an account.
    """
    given = select(func.sum(ledger.c.amount)).where(ledger.c.source == MINT, ledger.c.target == guest)
    returned = min(int(connection.scalar(given) or 0), balance(connection, guest))
    transfer(connection, guest, MINT, returned, "closed")
    transfer(connection, guest, account, balance(connection, guest), "merged")
    won = connection.execute(select(players.c.winnings).filter_by(id=guest)).scalar_one()
    connection.execute(update(players).filter_by(id=account).values(winnings=players.c.winnings + won))


def move_escrow(connection: Connection, match_id: str, guest: str, account: str) -> None:
    """Make what a guest has put aside for a game the account's."""
    held = _escrow(match_id, guest)
    transfer(connection, held, _escrow(match_id, account), balance(connection, held), "merged", match_id)


def statement(connection: Connection, player: str, offset: int, limit: int) -> list[Entry]:
    """Return what the player has gained and lost, the latest first.

    Coins in escrow are still the player's, so putting them aside and getting them back are left out.
    """
    escrows = select("escrow:" + seats.c.match_id + f":{player}").where(seats.c.player == player)
    mine = union(select(literal(player)), escrows)
    gained, lost = ledger.c.target.in_(mine), ledger.c.source.in_(mine)
    query = select(ledger, gained.label("gained")).where(gained | lost, ~(gained & lost))
    return [
        Entry(row.at_ms, row.amount if row.gained else -row.amount, row.reason, row.match_id)
        for row in connection.execute(query.order_by(ledger.c.id.desc()).offset(offset).limit(limit))
    ]


def discrepancies(connection: Connection) -> dict[str, int]:
    """Each purse that its ledger rows do not explain, and by how much. There should be none."""
    off = Counter[str]({row.id: row.balance for row in connection.execute(select(purses))})
    for column, sign in ((ledger.c.source, 1), (ledger.c.target, -1)):
        for purse, total in connection.execute(select(column, func.sum(ledger.c.amount)).group_by(column)):
            off[purse] += sign * int(total)
    return {purse: amount for purse, amount in off.items() if amount}


def _most_at_stake(table: Table) -> int:
    return table.terms.stake * (table.state.rules.limit or 0)


def _escrow(match_id: str, player: str) -> str:
    return f"escrow:{match_id}:{player}"
