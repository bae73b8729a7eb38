"""Asks the engine about stars, and stores what it says."""

from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from nardi.arena.engine_pool import EnginePool
from nardi.arena.notebook import no_help
from nardi.arena.notebook.rollouts import StarRollout, rollout_of
from nardi.arena.notebook.stars import Star, store_verdict, stored_verdict
from nardi.arena.reviews import verdicts
from nardi.arena.reviews.restore import decision_at
from nardi.arena.reviews.stored import StoredVerdict
from nardi.engine.levels import DEFAULT_LEVEL
from nardi.store.database import Database

DEEPER_LEVEL = "best"


class StarAnalysis(NamedTuple):
    withheld: bool
    """The no-help policy keeps the rest back for now."""
    verdict: StoredVerdict | None = None
    rollout: StarRollout | None = None


def stored_analysis(connection: Connection, star: Star) -> StarAnalysis:
    if no_help.is_withheld(connection, star):
        return StarAnalysis(withheld=True)
    return StarAnalysis(False, stored_verdict(connection, star.id), rollout_of(connection, star.id))


async def analyse(database: Database, pool: EnginePool, star: Star, *, deeper: bool = False) -> StarAnalysis:
    """Return a star's analysis. The engine is asked first if it has none, or none that is as deep."""
    known = await database.read(partial(stored_analysis, star=star))
    spot = star.position.spot
    deep_enough = known.verdict and (not deeper or known.verdict.level == DEEPER_LEVEL)
    if known.withheld or spot.ask is None or deep_enough:
        return known
    pool.refuse_while_compiling()
    judge = partial(
        verdicts.judge,
        decision=decision_at(spot),
        made=star.position.choice_made(),
        turn=spot.turn,
        level=DEEPER_LEVEL if deeper else DEFAULT_LEVEL,
    )
    verdict = await (pool.for_slow_analysis if deeper else pool.for_analysis)(judge)
    await database.write(partial(store_verdict, star=star.id, verdict=verdict, replace=deeper))
    return known._replace(verdict=verdict)
