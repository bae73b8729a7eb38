"""The coach's pages: reviews, puzzles, progress and the analysis board."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from nardi.engine.levels import DEFAULT_LEVEL, LEVELS
from nardi.formats.files import MATCH_FILES
from nardi.rules.presets import PRESETS
from nardi.web.rendering import render

router = APIRouter(prefix="/coach")


@router.get("")
def reviews(request: Request) -> HTMLResponse:
    return render(request, "reviews/list.html", endings=MATCH_FILES)


@router.get("/review/{review}")
def review(request: Request, review: str) -> HTMLResponse:
    return render(request, "reviews/review.html", review=review, match_id="")


@router.get("/match/{match_id}")
def review_of_match(request: Request, match_id: str) -> HTMLResponse:
    """Its script asks for the review, for a link may change nothing."""
    return render(request, "reviews/review.html", review="", match_id=match_id)


@router.get("/puzzles")
def puzzles(request: Request) -> HTMLResponse:
    return render(request, "puzzles/puzzles.html", games=PRESETS)


@router.get("/progress")
def progress(request: Request) -> HTMLResponse:
    return render(request, "reviews/progress.html")


@router.get("/board")
def analysis_board(request: Request) -> HTMLResponse:
    return render(request, "analysis/board.html", levels=LEVELS, usual_level=DEFAULT_LEVEL)
