"""The next puzzle of a set, and an attempt at one."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Path, Query

from nardi.arena.puzzles import service
from nardi.web.accounts.cookies import RATE_LIMITED, PlayerDep, PlayerOrNewGuestDep
from nardi.web.analysis import advice
from nardi.web.puzzles.practice import KEY, record_solution, set_response, side_on_roll
from nardi.web.puzzles.schemas import AttemptRequest, PuzzleSetResponse, SolutionResponse
from nardi.web.services import ServicesDep

router = APIRouter(prefix="/coach/puzzles")


@router.get("/{which}")
def next_puzzle(
    which: str,
    player: PlayerDep,
    services: ServicesDep,
    review: Annotated[str | None, Query(pattern=KEY)] = None,
) -> PuzzleSetResponse:
    """Return the next puzzle. `which` is `mine`, or a game for its starter set; `review` names one review."""
    with services.database.reading() as connection:
        state = service.puzzle_set(connection, player or "", which, review)
        return set_response(state, partial(service.find_puzzle, connection, player or "", which))


@router.post("/{which}/{key}", dependencies=[*RATE_LIMITED, *advice.USES_ENGINE])
async def attempt(
    which: str,
    key: Annotated[str, Path(pattern=KEY)],
    body: AttemptRequest,
    player: PlayerOrNewGuestDep,
    services: ServicesDep,
) -> SolutionResponse:
    """Judge my answer to a puzzle, and schedule it again."""
    decision = await services.database.read(
        lambda connection: service.find_puzzle(connection, player, which, key)
    )
    made = await advice.read_choice(decision, body.made)
    await advice.refuse_if_in_play(services, decision.situation)
    verdict = await advice.judge(services, decision, made, side_on_roll(decision))
    return await record_solution(services, player, key, verdict)
