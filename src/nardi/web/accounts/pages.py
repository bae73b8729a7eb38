"""The account page."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from nardi.arena.accounts.passphrases import new_passphrase
from nardi.web.rendering import render
from nardi.web.services import ServicesDep

router = APIRouter()


@router.get("/account")
def account(request: Request, services: ServicesDep) -> HTMLResponse:
    passphrase = new_passphrase() if services.transport.can_be_overheard(request) else None
    page = render(request, "accounts/account.html", passphrase=passphrase)
    page.headers["Cache-Control"] = "no-store"
    return page
