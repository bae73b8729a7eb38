"""A season's page. The list of seasons is on the page that lists the tournaments."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from nardi.web.rendering import render

router = APIRouter(prefix="/seasons")


@router.get("/{season_id}")
def season(request: Request, season_id: str) -> HTMLResponse:
    return render(request, "seasons/season.html", subject=season_id)
