"""Who is asking: a player, guest or account, known by a secret in a cookie."""

import re
from typing import Annotated

from fastapi import Depends, Request, Response
from starlette.requests import HTTPConnection

from nardi.arena import players
from nardi.web.limits import address_of
from nardi.web.services import Served

COOKIE = "nardi_guest"
_SECRET = re.compile(r"[0-9a-f]{64}")
# The longest that browsers keep a cookie. Each new match starts it afresh.
_LIFETIME_SECONDS = 400 * 24 * 3600


def secret_of(connection: HTTPConnection) -> str | None:
    secret = connection.cookies.get(COOKIE, "")
    return secret if _SECRET.fullmatch(secret) else None


def hand_over(secret: str, request: Request, response: Response) -> None:
    response.set_cookie(
        COOKIE, secret, _LIFETIME_SECONDS, httponly=True, samesite="lax", secure=request.url.is_secure
    )


def known_player(connection: HTTPConnection, services: Served) -> str | None:
    """Blocks."""
    if not (secret := secret_of(connection)):
        return None
    with services.database.reading() as reading:
        return players.signed_in(reading, secret)


Player = Annotated[str | None, Depends(known_player)]


def _welcomed_player(request: Request, response: Response, player: Player, services: Served) -> str:
    secret = secret_of(request)
    if player is None or secret is None:
        services.limits.new_guests.spend(address_of(request))
        with services.database.writing() as connection:
            player = players.signed_in(connection, secret) if secret else None
            if player is None or secret is None:
                player = players.welcome(connection)
                # Ports share cookies, so a secret from another nardi server on this host is kept.
                secret = players.begin_session(connection, player, secret)
    hand_over(secret, request, response)
    return player


WelcomedPlayer = Annotated[str, Depends(_welcomed_player)]
"""One who was not known becomes a guest."""


async def _paced(request: Request, player: Player, services: Served) -> None:
    services.limits.changes.spend(player or address_of(request))


PACED = [Depends(_paced)]
"""The dependencies of a route that changes something and has no limit of its own."""
