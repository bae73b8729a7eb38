"""A match's history, hints, and why a step is refused."""

import asyncio
from typing import Literal

from fastapi import APIRouter, Request, Response

from nardi.arena.engine import Engine
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches.seat_actions import SeatActions
from nardi.rules import events
from nardi.rules.errors import IllegalAction
from nardi.rules.state import MatchState, Phase
from nardi.rules.turn import Turn
from nardi.web.accounts.cookies import PlayerDep
from nardi.web.board.schemas import ProbabilitiesResponse, WhyResponse
from nardi.web.board.views import step_models, why_response
from nardi.web.live import socket
from nardi.web.live.schemas import (
    CandidateResponse,
    CubeEquitiesResponse,
    HintResponse,
    HistoryResponse,
    TableWhyRequest,
)
from nardi.web.live.views import log_entry_response, table_view
from nardi.web.matches.routes import GamesDep
from nardi.web.problems import problem_of
from nardi.web.services import ServicesDep

router = APIRouter()
router.include_router(socket.router)

_ANSWERS: dict[type[events.Action], Literal["take", "pass", "beaver"]] = {
    events.Taken: "take",
    events.Passed: "pass",
    events.Beavered: "beaver",
}


@router.get("/matches/{match_id}", response_model=HistoryResponse)
def history(games: GamesDep, player: PlayerDep) -> Response:
    """Return every event of a match, and how it stands now."""
    whole = HistoryResponse(
        entries=[log_entry_response(entry) for game in games for entry in game.log.entries],
        view=table_view(SeatActions(games[-1], player, roll_wanted=False)),
    )
    # Encoded here, in a worker thread: a long match would hold up the event loop.
    return Response(whole.model_dump_json(), media_type="application/json")


@router.get("/matches/{match_id}/hint")
async def hint(
    match_id: str, sequence: int, player: PlayerDep, services: ServicesDep, request: Request
) -> HintResponse:
    """Advise on my present decision. It counts as help."""
    runner = await services.runners.visible_to(match_id, player)
    seat = runner.actions_of(player)
    seat.match.require_help_allowed()
    seat.match.require_sequence(sequence)
    if {"play", "raise", "take"}.isdisjoint(seat.open_actions()):
        raise Refused(ErrorCode.NO_HINT)
    services.pool.refuse_while_compiling()
    state = seat.match.state
    with services.limits.engine.one_for(request):
        advice = await services.pool.for_analysis(lambda engine: _hint(engine, state, sequence))
    await runner.note_help(player)
    return advice


@router.post("/matches/{match_id}/why")
async def why_refused_at_table(
    match_id: str, body: TableWhyRequest, player: PlayerDep, services: ServicesDep
) -> WhyResponse:
    seat = (await services.runners.visible_to(match_id, player)).actions_of(player)
    seat.match.require_sequence(body.sequence)
    state = seat.match.state
    try:
        seat.require("play")
        return await asyncio.to_thread(lambda: why_response(Turn(state.position(), state.dice), body))
    except IllegalAction as illegal:
        return WhyResponse(refusal=problem_of(illegal))


def _hint(engine: Engine, state: MatchState, sequence: int) -> HintResponse:
    if state.phase is Phase.PLAY:
        plays = [
            CandidateResponse(
                steps=step_models(candidate.play.steps),
                notation=str(candidate.play),
                equity=candidate.equity,
                probabilities=ProbabilitiesResponse.model_validate(candidate.probabilities),
            )
            for candidate in engine.best_plays(state.situation(), state.dice)
        ]
        return HintResponse(sequence=sequence, action="play", plays=plays, cube=None)
    cube = None
    if state.phase is not Phase.BEAVERED:
        advice = engine.cube_advice(state.situation())
        cube = CubeEquitiesResponse.model_validate(advice)
        if state.phase is Phase.ROLL:
            return HintResponse(
                sequence=sequence, action="raise" if advice.double else "roll", plays=[], cube=cube
            )
    return HintResponse(
        sequence=sequence, action=_ANSWERS[type(engine.answer_advice(state))], plays=[], cube=cube
    )
