"""The rollouts of stars, queued in the database so that they outlast a tab and a restart."""

from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import Connection, delete, func, insert, select, update

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.notebook.stars import Star, load_stars
from nardi.arena.notebook.stored import RolledLine, StoredRollout
from nardi.arena.reviews.restore import decision_at, play_of
from nardi.arena.reviews.stored import StoredVerdict
from nardi.engine.answers import Estimate
from nardi.rules.errors import InvalidInput
from nardi.rules.play import Play
from nardi.rules.situation import Situation
from nardi.store.database import now_ms
from nardi.store.schema import rollouts, stars

RolloutStatus: TypeAlias = Literal["running", "stopped", "failed"]

PLAYS = 3
"""How many of the best plays are rolled out, beside the one that was made."""
FIRST_BLOCKS = 6
MOST_BLOCKS_ADDED = 48
"""Each extension doubles a rollout, but adds no more than this."""
MOST_RUNNING = 20
MOST_ATTEMPTS = 3
_LEASE_MS = 120_000
# A range rather than `IS NOT NULL`, for which SQLite would read past every finished rollout.
_QUEUED = rollouts.c.turn >= 0


class StarRollout(NamedTuple):
    status: RolloutStatus
    results: StoredRollout


class BlockClaim(NamedTuple):
    """The next block of one line of a rollout, which other processes leave alone for a while."""

    star: str
    player: str
    line: int
    situation: Situation
    play: Play | None
    block: int


def rollout_of(connection: Connection, star: str) -> StarRollout | None:
    if (row := connection.execute(select(rollouts).filter_by(star=star)).first()) is None:
        return None
    ended: RolloutStatus = "failed" if row.failures >= MOST_ATTEMPTS else "stopped"
    return StarRollout(ended if row.turn is None else "running", StoredRollout.model_validate(row.results))


def start_or_extend(connection: Connection, star: Star, verdict: StoredVerdict) -> None:
    """Queue more trials of the verdict's best choices. A rollout that is running is left as it is."""
    if len(verdict.choices) < 2 or verdict.spot.ask == "answer_beaver":
        raise InvalidInput("this position has no choice that can be rolled out")
    known = rollout_of(connection, star.id)
    if known and known.status == "running":
        return
    running = select(func.count()).select_from(rollouts.join(stars)).where(_QUEUED)
    if connection.execute(running.where(stars.c.player == star.player)).scalar_one() >= MOST_RUNNING:
        raise Refused(ErrorCode.TOO_MANY_ROLLOUTS)
    results = known.results if known else StoredRollout()
    if not results.lines or results.next_line() is None:
        results.blocks_wanted += min(results.blocks_wanted or FIRST_BLOCKS, MOST_BLOCKS_ADDED)
    # A deeper look may have brought other plays to the top. They catch up first.
    rolled = {line.notation for line in results.lines}
    results.lines += [line for line in _lines_of(verdict) if line.notation not in rolled]
    row = {"star": star.id, "turn": now_ms(), "claimed_until_ms": 0, "failures": 0}
    connection.execute(delete(rollouts).filter_by(star=star.id))
    connection.execute(insert(rollouts), row | {"results": results.model_dump(mode="json")})


def stop(connection: Connection, star: str) -> None:
    """Take a rollout out of the queue. Its trials so far are kept."""
    connection.execute(update(rollouts).filter_by(star=star), {"turn": None})


def any_waiting(connection: Connection) -> bool:
    return _next_waiting(connection) is not None


def _next_waiting(connection: Connection) -> str | None:
    free = select(rollouts.c.star).where(_QUEUED, rollouts.c.claimed_until_ms <= now_ms())
    return connection.scalars(free.order_by(rollouts.c.turn, rollouts.c.star).limit(1)).first()


def claim_next(connection: Connection) -> BlockClaim | None:
    if (waiting := _next_waiting(connection)) is None:
        return None
    [star], rollout = load_stars(connection, [waiting]), rollout_of(connection, waiting)
    assert rollout is not None
    index = rollout.results.next_line()
    assert index is not None
    connection.execute(update(rollouts).filter_by(star=waiting), {"claimed_until_ms": now_ms() + _LEASE_MS})
    line, situation = rollout.results.lines[index], decision_at(star.position.spot).situation
    play = None if line.steps is None else play_of(situation.position, line.steps)
    return BlockClaim(star.id, star.player, index, situation, play, line.blocks)


def add_block(connection: Connection, claim: BlockClaim, trials: int, equities: list[Estimate]) -> None:
    """Store a block, unless the star has been deleted or another process has stored that block already."""
    rollout = rollout_of(connection, claim.star)
    if rollout is None or rollout.results.lines[claim.line].blocks != claim.block:
        return
    results = rollout.results
    results.lines[claim.line].add_block(trials, equities)
    values = {"results": results.model_dump(mode="json"), "claimed_until_ms": 0, "failures": 0}
    connection.execute(update(rollouts).filter_by(star=claim.star), values)
    if results.next_line() is None:
        stop(connection, claim.star)
    # All the player's rollouts go to the back, so that players take turns however many each has.
    theirs = select(rollouts.c.star).join(stars).where(_QUEUED, stars.c.player == claim.player)
    connection.execute(
        update(rollouts).where(rollouts.c.star.in_(theirs.correlate(None))), {"turn": now_ms()}
    )


def fail(connection: Connection, claim: BlockClaim) -> None:
    """Count a failed attempt at a block, and give the rollout up after the last."""
    same = update(rollouts).filter_by(star=claim.star)
    connection.execute(same.values(failures=rollouts.c.failures + 1, claimed_until_ms=0))
    connection.execute(same.where(rollouts.c.failures >= MOST_ATTEMPTS), {"turn": None})


def release_all(connection: Connection) -> None:
    connection.execute(update(rollouts).where(_QUEUED), {"claimed_until_ms": 0})


def _lines_of(verdict: StoredVerdict) -> list[RolledLine]:
    if verdict.spot.ask != "play":
        return [RolledLine()]
    return [
        RolledLine(notation=choice.notation, steps=choice.steps)
        for index, choice in enumerate(verdict.choices)
        if index < PLAYS or index == verdict.made
    ]
