"""The steps that every set of puzzles takes, whether it is the coach's or made from a notebook."""

from collections.abc import Callable
from functools import partial

from nardi.arena.puzzles import service
from nardi.coach.verdicts import Decision
from nardi.rules.sides import Side
from nardi.store.database import to_datetime
from nardi.web.analysis.schemas import VerdictResponse
from nardi.web.analysis.views import position_response
from nardi.web.puzzles.schemas import PuzzleResponse, PuzzleSetResponse, SolutionResponse
from nardi.web.services import Services

KEY = r"^[0-9a-f]{16}$"


def set_response(state: service.PuzzleSet, find: Callable[[str], Decision]) -> PuzzleSetResponse:
    """Return a set's counts and its next puzzle, which `find` gives for its key."""
    due, total, later = state
    puzzle = None
    if due:
        decision = find(due[0])
        position = position_response(decision.situation, decision.dice, side_on_roll(decision), decision.ask)
        puzzle = PuzzleResponse(key=due[0], position=position)
    return PuzzleSetResponse(
        puzzle=puzzle, due=len(due), total=total, next_due=to_datetime(later) if later else None
    )


async def record_solution(
    services: Services, player: str, key: str, verdict: VerdictResponse
) -> SolutionResponse:
    """Schedule a puzzle again, by the verdict on the player's answer."""
    solved = verdict.size is None
    due = await services.database.write(
        partial(service.record_attempt, player=player, key=key, solved=solved)
    )
    return SolutionResponse(solved=solved, verdict=verdict, due=due)


def side_on_roll(decision: Decision) -> Side:
    """Return the side on roll, given that whoever solves a puzzle sits as White."""
    return Side.BLACK if decision.ask == "answer" else Side.WHITE
