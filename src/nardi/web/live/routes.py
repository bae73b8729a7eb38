"""Hints, why a step is refused, and queries from scripts."""

import asyncio
from typing import Literal

from fastapi import APIRouter, Request, Response

from nardi import query
from nardi.arena.engine import Engine
from nardi.arena.errors import ErrorCode, Refused
from nardi.rules import events
from nardi.rules.errors import IllegalAction, NardiError
from nardi.rules.notation import why_refused
from nardi.rules.state import MatchState, Phase
from nardi.rules.turn import Turn
from nardi.web.accounts.cookies import Player
from nardi.web.matches import views
from nardi.web.matches.view_schemas import Candidate, CubeEquities, Hint, Probabilities, Why, WhyQuestion
from nardi.web.problems import json_response, problem_of
from nardi.web.services import ServicesDep

router = APIRouter()

_ANSWERS: dict[type[events.Action], Literal["take", "pass", "beaver"]] = {
    events.Taken: "take",
    events.Passed: "pass",
    events.Beavered: "beaver",
}


@router.get("/matches/{match_id}/hint")
async def hint(match_id: str, sequence: int, player: Player, services: ServicesDep, request: Request) -> Hint:
    room = await services.rooms.enter(match_id, player)
    chair = room.chair(player)
    if not chair.table.terms.friendly:
        raise Refused(ErrorCode.NO_HELP)
    chair.table.expect(sequence)
    if {"play", "raise", "take"}.isdisjoint(chair.open_actions()):
        raise Refused(ErrorCode.NO_HINT)
    services.pool.refuse_while_compiling()
    state = chair.table.state
    with services.limits.engine.one_for(request):
        advice = await services.pool.for_analysis(lambda engine: _hint(engine, state, sequence))
    await room.note_aid(player)
    return advice


@router.post("/matches/{match_id}/why")
async def why(match_id: str, question: WhyQuestion, player: Player, services: ServicesDep) -> Why:
    chair = (await services.rooms.enter(match_id, player)).chair(player)
    chair.table.expect(question.sequence)
    state, steps = chair.table.state, [step.plain() for step in question.steps]
    try:
        chair.require("play")
        turn = await asyncio.to_thread(Turn, state.position(), state.dice)
        reason = why_refused(turn, steps, question.source, question.target)
    except IllegalAction as illegal:
        reason = illegal.reason
    return Why(refusal=problem_of(IllegalAction(reason)) if reason else None)


@router.post("/query")
async def ask(request: Request, services: ServicesDep) -> Response:
    """Takes and gives the objects of `nardi query`."""
    try:
        question = query.read_question(query.read_json(await request.body()))
    except NardiError as error:
        return json_response({"error": str(error)}, 400)
    with services.limits.engine.one_for(request):
        # Legal plays come from the rules, and need not wait for a compiler.
        if question.ask == "plays":
            return json_response(await asyncio.to_thread(query.answer_question, question), 200)
        await asyncio.to_thread(services.refuse_position_in_play, question.situation.position)
        return json_response(await services.pool.for_analysis(lambda _: query.answer_question(question)), 200)


def _hint(engine: Engine, state: MatchState, sequence: int) -> Hint:
    if state.phase is Phase.PLAY:
        plays = [
            Candidate(
                steps=views.steps_of(candidate.play.steps),
                notation=str(candidate.play),
                equity=candidate.equity,
                probabilities=Probabilities.model_validate(candidate.probabilities),
            )
            for candidate in engine.best_plays(state.situation(), state.dice)
        ]
        return Hint(sequence=sequence, action="play", plays=plays, cube=None)
    cube = None
    if state.phase is not Phase.BEAVERED:
        advice = engine.cube_advice(state.situation())
        cube = CubeEquities.model_validate(advice)
        if state.phase is Phase.ROLL:
            return Hint(sequence=sequence, action="raise" if advice.double else "roll", plays=[], cube=cube)
    return Hint(sequence=sequence, action=_ANSWERS[type(engine.answer_advice(state))], plays=[], cube=cube)
