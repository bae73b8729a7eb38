"""Who I am, registering and signing in, and the export and deletion of my data."""

import asyncio
from functools import partial

from fastapi import APIRouter, Request, Response, WebSocket
from fastapi.responses import StreamingResponse

from nardi.arena.accounts import players, sessions
from nardi.arena.accounts.names import account_key
from nardi.arena.accounts.sanctions import refuse_if_banned
from nardi.arena.admin.settings import require_sign_up
from nardi.arena.coins.purses import top_up, top_up_due
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.personal_data import lifecycle
from nardi.arena.personal_data.erasure import begin_erasure
from nardi.arena.personal_data.export import export_player
from nardi.arena.personal_data.merge import merge_guest, merge_history
from nardi.arena.personal_data.overview import overview_of
from nardi.web import sockets
from nardi.web.accounts.cookies import (
    RATE_LIMITED,
    PlayerDep,
    PlayerOrNewGuestDep,
    ReturningPlayerDep,
    SessionDep,
    delete_session_cookie,
    set_session_cookie,
)
from nardi.web.accounts.passwords import hash_new_password, require_password
from nardi.web.accounts.schemas import CredentialsRequest, NameRequest
from nardi.web.limits import address_of
from nardi.web.personal_data.schemas import DeletionRequest, SessionResponse
from nardi.web.personal_data.views import me_response
from nardi.web.services import Services, ServicesDep

router = APIRouter()


@router.get("/me")
def me(player: ReturningPlayerDep, services: ServicesDep) -> SessionResponse:
    """Return who I am, and pay my daily top-up if it is due. This makes no guest."""
    if player is None:
        return SessionResponse(me=None)
    with services.database.reading() as connection:
        due = top_up_due(connection, player)
    if due:
        with services.database.writing() as connection:
            top_up(connection, player)
    return _load_session(services, player)


@router.websocket("/me/socket")
async def my_socket(
    socket: WebSocket, session: SessionDep, services: ServicesDep, at: str | None = None
) -> None:
    """Follow who I am. A table's page names its match as `at`, which is then left out of `turns`."""
    async with sockets.accepted(socket):
        if session is None:
            raise Refused(ErrorCode.NO_PLAYER)

        def load() -> SessionResponse:
            with services.database.reading() as connection:
                if sessions.find(connection, [session.secret]) is None:
                    raise Refused(ErrorCode.SESSION_ENDED)
            return _load_session(services, session.player, at)

        await services.feeds.serve(
            socket, f"player:{session.player}", load, session.secret, ignored=at or None
        )


@router.put("/me/name", dependencies=RATE_LIMITED)
def rename(body: NameRequest, player: PlayerOrNewGuestDep, services: ServicesDep) -> SessionResponse:
    """Change my name. An account then signs in by the new one."""
    with services.database.writing() as connection:
        lifecycle.rename(connection, player, body.name)
    return _load_session(services, player)


@router.post("/me/account", status_code=201)
def register(
    body: CredentialsRequest,
    player: PlayerOrNewGuestDep,
    services: ServicesDep,
    request: Request,
    response: Response,
) -> SessionResponse:
    """Turn me from a guest into an account, with the same id and all that I had."""
    services.limits.passwords.spend(address_of(request))
    hashed = hash_new_password(services, request, body.password)
    with services.database.writing() as connection:
        require_sign_up(connection, player)
        lifecycle.register(connection, player, body.name, hashed)
        set_session_cookie(sessions.begin(connection, player), services, request, response)
    return _load_session(services, player)


@router.post("/session")
def sign_in(
    body: CredentialsRequest, before: SessionDep, services: ServicesDep, request: Request, response: Response
) -> SessionResponse:
    """Sign in. A guest's matches, winnings, offers, tournament entries and reviews go to the account."""
    with services.database.reading() as connection:
        player = players.account_named(connection, body.name)
    checked = require_password(services, request, player, body.password, account_key(body.name))
    with services.database.reading() as connection:
        refuse_if_banned(connection, player)
        guest = before.player if before and not players.find(connection, before.player).account else None
        allowed = players.password_hash_of(connection, player) == checked
    if player and guest and allowed:
        merge_history(services.database, guest, player)
    with services.database.writing() as connection:
        # The password may have been changed while it was being checked.
        if player is None or players.password_hash_of(connection, player) != checked:
            raise Refused(ErrorCode.WRONG_PASSWORD)
        if before and players.find(connection, before.player).account:
            lifecycle.sign_out(connection, before.player, before.secret)
        elif before:
            merge_guest(connection, before.player, player)
        set_session_cookie(sessions.begin(connection, player), services, request, response)
    return _load_session(services, player)


@router.get("/me/export")
def export(player: PlayerDep, services: ServicesDep) -> Response:
    """Download all my data as one JSON file, with each match as a native record."""
    if player is None:
        raise Refused(ErrorCode.NO_PLAYER)
    services.limits.exports.spend(player)
    headers = {"Content-Disposition": 'attachment; filename="nardi-player.json"'}
    return StreamingResponse(export_player(services.database, player), 200, headers, "application/json")


@router.post("/me/deletion", status_code=204)
async def delete_me(
    body: DeletionRequest, player: PlayerDep, services: ServicesDep, request: Request, response: Response
) -> None:
    """Delete all my data. This cannot be undone, and my matches in play are lost."""
    if player is None:
        raise Refused(ErrorCode.NO_PLAYER)
    if (await services.database.read(partial(players.find, player=player))).account:
        await asyncio.to_thread(require_password, services, request, player, body.password, player)
    await asyncio.to_thread(begin_erasure, services.database, player)
    await services.cleaner.erase(player)
    delete_session_cookie(services, response)


def _load_session(services: Services, player: str, at: str | None = None) -> SessionResponse:
    with services.database.reading() as connection:
        return SessionResponse(me=me_response(overview_of(connection, player), at))
