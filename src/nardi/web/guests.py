"""Who is asking: a guest, known by a secret in a cookie. The database has only the secret's hash."""

import hashlib
import re
import secrets
from typing import Annotated

from fastapi import Depends, Request, Response
from starlette.requests import HTTPConnection

COOKIE = "nardi_guest"
_SECRET = re.compile(r"[0-9a-f]{64}")
# The longest that browsers keep a cookie. Each new match starts it afresh.
_LIFETIME_SECONDS = 400 * 24 * 3600


def _secret(connection: HTTPConnection) -> str | None:
    secret = connection.cookies.get(COOKIE, "")
    return secret if _SECRET.fullmatch(secret) else None


def _player(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


async def _known_player(connection: HTTPConnection) -> str | None:
    secret = _secret(connection)
    return secret and _player(secret)


async def _welcomed_player(request: Request, response: Response) -> str:
    # Ports share cookies, so a secret from another nardi server on this host is kept, not replaced.
    secret = _secret(request) or secrets.token_hex(32)
    response.set_cookie(
        COOKIE, secret, _LIFETIME_SECONDS, httponly=True, samesite="lax", secure=request.url.scheme == "https"
    )
    return _player(secret)


Player = Annotated[str | None, Depends(_known_player)]
WelcomedPlayer = Annotated[str, Depends(_welcomed_player)]
