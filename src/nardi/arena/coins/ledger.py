"""The double-entry ledger. Each transfer is one row that debits one purse and credits another.

A purse is a player's, the mint's, or a player's escrow in one match. Coins come from the mint, whose balance
is minus all the rest, so the purses always sum to zero.
"""

from collections import Counter
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import Connection, delete, func, insert, literal, select, union, update

from nardi.arena.errors import ErrorCode, Refused
from nardi.store.batches import delete_some
from nardi.store.database import now_ms
from nardi.store.schema import ledger, purses, seats

MINT = "mint"

TransferReason: TypeAlias = Literal["welcome", "top_up", "escrow", "won", "released", "closed", "merged"]


class StatementLine(NamedTuple):
    at_ms: int
    amount: int
    """Negative for a loss."""
    reason: TransferReason
    match_id: str | None


def escrow_purse(match_id: str, player: str) -> str:
    return f"escrow:{match_id}:{player}"


def balance(connection: Connection, purse: str) -> int:
    return connection.scalar(select(purses.c.balance).where(purses.c.id == purse)) or 0


def transfer(
    connection: Connection,
    source: str,
    target: str,
    amount: int,
    reason: TransferReason,
    match_id: str | None = None,
) -> None:
    if not amount:
        return
    if source != MINT and balance(connection, source) < amount:
        raise Refused(ErrorCode.NOT_ENOUGH_COINS)
    for purse, change in ((source, -amount), (target, amount)):
        moved = update(purses).where(purses.c.id == purse).values(balance=purses.c.balance + change)
        if not connection.execute(moved).rowcount:
            connection.execute(insert(purses), {"id": purse, "balance": change})
    entry = {"source": source, "target": target, "amount": amount, "reason": reason, "match_id": match_id}
    connection.execute(insert(ledger), entry | {"at_ms": now_ms()})


def minted_for(connection: Connection, player: str) -> int:
    """Return how many coins the site has given the player."""
    # Not filtered by source in SQL, or SQLite might search all that the mint has ever given.
    given = connection.execute(select(ledger.c.source, ledger.c.amount).filter_by(target=player))
    return sum(row.amount for row in given if row.source == MINT)


def statement(connection: Connection, player: str, offset: int, limit: int) -> list[StatementLine]:
    """Return what the player has gained and lost, the latest first.

    Coins in escrow are still the player's, so putting them aside and getting them back are left out.
    """
    escrows = select("escrow:" + seats.c.match_id + f":{player}").where(seats.c.player == player)
    mine = union(select(literal(player)), escrows)
    gained, lost = ledger.c.target.in_(mine), ledger.c.source.in_(mine)
    rows = select(ledger, gained.label("gained")).where(gained | lost, ~(gained & lost))
    return [
        StatementLine(row.at_ms, row.amount if row.gained else -row.amount, row.reason, row.match_id)
        for row in connection.execute(rows.order_by(ledger.c.id.desc()).offset(offset).limit(limit))
    ]


def remove_empty_purse(connection: Connection, purse: str) -> None:
    """Delete a purse's row if it holds nothing. A later transfer makes it again."""
    connection.execute(delete(purses).filter_by(id=purse, balance=0))


def remove_some_empty_purses(connection: Connection) -> bool:
    """Delete a batch of the purses that hold nothing, and return whether there were any."""
    return delete_some(connection, purses, purses.c.balance == 0)


def forget_if_unused(connection: Connection, player: str) -> None:
    """Delete the transfers of a closed purse if all were with the mint, so that they cancel out."""
    mine = (ledger.c.source == player) | (ledger.c.target == player)
    rows = connection.execute(select(ledger.c.source, ledger.c.target).where(mine))
    if all(MINT in row for row in rows.all()):
        connection.execute(delete(ledger).where(mine))


def discrepancies(connection: Connection) -> dict[str, int]:
    """Return each purse that its ledger rows do not explain, and by how much. There should be none."""
    off = Counter[str]({row.id: row.balance for row in connection.execute(select(purses))})
    for column, sign in ((ledger.c.source, 1), (ledger.c.target, -1)):
        for purse, total in connection.execute(select(column, func.sum(ledger.c.amount)).group_by(column)):
            off[purse] += sign * int(total)
    return {purse: amount for purse, amount in off.items() if amount}
