"""The courses, their lessons, and the captioned game."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.responses import HTMLResponse

from nardi.arena.lessons import solved_by
from nardi.learn.lessons import courses, find_lesson
from nardi.web.accounts.cookies import PlayerDep
from nardi.web.learn.views import lesson_view, picture_view, tour_view
from nardi.web.rendering import language_of, render
from nardi.web.services import ServicesDep

router = APIRouter()


def _solved(player: PlayerDep, services: ServicesDep) -> dict[str, list[str]]:
    with services.database.reading() as connection:
        return solved_by(connection, player) if player else {}


_SolvedDep = Annotated[dict[str, list[str]], Depends(_solved)]


@router.get("/learn")
def contents(request: Request, solved: _SolvedDep) -> HTMLResponse:
    page = render(
        request, "learn/contents.html", courses=courses(), data={**picture_view(), "solved": solved}
    )
    # Or the browser's Back button would show the ticks as they were before the lesson.
    page.headers["Cache-Control"] = "no-store"
    return page


@router.get("/learn/watch")
def watch(request: Request) -> HTMLResponse:
    return render(request, "learn/watch.html", data=tour_view(language_of(request)), course=courses()[0])


@router.get("/learn/lessons/{name}")
def lesson(request: Request, name: str, solved: _SolvedDep) -> HTMLResponse:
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
        data={**lesson_view(shown, language_of(request)), "solved": solved},
    )
