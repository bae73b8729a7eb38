"""The tournaments' pages."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from nardi.arena.tournaments import plan_checks, swiss
from nardi.arena.tournaments.systems import SYSTEMS
from nardi.web.rendering import render

_MOST = {
    "rounds": swiss.MOST_ROUNDS,
    "losses": plan_checks.MOST_LOSSES,
    "groups": plan_checks.MOST_GROUPS,
} | {f"{system}_qualifiers": most for system, most in plan_checks.MOST_QUALIFIERS.items()}

router = APIRouter(prefix="/tournaments")


@router.get("")
def tournament_list(request: Request) -> HTMLResponse:
    return render(request, "tournaments/list.html")


@router.get("/new")
def new_tournament(request: Request) -> HTMLResponse:
    return render(request, "tournaments/new.html", systems=SYSTEMS, most=_MOST)


@router.get("/{tournament_id}")
def tournament(request: Request, tournament_id: str) -> HTMLResponse:
    return render(request, "tournaments/tournament.html", subject=tournament_id)


@router.get("/{tournament_id}/wall")
def wall(request: Request, tournament_id: str) -> HTMLResponse:
    return render(request, "tournaments/wall.html", subject=tournament_id)


@router.get("/{tournament_id}/sheets")
def sheets(request: Request, tournament_id: str) -> HTMLResponse:
    return render(request, "tournaments/sheets.html", subject=tournament_id)
