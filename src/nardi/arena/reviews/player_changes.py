"""What happens to a player's reviews when the player is merged, exported or erased."""

import json
import zlib
from collections.abc import Collection, Iterator
from functools import partial

from sqlalchemy import Connection, delete, exists, select, update

from nardi.arena.reviews.own_names import names_of, set_names
from nardi.arena.reviews.repository import (
    delete_review,
    load_reviews,
    outline_rolls,
    packed_record,
    update_review,
)
from nardi.arena.reviews.service import copies_among, makes_needless, possible_copies
from nardi.formats.record import UNNAMED
from nardi.rules.sides import BySide, Side
from nardi.store.batches import delete_some, in_batches, update_some
from nardi.store.database import Database
from nardi.store.schema import mistakes, own_names, reviewed_games, reviews, seats

# Release 0.1.0 stored other digits at the start of a record's fingerprint, and these last ones as they are.
_SAME_DIGITS = 40
_REVIEWS_A_BATCH = 20


def merge_reviews(database: Database, guest: str, account: str) -> None:
    """Give the account the guest's names in files, and the guest's reviews unless it has as good a one."""
    with database.reading() as connection:
        names, mine = names_of(connection, guest), outline_rolls(connection, guest)
        if not (names or mine):
            return
        names += names_of(connection, account)
        kept = outline_rolls(connection, account)
        known = set(_fingerprints(connection, account).values())
        repeated = {review for review, digits in _fingerprints(connection, guest).items() if digits in known}
    alike = possible_copies(mine, kept)
    for review in repeated.union(alike):
        with database.writing() as connection:
            _merge_review(connection, review, account, alike.get(review, ()), repeated=review in repeated)
    moved = partial(update_some, table=reviews, which=reviews.c.player == guest, player=account)
    for _ in in_batches(database, moved):
        pass
    set_names(database, account, names)


def _merge_review(
    connection: Connection, review: str, account: str, alike: Collection[str], *, repeated: bool
) -> None:
    for entry in load_reviews(connection, reviews.c.id == review, reviews.c.player != account):
        others = copies_among(connection, alike, entry.heading)
        if any(makes_needless(other, entry.heading) for other in others) or (repeated and not others):
            delete_review(connection, review)
        else:
            for other in others:
                delete_review(connection, other.id)
            update_review(connection, review, player=account)


def _fingerprints(connection: Connection, player: str) -> dict[str, str]:
    rows = connection.execute(select(reviews.c.id, reviews.c.fingerprint).filter_by(player=player))
    return {row.id: row.fingerprint[-_SAME_DIGITS:] for row in rows}


def finish_merging_reviews(connection: Connection, guest: str, account: str) -> None:
    """Give the account any review that the guest has asked for since `merge_reviews`."""
    connection.execute(update(reviews).filter_by(player=guest), {"player": account})
    connection.execute(delete(own_names).filter_by(player=guest))


def export_review(connection: Connection, review: str) -> str:
    """Return a record with its figures, as JSON. Verdicts on moves are left out: they can be made again."""
    record = zlib.decompress(packed_record(connection, review)).decode()
    columns = (reviews.c[name] for name in ("id", "match_id", "asked_ms", "mine", "performances"))
    figures = dict(connection.execute(select(*columns).filter_by(id=review)).mappings().one())
    return f'{json.dumps(figures).removesuffix("}")}, "record": {record}}}'


def delete_some_reviews(connection: Connection, player: str) -> bool:
    """Delete a batch of the player's reviews, and return whether there were any."""
    some = select(reviews.c.id).filter_by(player=player).limit(_REVIEWS_A_BATCH)
    found = connection.scalars(some).all()
    # A long session's games go first, or they would all follow their review at once.
    delete_some(connection, reviewed_games, reviewed_games.c.review.in_(found))
    if connection.scalar(select(exists().where(reviewed_games.c.review.in_(found)))):
        return True
    delete_some(connection, mistakes, mistakes.c.review.in_(found))
    if connection.scalar(select(exists().where(mistakes.c.review.in_(found)))):
        return True
    connection.execute(delete(reviews).where(reviews.c.id.in_(found)))
    connection.execute(delete(own_names).filter_by(player=player))
    return bool(found)


def remove_name_from_reviews(database: Database, player: str) -> Iterator[None]:
    """Take the player's name out of others' reviews of their matches. It yields after each review."""
    seated = select(reviews.c.id, seats.c.side).join(seats, seats.c.match_id == reviews.c.match_id)
    with database.reading() as connection:
        found = connection.execute(seated.where(seats.c.player == player, reviews.c.player != player)).all()
    for review, side in found:
        while not _remove_name(database, review, Side(side)):
            yield
        yield


def _remove_name(database: Database, review: str, side: Side) -> bool:
    """Return False if the record was changed meanwhile. It is rewritten without the write lock."""
    with database.reading() as connection:
        old = connection.execute(select(reviews.c.record, reviews.c.heading).filter_by(id=review)).first()
    if old is None or old.heading["names"][side] == UNNAMED[side]:
        return True
    heading = old.heading | {"names": old.heading["names"] | {side: UNNAMED[side]}}
    changed = {"record": _without_name(old.record, side), "heading": heading}
    with database.writing() as connection:
        unchanged = update(reviews).filter_by(id=review, record=old.record)
        return bool(connection.execute(unchanged, changed).rowcount)


def _without_name(packed: bytes, side: Side) -> bytes:
    """Change only the names in a native record. To read a long session takes seconds, and may be refused."""
    before, key, rest = zlib.decompress(packed).decode().partition('"names": ')
    names, end = json.JSONDecoder().raw_decode(rest)
    left = BySide(*names).replacing(side, UNNAMED[side])
    return zlib.compress(f"{before}{key}{json.dumps([left.white, left.black])}{rest[end:]}".encode())
