"""The next puzzle of a set, and an attempt at one."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Path, Query

from nardi.arena.puzzles import service
from nardi.coach.verdicts import Decision
from nardi.rules.sides import Side
from nardi.store.database import to_datetime
from nardi.web.accounts.cookies import RATE_LIMITED, PlayerDep, PlayerOrNewGuestDep
from nardi.web.analysis import advice
from nardi.web.analysis.views import position_response
from nardi.web.puzzles.schemas import AttemptRequest, PuzzleResponse, PuzzleSetResponse, SolutionResponse
from nardi.web.services import ServicesDep

router = APIRouter(prefix="/coach/puzzles")

_KEY = r"^[0-9a-f]{16}$"


@router.get("/{which}")
def next_puzzle(
    which: str,
    player: PlayerDep,
    services: ServicesDep,
    review: Annotated[str | None, Query(pattern=_KEY)] = None,
) -> PuzzleSetResponse:
    """Return the next puzzle. `which` is `mine`, or a game for its starter set; `review` names one review."""
    puzzle = None
    with services.database.reading() as connection:
        due, total, later = service.puzzle_set(connection, player or "", which, review)
        if due:
            decision = service.find_puzzle(connection, player or "", which, due[0])
            position = position_response(
                decision.situation, decision.dice, _side_on_roll(decision), decision.ask
            )
            puzzle = PuzzleResponse(key=due[0], position=position)
    return PuzzleSetResponse(
        puzzle=puzzle, due=len(due), total=total, next_due=to_datetime(later) if later else None
    )


@router.post("/{which}/{key}", dependencies=[*RATE_LIMITED, *advice.USES_ENGINE])
async def attempt(
    which: str,
    key: Annotated[str, Path(pattern=_KEY)],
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
    verdict = await advice.judge(services, decision, made, _side_on_roll(decision))
    solved = verdict.size is None
    due = await services.database.write(
        partial(service.record_attempt, player=player, key=key, solved=solved)
    )
    return SolutionResponse(solved=solved, verdict=verdict, due=due)


def _side_on_roll(decision: Decision) -> Side:
    """Return the side on roll, given that whoever solves a puzzle sits as White."""
    return Side.BLACK if decision.ask == "answer" else Side.WHITE
