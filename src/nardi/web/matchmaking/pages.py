"""The lobby, invitations, players, the check of the dice, and tournaments."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from nardi.arena.accounts.passphrases import new_passphrase
from nardi.arena.ratings import repository as ratings
from nardi.arena.tournaments.tournament import SYSTEMS
from nardi.rules.presets import PRESETS
from nardi.web.rendering import render
from nardi.web.services import ServicesDep

router = APIRouter()


@router.get("/online")
def hall(request: Request) -> HTMLResponse:
    return render(request, "matchmaking/lobby.html")


@router.get("/online/leaders")
def leaders(request: Request, services: ServicesDep) -> HTMLResponse:
    with services.database.reading() as connection:
        busiest = ratings.busiest_game(connection)
    return render(request, "ratings/leaderboard.html", games=PRESETS, busiest=busiest)


@router.get("/online/dice")
def my_dice(request: Request) -> HTMLResponse:
    return render(request, "matches/luck.html")


@router.get("/join/{offer_id}")
def offer(request: Request, offer_id: str) -> HTMLResponse:
    return render(request, "matchmaking/invitation.html", subject=offer_id)


@router.get("/account")
def account(request: Request, services: ServicesDep) -> HTMLResponse:
    passphrase = new_passphrase() if services.transport.can_be_overheard(request) else None
    page = render(request, "accounts/account.html", passphrase=passphrase)
    page.headers["Cache-Control"] = "no-store"
    return page


@router.get("/players/{player_id}")
def profile(request: Request, player_id: str) -> HTMLResponse:
    return render(request, "ratings/profile.html", subject=player_id)


@router.get("/dice/{match_id}")
def check_dice(request: Request, match_id: str) -> HTMLResponse:
    return render(request, "matches/dice-check.html", subject=match_id)


@router.get("/tournaments")
def tournaments(request: Request) -> HTMLResponse:
    return render(request, "tournaments/list.html")


@router.get("/tournaments/new")
def new_tournament(request: Request) -> HTMLResponse:
    return render(request, "tournaments/new.html", systems=SYSTEMS)


@router.get("/tournaments/{tournament_id}")
def tournament(request: Request, tournament_id: str) -> HTMLResponse:
    return render(request, "tournaments/tournament.html", subject=tournament_id)
