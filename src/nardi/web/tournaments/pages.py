"""The tournaments' pages."""

from contextlib import suppress

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from nardi.arena.tournaments import listing, plan_checks, swiss
from nardi.arena.tournaments.systems import SYSTEMS
from nardi.rules.errors import NardiError
from nardi.web.rendering import render
from nardi.web.services import ServicesDep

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
def tournament(request: Request, tournament_id: str, services: ServicesDep) -> HTMLResponse:
    title = None
    # The page's script says what is wrong with an unknown one.
    with suppress(NardiError), services.database.reading() as connection:
        title = listing.title_of(connection, tournament_id)
    return render(request, "tournaments/tournament.html", subject=tournament_id, preview_title=title)


@router.get("/{tournament_id}/wall")
def wall(request: Request, tournament_id: str) -> HTMLResponse:
    return render(request, "tournaments/wall.html", subject=tournament_id)


@router.get("/{tournament_id}/sheets")
def sheets(request: Request, tournament_id: str) -> HTMLResponse:
    return render(request, "tournaments/sheets.html", subject=tournament_id)
