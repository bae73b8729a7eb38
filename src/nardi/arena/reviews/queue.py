"""The queue of reviews, in the database so that any process may work on it, a game at a time."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, insert, select, true, update

from nardi.arena.reviews.jobs import JudgedMove
from nardi.arena.reviews.repository import QUEUED, queued_for, update_review
from nardi.arena.reviews.stored import PERFORMANCES, StoredGame
from nardi.coach.tally import Performance
from nardi.rules.sides import BySide, Side
from nardi.store.database import now_ms
from nardi.store.schema import mistakes, reviewed_games, reviews

LEASE_MS = 20_000
MOST_ATTEMPTS = 3
"""At one game. An attempt also fails when its process is killed, as happens when the server is stopped."""
# About what a decision takes, so that a short review is not stuck behind another player's long one.
_DECISION_MS = 10


class Claim(NamedTuple):
    """The next game of a review. Other processes leave it alone for as long as progress is reported."""

    review: str
    record: bytes
    game: int
    performances: BySide[Performance]


def place_in_queue(connection: Connection, player: str, decisions: int, *, is_file: bool) -> int:
    """Return a new review's `turn`: about when it would end if only this player's reviews ran.

    A match played here waits for the player's other such matches, but not for their files.
    """
    ahead = queued_for(player) & (true() if is_file else reviews.c.match_id.is_not(None))
    theirs = connection.scalar(select(func.max(reviews.c.turn)).where(ahead))
    return max(now_ms(), theirs or 0) + _DECISION_MS * decisions


def any_waiting(connection: Connection) -> bool:
    return _next_waiting(connection) is not None


def _next_waiting(connection: Connection) -> str | None:
    free = QUEUED, reviews.c.claimed_until_ms <= now_ms()
    return connection.scalars(select(reviews.c.id).where(*free).order_by(reviews.c.turn).limit(1)).first()


def claim_next(connection: Connection) -> Claim | None:
    if (review := _next_waiting(connection)) is None:
        return None
    update_review(connection, review, claimed_until_ms=now_ms() + LEASE_MS)
    row = connection.execute(select(reviews).filter_by(id=review)).one()
    return Claim(
        review, bytes(row.record), row.games_done + 1, PERFORMANCES.validate_python(row.performances)
    )


def release_all(connection: Connection) -> None:
    connection.execute(update(reviews).where(QUEUED), {"claimed_until_ms": 0})


def report_progress(connection: Connection, claim: Claim, decisions_done: int) -> None:
    """Store how far a game has got, and extend its claim."""
    progress = {"decisions_done": decisions_done, "claimed_until_ms": now_ms() + LEASE_MS}
    connection.execute(update(reviews).filter_by(id=claim.review, games_done=claim.game - 1), progress)


def fail(connection: Connection, claim: Claim) -> None:
    """Count a failed attempt at a game, and give the review up after the last."""
    same_game = update(reviews).filter_by(id=claim.review, games_done=claim.game - 1)
    connection.execute(same_game.values(failures=reviews.c.failures + 1, claimed_until_ms=0))
    connection.execute(same_game.where(reviews.c.failures >= MOST_ATTEMPTS), {"turn": None})


def finish_game(
    connection: Connection, claim: Claim, moves: Sequence[JudgedMove], decisions_done: int
) -> None:
    """Store a judged game, unless the review has been deleted or another process has stored it already."""
    due = select(reviews.c.turn, reviews.c.heading).filter_by(id=claim.review, games_done=claim.game - 1)
    if (row := connection.execute(due).first()) is None:
        return
    totals = (
        Performance.of_all(
            [claim.performances[side], *(each.performance for each in moves if each.stored.side is side)]
        )
        for side in Side
    )
    update_review(
        connection,
        claim.review,
        games_done=claim.game,
        decisions_done=decisions_done,
        performances=PERFORMANCES.dump_python(BySide(*totals), mode="json"),
        # More games may have been added since the claim.
        turn=row.turn if claim.game < row.heading["games"] else None,
        claimed_until_ms=0,
        failures=0,
    )
    packed = StoredGame(moves=[each.stored for each in moves]).pack()
    connection.execute(
        insert(reviewed_games), {"review": claim.review, "number": claim.game, "moves": packed}
    )
    _add_mistakes(connection, claim.review, [each.mistake for each in moves if each.mistake])


def _add_mistakes(connection: Connection, review: str, found: Sequence[Mapping[str, Any]]) -> None:
    known = connection.execute(select(mistakes.c.side, mistakes.c.key).filter_by(review=review)).all()
    distinct = {(each["side"], each["key"]): {"review": review, **each} for each in found}
    if added := [row for pair, row in distinct.items() if pair not in known]:
        connection.execute(insert(mistakes), added)
