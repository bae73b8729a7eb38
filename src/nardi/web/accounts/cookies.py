"""The session cookie, and the dependencies that tell a route who is asking."""

import re
from typing import Annotated

from fastapi import Depends, Request, Response
from starlette.requests import HTTPConnection

from nardi.arena.accounts import sessions
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.personal_data.lifecycle import create_guest
from nardi.web.limits import address_of
from nardi.web.services import Services, ServicesDep

COOKIE = "nardi_guest"
"""How the name of every session cookie starts. The site's id follows, since ports share their cookies."""
PLAYER_HEADER = "Nardi-Player"
"""Where a request may give the id of the player for whom it means to act."""
_SECRET = re.compile(r"[0-9a-f]{64}")
_MOST_COOKIES = 50


def set_session_cookie(secret: str, services: Services, request: Request, response: Response) -> None:
    # A route that starts a session replaces the cookie that its dependency has just renewed.
    del response.headers["set-cookie"]
    response.set_cookie(
        _cookie_name(services),
        secret,
        sessions.GUEST_IDLE_MS // 1000,
        httponly=True,
        samesite="lax",
        secure=services.transport.is_https(request),
    )


def delete_session_cookie(services: Services, response: Response) -> None:
    response.delete_cookie(_cookie_name(services))


def _cookie_name(services: Services) -> str:
    return f"{COOKIE}_{services.site_id}"


def _current_session(connection: HTTPConnection, services: ServicesDep) -> sessions.Session | None:
    """Return the session of this site's cookie, or else of any other session cookie that the site knows.

    A restored site has a new id, and its players still have cookies under the old one.
    """
    names = [name for name in connection.cookies if name.startswith(COOKIE)]
    names.sort(key=lambda name: name != _cookie_name(services))
    secrets = [
        secret for name in names[:_MOST_COOKIES] if _SECRET.fullmatch(secret := connection.cookies[name])
    ]
    if not secrets:
        return None
    with services.database.reading() as reading:
        return sessions.find(reading, secrets)


SessionDep = Annotated[sessions.Session | None, Depends(_current_session)]


def known_player(connection: HTTPConnection, services: ServicesDep) -> str | None:
    """Return the player who is asking. Reads the database, so call it off the event loop."""
    session = _current_session(connection, services)
    return session.player if session else None


async def _expected_session(connection: HTTPConnection, session: SessionDep) -> sessions.Session | None:
    """Return the session, or refuse a page that still shows a player whom this browser no longer is."""
    shown = connection.headers.get(PLAYER_HEADER)
    if shown and (session is None or session.player != shown):
        raise Refused(ErrorCode.SESSION_ENDED, "this browser is no longer signed in as that player")
    return session


_ExpectedSessionDep = Annotated[sessions.Session | None, Depends(_expected_session)]


async def _player(session: _ExpectedSessionDep) -> str | None:
    return session.player if session else None


PlayerDep = Annotated[str | None, Depends(_player)]
"""The id of the player who is asking, or None for one who is not even a guest."""


def _returning_player(
    request: Request, response: Response, session: _ExpectedSessionDep, services: ServicesDep
) -> str | None:
    if session is None:
        return None
    if session.renewal_due:
        with services.database.writing() as connection:
            sessions.renew(connection, session)
    # Not at every request: a slow reply could put an old secret back over one from signing in.
    if session.renewal_due or request.cookies.get(_cookie_name(services)) != session.secret:
        set_session_cookie(session.secret, services, request, response)
    return session.player


ReturningPlayerDep = Annotated[str | None, Depends(_returning_player)]
"""As `PlayerDep`, and renews the session and its cookie once a day."""


def _player_or_new_guest(
    request: Request, response: Response, player: ReturningPlayerDep, services: ServicesDep
) -> str:
    if player is None:
        services.limits.new_guests.spend(address_of(request))
        with services.database.writing() as connection:
            player = create_guest(connection)
            secret = sessions.begin(connection, player)
        set_session_cookie(secret, services, request, response)
    return player


PlayerOrNewGuestDep = Annotated[str, Depends(_player_or_new_guest)]
"""As `ReturningPlayerDep`, and one who was not known becomes a guest."""


async def _rate_limited(request: Request, player: PlayerDep, services: ServicesDep) -> None:
    services.limits.changes.spend(player or address_of(request))


RATE_LIMITED = [Depends(_rate_limited)]
"""The dependencies of a route that changes something and has no limit of its own."""
