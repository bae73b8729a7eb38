"""Why a step in a lesson is refused, and which exercises I have solved."""

from fastapi import APIRouter, HTTPException

from nardi.arena.lessons import add_solved
from nardi.learn.lessons import MoveExercise, find_lesson
from nardi.web.accounts.cookies import RATE_LIMITED, PlayerOrNewGuestDep
from nardi.web.board.schemas import WhyRequest, WhyResponse
from nardi.web.board.views import why_response
from nardi.web.learn.schemas import SolvedExercisesRequest
from nardi.web.services import ServicesDep

router = APIRouter()


@router.post("/lessons/{name}/{exercise}/why")
def why_refused_in_lesson(name: str, exercise: str, body: WhyRequest) -> WhyResponse:
    found = find_lesson(name)
    asked = next((each for each in found[1].exercises if each.name == exercise), None) if found else None
    if not isinstance(asked, MoveExercise):
        raise HTTPException(404, "no lesson has such a play to make")
    return why_response(asked.roll(), body)


@router.post("/me/lessons", status_code=204, dependencies=RATE_LIMITED)
def add_solved_exercises(
    body: SolvedExercisesRequest, player: PlayerOrNewGuestDep, services: ServicesDep
) -> None:
    """Add to the exercises that I have solved."""
    known = {
        name: {exercise.name for exercise in found[1].exercises}.intersection(exercises)
        for name, exercises in body.solved.items()
        if (found := find_lesson(name))
    }
    with services.database.writing() as connection:
        add_solved(connection, player, known)
