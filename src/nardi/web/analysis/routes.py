"""The analysis board and the tutor."""

import asyncio
from collections.abc import AsyncIterator

from fastapi import APIRouter, Depends, Request, Response

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches import service as keeping
from nardi.arena.matches.repository import Seat
from nardi.arena.matches.terms import Terms
from nardi.arena.reviews import jobs
from nardi.arena.reviews.worker import Reviewing
from nardi.coach.review import ASKS
from nardi.coach.verdicts import Decision
from nardi.engine.levels import DEFAULT_LEVEL, level_named
from nardi.formats.svg import diagram
from nardi.rules import referee
from nardi.rules.errors import IllegalAction, Reason
from nardi.rules.notation import why_refused
from nardi.rules.sides import BySide, Side
from nardi.rules.situation import Situation
from nardi.rules.turn import Turn
from nardi.web.accounts.cookies import RATE_LIMITED, Player, PlayerOrNewGuestDep
from nardi.web.analysis import schemas as coach
from nardi.web.analysis import views
from nardi.web.limits import address_of
from nardi.web.matches import schemas as lobby
from nardi.web.matches.record_routes import Games
from nardi.web.matches.view_schemas import Why
from nardi.web.problems import problem_of
from nardi.web.services import Services, ServicesDep

router = APIRouter()


async def _engine_share(request: Request, services: ServicesDep) -> AsyncIterator[None]:
    services.pool.refuse_while_compiling()
    with services.limits.engine.one_for(request):
        yield


USES_ENGINE = [Depends(_engine_share)]


async def open_to_advice(services: Services, situation: Situation) -> None:
    await asyncio.to_thread(services.refuse_position_in_play, situation.position)


@router.post("/coach/position", dependencies=RATE_LIMITED)
def position(order: coach.PositionOrder) -> coach.Position:
    """Reads position text, an XGID or a GNU ID, and gives it in every form."""
    return views.position_of(*views.situation_in(order), Side(order.turn))


@router.get("/matches/{match_id}/position", dependencies=RATE_LIMITED)
def position_in_match(games: Games, sequence: int) -> coach.Position:
    """As it stood after that event."""
    moments = (moment for table in games for moment in table.log.moments)
    if (state := next((each.state for each in moments if each.sequence == sequence), None)) is None:
        raise Refused(ErrorCode.STALE)
    return views.position_of(state.situation(), state.dice, state.turn or Side.WHITE)


@router.post("/coach/diagram", response_class=Response, dependencies=RATE_LIMITED)
def picture(order: coach.PositionOrder) -> Response:
    situation, dice = views.situation_in(order)
    return Response(diagram(situation.position, dice, mover=Side(order.turn)), media_type="image/svg+xml")


@router.post("/coach/why", dependencies=RATE_LIMITED)
def why_not(order: coach.WhyOrder) -> Why:
    situation, dice = views.situation_in(order)
    steps = [step.plain() for step in order.steps]
    reason = why_refused(Turn(situation.position, dice), steps, order.source, order.target)
    return Why(refusal=problem_of(IllegalAction(reason)) if reason else None)


@router.post("/coach/verdict", dependencies=USES_ENGINE)
async def verdict(order: coach.VerdictOrder, services: ServicesDep, reviewer: Reviewing) -> coach.Verdict:
    situation, dice = views.situation_in(order)
    if bool(dice) != (order.ask == "play"):
        raise IllegalAction(Reason.ALREADY_ROLLED if dice else Reason.ROLL_FIRST)
    decision = Decision(order.ask, situation, dice)
    made = None if order.made is None else await asyncio.to_thread(views.choice_in, decision, order.made)
    await open_to_advice(services, situation)
    question = decision, made, Side(order.turn), order.level
    if order.level == DEFAULT_LEVEL:
        return await services.pool.for_analysis(lambda _: jobs.verdict(*question))
    return await reviewer.bench.run(jobs.verdict, *question)


@router.post("/coach/rolls", dependencies=USES_ENGINE)
async def rolls(order: coach.PositionOrder, services: ServicesDep) -> list[coach.Roll]:
    """How each roll fares, with no look-ahead."""
    situation, _ = views.situation_in(order)
    await open_to_advice(services, situation)
    return await services.pool.for_analysis(lambda _: jobs.rolls(situation))


@router.post("/coach/rollout", dependencies=USES_ENGINE)
async def rollout(order: coach.RolloutOrder, services: ServicesDep, reviewer: Reviewing) -> coach.Rollout:
    situation, dice = views.situation_in(order)
    play = None
    if order.steps is not None:
        play = await asyncio.to_thread(views.choice_in, Decision("play", situation, dice), order.steps)
    await open_to_advice(services, situation)
    return await reviewer.bench.run(jobs.roll_out, situation, play, order.block)


@router.post("/coach/matches", status_code=201)
def play_on(
    order: coach.PlayOnOrder, request: Request, player: PlayerOrNewGuestDep, services: ServicesDep
) -> lobby.Created:
    """A match against the computer from this position, with me as White and on roll. Its dice are new."""
    services.limits.new_matches.spend(address_of(request))
    situation, _ = views.situation_in(order)
    level_named(order.level)
    services.refuse_position_in_play(situation.position)
    seats = BySide(Seat(player), Seat(level=order.level))
    with services.database.writing() as connection:
        return lobby.Created(
            id=keeping.open_table(connection, referee.start_from(situation), seats, Terms()).id
        )


@router.post("/matches/{match_id}/tutor", dependencies=USES_ENGINE)
async def tutor(
    match_id: str, order: coach.TutorOrder, player: Player, services: ServicesDep
) -> coach.TutorAdvice:
    """Whether what I am about to do is a blunder. It counts as help, whatever the answer."""
    room = await services.rooms.enter(match_id, player)
    chair = room.chair(player)
    if not chair.table.terms.friendly:
        raise Refused(ErrorCode.NO_HELP)
    chair.table.expect(order.sequence)
    chair.require(order.made if isinstance(order.made, str) else "play")
    state = chair.table.state
    if state.phase not in ASKS or (
        order.made == "roll" and (not state.situation().raise_can_gain or chair.roll_wanted)
    ):
        return coach.TutorAdvice(warning=None)
    decision, turn = Decision(ASKS[state.phase], state.situation(), state.dice), state.turn or Side.WHITE
    made = await asyncio.to_thread(views.choice_in, decision, order.made)
    await room.note_aid(player)
    found = await services.pool.for_analysis(lambda _: jobs.verdict(decision, made, turn, DEFAULT_LEVEL))
    return coach.TutorAdvice(warning=found if found.size == "blunder" else None)
