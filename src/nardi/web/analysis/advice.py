"""The steps that every request for the engine's advice takes."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from functools import partial

from fastapi import Depends, Request

from nardi.arena.matches import fair_play
from nardi.arena.reviews import verdicts
from nardi.coach.verdicts import CubeAction, Decision
from nardi.engine.levels import DEFAULT_LEVEL
from nardi.rules.errors import IllegalAction, Reason
from nardi.rules.play import Play
from nardi.rules.ruleset import Dice
from nardi.rules.sides import Side
from nardi.rules.situation import Situation
from nardi.rules.turn import Turn
from nardi.web.analysis.schemas import VerdictResponse
from nardi.web.analysis.views import verdict_response
from nardi.web.board.schemas import StepModel
from nardi.web.services import Services, ServicesDep


async def _engine_share(request: Request, services: ServicesDep) -> AsyncIterator[None]:
    services.pool.refuse_while_compiling()
    with services.limits.engine.one_for(request):
        yield


USES_ENGINE = [Depends(_engine_share)]
"""The dependencies of a route that asks the engine for a person."""


async def refuse_if_in_play(services: Services, situation: Situation) -> None:
    """Apply the no-help policy. Call it before the engine advises on a position that a person gave."""
    await services.database.read(
        lambda connection: fair_play.refuse_position_in_play(connection, situation.position)
    )


async def read_play(situation: Situation, dice: Dice, steps: Sequence[StepModel]) -> Play:
    """Return the play that these steps make. Raises `IllegalAction` if they make none."""
    if not dice:
        raise IllegalAction(Reason.ROLL_FIRST)
    return await asyncio.to_thread(
        lambda: Turn(situation.position, dice).finish([each.step() for each in steps])
    )


async def read_choice(decision: Decision, made: Sequence[StepModel] | CubeAction) -> Play | CubeAction:
    return made if isinstance(made, str) else await read_play(decision.situation, decision.dice, made)


async def judge(
    services: Services,
    decision: Decision,
    made: Play | CubeAction | None,
    turn: Side,
    level: str = DEFAULT_LEVEL,
) -> VerdictResponse:
    work = partial(verdicts.judge, decision=decision, made=made, turn=turn, level=level)
    run = services.pool.for_analysis if level == DEFAULT_LEVEL else services.pool.for_slow_analysis
    return verdict_response(await run(work))
