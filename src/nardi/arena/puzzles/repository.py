"""Reads a player's mistakes, and keeps each puzzle's spaced-repetition card in the `memories` table."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Select, delete, insert, select, update

from nardi.store.schema import memories, mistakes, reviews


def own_keys(connection: Connection, player: str, review: str | None) -> Sequence[str]:
    """Return the keys of the mistakes in one review or in all: the latest review's first, worst first."""
    keys = _own(player, mistakes.c.key).order_by(reviews.c.asked_ms.desc(), mistakes.c.loss.desc())
    return connection.scalars(keys.where(reviews.c.id == review) if review else keys).all()


def own_puzzle(connection: Connection, player: str, key: str) -> Mapping[str, Any] | None:
    return connection.scalars(_own(player, mistakes.c.puzzle).where(mistakes.c.key == key).limit(1)).first()


def due_times(connection: Connection, player: str) -> dict[str, int]:
    rows = connection.execute(select(memories.c.key, memories.c.due_ms).filter_by(player=player))
    return {row.key: row.due_ms for row in rows}


def card_of(connection: Connection, player: str, key: str) -> Mapping[str, Any] | None:
    return connection.scalars(select(memories.c.card).filter_by(player=player, key=key)).first()


def save_card(connection: Connection, player: str, key: str, card: Mapping[str, Any], due_ms: int) -> None:
    connection.execute(delete(memories).filter_by(player=player, key=key))
    connection.execute(insert(memories), {"player": player, "key": key, "card": card, "due_ms": due_ms})


def merge_cards(connection: Connection, guest: str, account: str) -> None:
    """Give the account the guest's cards, except for puzzles that it has tried itself."""
    known = select(memories.c.key).filter_by(player=account)
    moved = update(memories).filter_by(player=guest).where(memories.c.key.not_in(known))
    connection.execute(moved, {"player": account})
    delete_cards(connection, guest)


def delete_cards(connection: Connection, player: str) -> None:
    connection.execute(delete(memories).filter_by(player=player))


def _own(player: str, column: Any) -> Select[Any]:
    return select(column).join(reviews).where(reviews.c.player == player, reviews.c.mine == mistakes.c.side)
