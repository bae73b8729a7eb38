"""The account page."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from nardi.arena.accounts.passphrases import new_passphrase
from nardi.web.rendering import render
from nardi.web.services import Services, ServicesDep

router = APIRouter()


@router.get("/account")
def account(request: Request, services: ServicesDep) -> HTMLResponse:
    return render_password_page(request, services, "accounts/account.html")


def render_password_page(request: Request, services: Services, template: str, **values: Any) -> HTMLResponse:
    """Render a page that takes a new password, with a `passphrase` where one could be overheard."""
    passphrase = new_passphrase() if services.transport.can_be_overheard(request) else None
    page = render(request, template, passphrase=passphrase, **values)
    page.headers["Cache-Control"] = "no-store"
    return page
