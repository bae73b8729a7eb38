"""The lobby's page, and an invitation's."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from nardi.web.rendering import render

router = APIRouter()


@router.get("/online")
def lobby(request: Request) -> HTMLResponse:
    return render(request, "matchmaking/lobby.html")


@router.get("/join/{offer_id}")
def invitation(request: Request, offer_id: str) -> HTMLResponse:
    return render(request, "matchmaking/invitation.html", subject=offer_id)
