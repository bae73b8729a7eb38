"""Lists a roll's plays for a transcriber to choose from."""

import asyncio

from fastapi import Request

from nardi.arena.errors import Refused
from nardi.rules.errors import InvalidInput
from nardi.rules.play import Play
from nardi.rules.ruleset import Counts
from nardi.rules.sides import BySide, Side
from nardi.rules.state import MatchState
from nardi.rules.turn import Turn
from nardi.web.analysis import advice
from nardi.web.analysis.views import position_response
from nardi.web.board.views import step_models
from nardi.web.problems import problem_of
from nardi.web.services import Services
from nardi.web.transcriptions.schemas import RankedPlayResponse, RankingResponse

MOST_PLAYS = 40


async def ranking_response(
    request: Request, services: Services, state: MatchState, recorded: BySide[Counts] | None
) -> RankingResponse:
    """List the plays of the state's dice. `recorded` is the board after the play that is already entered.

    Where the engine may not or cannot rank them they are still listed, so that the work can go on.
    """
    situation, dice, side = state.situation(), state.dice, state.turn or Side.WHITE
    plays: list[tuple[Play, float | None]]
    unranked = None
    try:
        # An illegal play may have left a position that the engine must not be given.
        situation.check()
        await advice.refuse_if_in_play(services, situation)
        services.pool.refuse_while_compiling()
        with services.limits.engine.one_for(request):
            ranked = await services.pool.for_analysis(
                lambda engine: engine.best_plays(situation, dice, MOST_PLAYS)
            )
        plays = [(each.play, max(ranked[0].equity - each.equity, 0)) for each in ranked]
    except (Refused, InvalidInput) as error:
        unranked = problem_of(error)
        legal = await asyncio.to_thread(lambda: Turn(situation.position, dice).plays())
        plays = [(play, None) for play in sorted(legal, key=str)[:MOST_PLAYS]]
    plays = plays or [(Play((), situation.position), None)]
    boards = [(play.position.mover, play.position.opponent) for play, _ in plays]
    made = (recorded[side], recorded[side.other]) if recorded else None
    return RankingResponse(
        position=await asyncio.to_thread(position_response, situation, dice, side),
        plays=[
            RankedPlayResponse(steps=step_models(play.steps), notation=str(play), loss=loss)
            for play, loss in plays
        ],
        recorded=boards.index(made) if made in boards else None,
        unranked=unranked,
    )
