"""A player's page."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from nardi.web.rendering import render

router = APIRouter()


@router.get("/players/{player_id}")
def profile(request: Request, player_id: str) -> HTMLResponse:
    return render(request, "profiles/profile.html", subject=player_id)
