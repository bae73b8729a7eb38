"""The names under which a player appears in files. They decide which side of each review is the player's."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import Connection, delete, insert, select

from nardi.arena.reviews.repository import update_review
from nardi.coach.progress import name_key, side_named
from nardi.rules.sides import BySide
from nardi.store.schema import own_names, reviews

_NAMES_OFFERED = 30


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


def set_names(connection: Connection, player: str, mine: Sequence[str]) -> None:
    """Store the player's names, and work out again which side is theirs in each file."""
    distinct = list({name_key(name): name for name in mine}.values())
    connection.execute(delete(own_names).filter_by(player=player))
    connection.execute(insert(own_names), {"player": player, "names": distinct})
    for review, names, stored_side in _reviews_by_name(connection, player):
        if (side := side_named(names, mine)) != stored_side:
            update_review(connection, review, mine=side)


def _reviews_by_name(connection: Connection, player: str) -> list[tuple[str, BySide[str], str | None]]:
    rows = select(reviews.c.id, reviews.c.heading, reviews.c.mine).filter_by(player=player, by_name=True)
    newest_first = rows.order_by(reviews.c.asked_ms.desc(), reviews.c.id)
    return [(row.id, BySide(**row.heading["names"]), row.mine) for row in connection.execute(newest_first)]
