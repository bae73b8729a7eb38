"""The tournaments' pages."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from nardi.arena.tournaments.systems import SYSTEMS
from nardi.web.rendering import render

router = APIRouter(prefix="/tournaments")


@router.get("")
def tournament_list(request: Request) -> HTMLResponse:
    return render(request, "tournaments/list.html")


@router.get("/new")
def new_tournament(request: Request) -> HTMLResponse:
    return render(request, "tournaments/new.html", systems=SYSTEMS)


@router.get("/{tournament_id}")
def tournament(request: Request, tournament_id: str) -> HTMLResponse:
    return render(request, "tournaments/tournament.html", subject=tournament_id)
