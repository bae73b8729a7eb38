"""The puzzles' page."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from nardi.rules.presets import PRESETS
from nardi.web.rendering import render

router = APIRouter()


@router.get("/coach/puzzles")
def puzzles(request: Request) -> HTMLResponse:
    return render(request, "puzzles/puzzles.html", games=PRESETS)
