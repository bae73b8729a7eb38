"""The table's page."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from nardi.web.rendering import render

router = APIRouter()


@router.get("/play/{match_id}")
def play(request: Request, match_id: str) -> HTMLResponse:
    return render(request, "live/play.html", match_id=match_id)
