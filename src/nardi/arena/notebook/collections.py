"""Named sets of stars. A star may be in any number of them."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from nardi.arena.accounts.names import clean_name
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.identifiers import checked_id, new_id
from nardi.arena.notebook.texts import LONGEST_COLLECTION_NAME
from nardi.coach.progress import name_key
from nardi.store.batches import delete_some
from nardi.store.schema import collected_stars, collections

MOST_COLLECTIONS = 100


class Collection(NamedTuple):
    id: str
    name: str
    stars: int


def collections_of(connection: Connection, player: str) -> list[Collection]:
    size = select(func.count()).where(collected_stars.c.collection == collections.c.id).scalar_subquery()
    rows = connection.execute(select(collections.c.id, collections.c.name, size).filter_by(player=player))
    return sorted((Collection(*row) for row in rows), key=lambda each: (name_key(each.name), each.id))


def collection_name(connection: Connection, player: str, collection: str) -> str:
    """Return the name of one of the player's own collections."""
    mine = {"id": checked_id(collection, ErrorCode.NO_COLLECTION), "player": player}
    if (name := connection.scalar(select(collections.c.name).filter_by(**mine))) is None:
        raise Refused(ErrorCode.NO_COLLECTION)
    return str(name)


def add_collection(connection: Connection, player: str, text: str) -> str:
    """Return the id of the player's collection of this name, which is made if there is none."""
    name, known = clean_name(text, LONGEST_COLLECTION_NAME), collections_of(connection, player)
    for each in known:
        if name_key(each.name) == name_key(name):
            return each.id
    if len(known) >= MOST_COLLECTIONS:
        raise Refused(ErrorCode.NOTEBOOK_FULL)
    collection = new_id()
    connection.execute(insert(collections), {"id": collection, "player": player, "name": name})
    return collection


def rename_collection(connection: Connection, player: str, collection: str, text: str) -> None:
    collection_name(connection, player, collection)
    name = clean_name(text, LONGEST_COLLECTION_NAME)
    connection.execute(update(collections).filter_by(id=collection), {"name": name})


def delete_some_of_collection(connection: Connection, player: str, collection: str) -> bool:
    """Delete part of a collection, and return whether more is left. Its stars stay in the notebook."""
    collection_name(connection, player, collection)
    if delete_some(connection, collected_stars, collected_stars.c.collection == collection):
        return True
    connection.execute(delete(collections).filter_by(id=collection))
    return False


def set_collections(connection: Connection, player: str, star: str, wanted: Iterable[str]) -> None:
    """Put a star into these collections and no others. One that another tab has deleted is passed over."""
    own = set(connection.scalars(select(collections.c.id).filter_by(player=player)))
    connection.execute(delete(collected_stars).filter_by(star=star))
    if rows := [{"collection": each, "star": star} for each in own.intersection(wanted)]:
        connection.execute(insert(collected_stars), rows)
