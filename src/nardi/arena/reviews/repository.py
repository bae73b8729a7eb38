"""The `reviews` and `reviewed_games` tables."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, TypeAlias

from sqlalchemy import ColumnElement, Connection, Row, delete, func, insert, select, update

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.identifiers import checked_id, new_id
from nardi.arena.reviews.stored import PERFORMANCES, StoredGame, StoredHeading
from nardi.coach.tally import Performance
from nardi.rules.sides import BySide, Side
from nardi.store.database import now_ms, to_datetime
from nardi.store.schema import reviewed_games, reviews

ReviewStatus: TypeAlias = Literal["waiting", "running", "done", "failed"]

# A range rather than `IS NOT NULL`, for which SQLite would read past every finished review.
QUEUED = reviews.c.turn >= 0
_ALL_BUT_RECORD = [column for column in reviews.c if column is not reviews.c.record]


@dataclass(frozen=True)
class ReviewEntry:
    """A review without its record and its verdicts."""

    id: str
    match_id: str | None
    """None for a file."""
    fingerprint: str
    heading: StoredHeading
    played_ms: int
    asked_ms: int
    mine: Side | None
    status: ReviewStatus
    games_done: int
    decisions_done: int
    performances: BySide[Performance]

    @property
    def played(self) -> datetime | None:
        """When the match was played, or None for a file that does not say."""
        return to_datetime(self.played_ms) if self.match_id else self.heading.file_date()


def find_review(connection: Connection, player: str | None, review: str) -> ReviewEntry:
    """Return one of the player's own reviews."""
    mine = reviews.c.id == checked_id(review, ErrorCode.NO_REVIEW), reviews.c.player == (player or "")
    if not (found := load_reviews(connection, *mine)):
        raise Refused(ErrorCode.NO_REVIEW)
    return found[0]


def reviews_of(
    connection: Connection, player: str, offset: int = 0, limit: int | None = None
) -> list[ReviewEntry]:
    return load_reviews(connection, reviews.c.player == player, offset=offset, limit=limit)


def load_reviews(
    connection: Connection, *where: ColumnElement[bool], offset: int = 0, limit: int | None = None
) -> list[ReviewEntry]:
    """Return the reviews that meet the conditions, the most recently asked for first."""
    rows = select(*_ALL_BUT_RECORD).where(*where).order_by(reviews.c.asked_ms.desc(), reviews.c.id)
    return [
        ReviewEntry(
            row.id,
            row.match_id,
            row.fingerprint,
            StoredHeading.model_validate(row.heading),
            row.played_ms,
            row.asked_ms,
            row.mine and Side(row.mine),
            _status(row),
            row.games_done,
            row.decisions_done,
            PERFORMANCES.validate_python(row.performances),
        )
        for row in connection.execute(rows.offset(offset).limit(limit))
    ]


def count_reviews(connection: Connection, player: str, *, queued: bool = False) -> int:
    """Return how many reviews the player has, or how many of them are in the queue."""
    where = queued_for(player) if queued else reviews.c.player == player
    return connection.execute(select(func.count()).select_from(reviews).where(where)).scalar_one()


def queued_for(player: str) -> ColumnElement[bool]:
    """Return the condition that a review is the player's and in the queue."""
    # Written so that SQLite searches the queue, which is short, and not all the player's reviews.
    return QUEUED & (reviews.c.player + "" == player)


def outline_rolls(
    connection: Connection, player: str, only: Collection[str] | None = None
) -> dict[str, str | None]:
    """Return the rolls in the outline of all or `only` some of a player's reviews, or None for no outline."""
    rolls = reviews.c.heading["outline"]["rolls"].as_string().label("rolls")
    which = reviews.c.player == player if only is None else reviews.c.id.in_(only)
    return {row.id: row.rolls for row in connection.execute(select(reviews.c.id, rolls).where(which))}


def insert_review(connection: Connection, values: Mapping[str, Any]) -> str:
    """Add a review with nothing judged yet, and return its id."""
    review, nothing = new_id(), PERFORMANCES.dump_python(BySide(Performance(), Performance()), mode="json")
    start = {
        "id": review,
        "games_done": 0,
        "decisions_done": 0,
        "claimed_until_ms": 0,
        "performances": nothing,
    }
    connection.execute(insert(reviews), {**start, **values})
    return review


def update_review(connection: Connection, review: str, **values: Any) -> None:
    connection.execute(update(reviews).filter_by(id=review), values)


def delete_review(connection: Connection, review: str) -> None:
    connection.execute(delete(reviews).filter_by(id=review))


def packed_record(connection: Connection, review: str) -> bytes:
    """Return the native record, compressed."""
    if (packed := connection.scalar(select(reviews.c.record).filter_by(id=review))) is None:
        raise Refused(ErrorCode.NO_REVIEW)
    return bytes(packed)


def reviewed_game(connection: Connection, review: ReviewEntry, number: int) -> StoredGame:
    if not 1 <= number <= review.games_done:
        raise Refused(ErrorCode.NO_FINISHED_GAME)
    moves = select(reviewed_games.c.moves).filter_by(review=review.id, number=number)
    return StoredGame.unpack(connection.execute(moves).scalar_one())


def _status(row: Row[Any]) -> ReviewStatus:
    if row.turn is None:
        return "done" if row.games_done >= row.heading["games"] else "failed"
    return "running" if row.games_done or row.claimed_until_ms > now_ms() else "waiting"
