"""The courses, their lessons, and the captioned game."""

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import HTMLResponse

from nardi.learn.lessons import courses, find_lesson
from nardi.web.learn.views import lesson_view, picture_view, tour_view
from nardi.web.rendering import language_of, render

router = APIRouter()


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
