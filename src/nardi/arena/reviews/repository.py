"""Reviews in the database, and their queue, which any process may work on. Every call blocks."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, delete, func, insert, select, update

from nardi.store.database import now_ms
from nardi.store.schema import mistakes, own_names, reviewed_games, reviews

LEASE_MS = 20_000
_LIGHT = [column for column in reviews.c if column is not reviews.c.record]


class Claim(NamedTuple):
    """The next game of a review. Others leave it alone for as long as progress is reported."""

    review: str
    record: bytes
    game: int
    performances: Any


def listed(
    connection: Connection, *where: ColumnElement[bool], offset: int = 0, limit: int | None = None
) -> Sequence[Row[Any]]:
    """Without their records; the most recently asked for first."""
    query = select(*_LIGHT).where(*where).order_by(reviews.c.asked_ms.desc(), reviews.c.id)
    return connection.execute(query.offset(offset).limit(limit)).all()


def count(connection: Connection, *where: ColumnElement[bool]) -> int:
    return connection.execute(select(func.count()).select_from(reviews).where(*where)).scalar_one()


def outline_rolls(connection: Connection, player: str) -> dict[str, str | None]:
    """Return the rolls in the outline of each of a player's reviews, or None where it has no outline."""
    rolls = reviews.c.heading["outline"]["rolls"].as_string().label("rolls")
    return {
        row.id: row.rolls for row in connection.execute(select(reviews.c.id, rolls).filter_by(player=player))
    }


def last_turn(connection: Connection, player: str) -> int:
    return connection.scalar(select(func.max(reviews.c.turn)).where(reviews.c.player == player)) or 0


def add(connection: Connection, values: Mapping[str, Any]) -> None:
    connection.execute(
        insert(reviews), {"games_done": 0, "decisions_done": 0, "claimed_until_ms": 0, **values}
    )


def change(connection: Connection, review: str, **values: Any) -> None:
    connection.execute(update(reviews).filter_by(id=review), values)


def remove(connection: Connection, review: str) -> None:
    connection.execute(delete(reviews).filter_by(id=review))


def record_of(connection: Connection, review: str) -> bytes:
    return bytes(connection.execute(select(reviews.c.record).filter_by(id=review)).scalar_one())


def game_of(connection: Connection, review: str, number: int) -> bytes | None:
    query = select(reviewed_games.c.moves).filter_by(review=review, number=number)
    return connection.scalars(query).first()


def next_waiting(connection: Connection) -> str | None:
    free = reviews.c.turn.is_not(None), reviews.c.claimed_until_ms <= now_ms()
    return connection.scalars(select(reviews.c.id).where(*free).order_by(reviews.c.turn).limit(1)).first()


def claim(connection: Connection) -> Claim | None:
    if (review := next_waiting(connection)) is None:
        return None
    change(connection, review, claimed_until_ms=now_ms() + LEASE_MS)
    row = connection.execute(select(reviews).filter_by(id=review)).one()
    return Claim(review, bytes(row.record), row.games_done + 1, row.performances)


def release_all(connection: Connection) -> None:
    connection.execute(update(reviews).where(reviews.c.turn.is_not(None)), {"claimed_until_ms": 0})


def report(connection: Connection, claimed: Claim, decisions_done: int) -> None:
    progress = {"decisions_done": decisions_done, "claimed_until_ms": now_ms() + LEASE_MS}
    connection.execute(update(reviews).filter_by(id=claimed.review, games_done=claimed.game - 1), progress)


def finish(
    connection: Connection,
    claimed: Claim,
    moves: bytes,
    found: Sequence[Mapping[str, Any]],
    **values: Any,
) -> None:
    """Nothing happens where the review was deleted meanwhile, or another process did this game."""
    rows = listed(connection, reviews.c.id == claimed.review, reviews.c.games_done == claimed.game - 1)
    if not rows:
        return
    # More games may have been added since the claim.
    turn = rows[0].turn if claimed.game < rows[0].heading["games"] else None
    change(connection, claimed.review, games_done=claimed.game, turn=turn, claimed_until_ms=0, **values)
    connection.execute(
        insert(reviewed_games), {"review": claimed.review, "number": claimed.game, "moves": moves}
    )
    known = connection.execute(select(mistakes.c.side, mistakes.c.key).filter_by(review=claimed.review)).all()
    fresh = {(each["side"], each["key"]): {"review": claimed.review, **each} for each in found}
    if added := [row for pair, row in fresh.items() if pair not in known]:
        connection.execute(insert(mistakes), added)


def names_of(connection: Connection, player: str) -> list[str]:
    return connection.scalar(select(own_names.c.names).filter_by(player=player)) or []


def set_names(connection: Connection, player: str, names: Sequence[str]) -> None:
    connection.execute(delete(own_names).filter_by(player=player))
    connection.execute(insert(own_names), {"player": player, "names": list(names)})
