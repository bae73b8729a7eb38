"""Why a step in a lesson is refused."""

from fastapi import APIRouter, HTTPException

from nardi.learn.lessons import MoveExercise, find_lesson
from nardi.web.board.schemas import WhyRequest, WhyResponse
from nardi.web.board.views import why_response

router = APIRouter()


@router.post("/lessons/{name}/{exercise}/why")
def why_refused_in_lesson(name: str, exercise: str, body: WhyRequest) -> WhyResponse:
    found = find_lesson(name)
    asked = next((each for each in found[1].exercises if each.name == exercise), None) if found else None
    if not isinstance(asked, MoveExercise):
        raise HTTPException(404, "no lesson has such a play to make")
    return why_response(asked.roll(), body)
