"""The names under which a player appears in files. They decide which side of each review is the player's."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from nardi.coach.progress import name_key, side_named
from nardi.rules.sides import BySide
from nardi.store.batches import BATCH_ROWS
from nardi.store.database import Database
from nardi.store.schema import own_names, reviews

_NAMES_OFFERED = 30
_SET_SIDE = update(reviews).where(reviews.c.id == bindparam("review")).values(mine=bindparam("side"))


def names_of(connection: Connection, player: str) -> list[str]:
    return connection.scalar(select(own_names.c.names).filter_by(player=player)) or []


def other_names(connection: Connection, player: str) -> list[str]:
    """Return the other names in the player's files, the most frequent first."""
    seen = [
        name for _, names, _ in _reviews_by_name(connection, player) for name in (names.white, names.black)
    ]
    spelled, taken = {name_key(name): name for name in seen}, set(map(name_key, names_of(connection, player)))
    others = Counter(key for key in map(name_key, seen) if key not in taken).most_common(_NAMES_OFFERED)
    return [spelled[key] for key, _ in others]


def set_names(database: Database, player: str, mine: Sequence[str]) -> None:
    """Store the player's names, and work out again which side is theirs in each file."""
    with database.writing() as connection:
        stored = store_names(connection, player, mine)
    with database.reading() as connection:
        found = _reviews_by_name(connection, player)
    changes = [
        {"review": review, "side": side}
        for review, names, stored_side in found
        if (side := side_named(names, mine)) != stored_side
    ]
    for first in range(0, len(changes), BATCH_ROWS):
        with database.writing() as connection:
            # A later request has taken over.
            if names_of(connection, player) != stored:
                return
            connection.execute(_SET_SIDE, changes[first : first + BATCH_ROWS])


def store_names(connection: Connection, player: str, mine: Sequence[str]) -> list[str]:
    """Store the player's names, and return them without repeats."""
    distinct = list({name_key(name): name for name in mine}.values())
    connection.execute(delete(own_names).filter_by(player=player))
    connection.execute(insert(own_names), {"player": player, "names": distinct})
    return distinct


def _reviews_by_name(connection: Connection, player: str) -> list[tuple[str, BySide[str], str | None]]:
    columns = reviews.c.id, reviews.c.heading["names"].label("names"), reviews.c.mine
    rows = select(*columns).where(reviews.c.player == player, reviews.c.by_name)
    newest_first = rows.order_by(reviews.c.asked_ms.desc(), reviews.c.id)
    return [(row.id, BySide(**row.names), row.mine) for row in connection.execute(newest_first)]
