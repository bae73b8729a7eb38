"""Signing out, and changing a password."""

from fastapi import APIRouter, Request, Response

from nardi.arena.accounts import players, sessions
from nardi.arena.personal_data import lifecycle
from nardi.web.accounts.cookies import PlayerDep, SessionDep, delete_session_cookie, set_session_cookie
from nardi.web.accounts.passwords import hash_new_password, require_password
from nardi.web.accounts.schemas import PasswordChangeRequest
from nardi.web.services import ServicesDep

router = APIRouter()


@router.delete("/session", status_code=204)
def sign_out(session: SessionDep, services: ServicesDep, response: Response) -> None:
    """Sign out on this device. A guest who signs out has no way back."""
    if session:
        with services.database.writing() as connection:
            lifecycle.sign_out(connection, session.player, session.secret)
    delete_session_cookie(services, response)


@router.put("/me/password", status_code=204)
def change_password(
    body: PasswordChangeRequest,
    player: PlayerDep,
    services: ServicesDep,
    request: Request,
    response: Response,
) -> None:
    """Change my password, and sign out every other device."""
    with services.database.reading() as connection:
        player = players.require_account(connection, player).id
    require_password(services, request, player, body.old, player)
    hashed = hash_new_password(services, request, body.new)
    with services.database.writing() as connection:
        lifecycle.set_password(connection, player, hashed)
        set_session_cookie(sessions.begin(connection, player), services, request, response)
