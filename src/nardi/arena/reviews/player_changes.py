"""What happens to a player's reviews when the player is merged, exported or erased."""

import json
import zlib
from typing import Any

from sqlalchemy import Connection, delete, select

from nardi.arena.reviews import jobs
from nardi.arena.reviews.own_names import names_of, set_names
from nardi.arena.reviews.repository import delete_review, packed_record, reviews_of, update_review
from nardi.arena.reviews.service import makes_needless, reviews_of_same_match
from nardi.formats.record import UNNAMED
from nardi.rules.sides import Side
from nardi.store.schema import own_names, reviews, seats

# Release 0.1.0 stored other digits at the start of a record's fingerprint, and these last ones as they are.
_SAME_DIGITS = 40


def merge_reviews(connection: Connection, guest: str, account: str) -> None:
    """Give the account the guest's names in files, and the guest's reviews unless it has as good a one."""
    known = {review.fingerprint[-_SAME_DIGITS:] for review in reviews_of(connection, account)}
    for review in reviews_of(connection, guest):
        if others := reviews_of_same_match(connection, account, review.heading):
            if any(makes_needless(other, review.heading) for other in others):
                continue
            for other in others:
                delete_review(connection, other.id)
        elif review.fingerprint[-_SAME_DIGITS:] in known:
            continue
        update_review(connection, review.id, player=account)
    set_names(connection, account, [*names_of(connection, guest), *names_of(connection, account)])
    delete_reviews(connection, guest)


def export_reviews(connection: Connection, player: str) -> list[dict[str, Any]]:
    """Return each record with its figures. Verdicts on moves are left out: they can be made again."""
    columns = (reviews.c[name] for name in ("id", "match_id", "asked_ms", "mine", "performances", "record"))
    rows = connection.execute(select(*columns).filter_by(player=player).order_by(reviews.c.asked_ms.desc()))
    return [{**row, "record": json.loads(zlib.decompress(row["record"]))} for row in rows.mappings()]


def delete_reviews(connection: Connection, player: str) -> None:
    for table in (reviews, own_names):
        connection.execute(delete(table).filter_by(player=player))


def remove_name_from_reviews(connection: Connection, player: str) -> None:
    """Take the player's name out of the reviews that others have of their matches."""
    seated = select(reviews.c.id, reviews.c.heading, seats.c.side).join(
        seats, seats.c.match_id == reviews.c.match_id
    )
    for review, heading, side in connection.execute(
        seated.where(seats.c.player == player, reviews.c.player != player)
    ).all():
        record = jobs.without_name(packed_record(connection, review), Side(side))
        names = heading["names"] | {side: UNNAMED[Side(side)]}
        update_review(connection, review, record=record, heading=heading | {"names": names})
