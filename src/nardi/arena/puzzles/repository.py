"""Reads a player's mistakes, and keeps each puzzle's spaced-repetition card in the `memories` table."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Select, delete, insert, select

from nardi.store.batches import delete_some, update_some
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


def merge_some_cards(connection: Connection, guest: str, account: str) -> bool:
    """Give the account a batch of the guest's cards that it lacks, and return whether any were left."""
    known = select(memories.c.key).filter_by(player=account).correlate(None)
    new = (memories.c.player == guest) & memories.c.key.not_in(known)
    return update_some(connection, memories, new, player=account) or delete_some_cards(connection, guest)


def delete_some_cards(connection: Connection, player: str) -> bool:
    """Delete a batch of the player's cards, and return whether there were any."""
    return delete_some(connection, memories, memories.c.player == player)


def _own(player: str, column: Any) -> Select[Any]:
    return select(column).join(reviews).where(reviews.c.player == player, reviews.c.mine == mistakes.c.side)
