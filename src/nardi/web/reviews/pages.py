"""The pages of reviews and of progress."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from nardi.formats.files import MATCH_FILES
from nardi.web.rendering import render

router = APIRouter(prefix="/coach")


@router.get("")
def review_list(request: Request) -> HTMLResponse:
    return render(request, "reviews/list.html", endings=MATCH_FILES)


@router.get("/review/{review}")
def review(request: Request, review: str) -> HTMLResponse:
    return render(request, "reviews/review.html", review=review, match_id="")


@router.get("/match/{match_id}")
def review_of_match(request: Request, match_id: str) -> HTMLResponse:
    """Render a page whose script asks for the review, because following a link must change nothing."""
    return render(request, "reviews/review.html", review="", match_id=match_id)


@router.get("/progress")
def progress(request: Request) -> HTMLResponse:
    return render(request, "reviews/progress.html")
