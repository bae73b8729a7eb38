"""The courses, their lessons, and the game that plays itself. None needs an account or the database."""

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import HTMLResponse
from pydantic import Field

from nardi.learn.lessons import MoveExercise, courses, find_lesson
from nardi.rules.errors import IllegalAction
from nardi.rules.notation import why_refused
from nardi.rules.ruleset import START
from nardi.web.learn.views import lesson_view, picture_view, tour_view
from nardi.web.matches.view_schemas import Why
from nardi.web.problems import problem_of
from nardi.web.rendering import language_of, render
from nardi.web.schemas import Order, Step

router = APIRouter()


class Attempt(Order):
    """Why, after these steps, may a checker not go from `source` to `target`, or (null) anywhere?"""

    steps: list[Step] = Field(max_length=4)
    source: int = Field(ge=0, le=START)
    target: int | None = Field(ge=0, le=START)


@router.get("/learn")
def contents(request: Request) -> HTMLResponse:
    return render(request, "learn/contents.html", courses=courses(), data=picture_view())


@router.get("/learn/watch")
def watch(request: Request) -> HTMLResponse:
    return render(request, "learn/watch.html", data=tour_view(language_of(request)), course=courses()[0])


@router.get("/learn/lessons/{name}")
def lesson(request: Request, name: str) -> HTMLResponse:
    if not (found := find_lesson(name)):
        raise HTTPException(404)
    course, shown = found
    lessons = [each for course in courses() for each in course.lessons]
    return render(
        request,
        "learn/lesson.html",
        course=course,
        lesson=shown,
        following=next(iter(lessons[lessons.index(shown) + 1 :]), None),
        data=lesson_view(shown, language_of(request)),
    )


@router.post("/api/lessons/{name}/{exercise}/why")
def why(name: str, exercise: str, attempt: Attempt) -> Why:
    found = find_lesson(name)
    asked = next((each for each in found[1].exercises if each.name == exercise), None) if found else None
    if not isinstance(asked, MoveExercise):
        raise HTTPException(404, "no lesson has such a play to make")
    reason = why_refused(
        asked.roll(), [step.plain() for step in attempt.steps], attempt.source, attempt.target
    )
    return Why(refusal=problem_of(IllegalAction(reason)) if reason else None)
