"""The analysis board's page."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from nardi.engine.levels import DEFAULT_LEVEL, LEVELS
from nardi.web.rendering import render

router = APIRouter()


@router.get("/coach/board")
def analysis_board(request: Request) -> HTMLResponse:
    return render(request, "analysis/board.html", levels=LEVELS, usual_level=DEFAULT_LEVEL)
