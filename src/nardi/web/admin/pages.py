"""The admin pages, and those that one-time links open."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from nardi.web.accounts.pages import render_password_page
from nardi.web.rendering import render
from nardi.web.services import ServicesDep

router = APIRouter()


@router.get("/admin")
def directory_page(request: Request) -> HTMLResponse:
    return render(request, "admin/players.html")


@router.get("/admin/players/{player_id}")
def player_page(request: Request, player_id: str) -> HTMLResponse:
    return render(request, "admin/player.html", subject=player_id)


@router.get("/admin/tournaments")
def tournaments_page(request: Request) -> HTMLResponse:
    return render(request, "admin/tournaments.html")


@router.get("/admin/log")
def log_page(request: Request) -> HTMLResponse:
    return render(request, "admin/log.html")


@router.get("/owner/{secret}")
def owner_link_page(request: Request, secret: str, services: ServicesDep) -> HTMLResponse:
    return render_password_page(request, services, "admin/owner-link.html", subject=secret)


@router.get("/password/{secret}")
def password_link_page(request: Request, secret: str, services: ServicesDep) -> HTMLResponse:
    return render_password_page(request, services, "admin/password-link.html", subject=secret)
