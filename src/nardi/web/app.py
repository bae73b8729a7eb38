"""Puts the application together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles

from nardi.arena.engine import Engine
from nardi.arena.errors import Refused, Trouble
from nardi.rules.errors import NardiError
from nardi.store.database import Database
from nardi.web import pages
from nardi.web.api import advice, lobby, records, socket
from nardi.web.guard import Guard
from nardi.web.problems import invalid, response_to
from nardi.web.services import Services

# Python takes these from the registry on Windows, where .js is often text/plain and browsers then refuse it.
_MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}


def create_app(data: Path, engine: Engine | None = None, *, loopback: bool = True) -> FastAPI:
    """The server for the games in a data folder. Raises `StoreError` where they cannot be kept there."""
    database = Database(data)
    services = Services(database, engine or Engine())

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        services.pool.start()
        yield
        services.pool.close()
        database.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.services = services
    for api in (lobby, records, advice, socket):
        app.include_router(api.router, prefix="/api")
    app.include_router(pages.router)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"), "static")
    app.exception_handler(NardiError)(_refused)
    app.exception_handler(RequestValidationError)(_malformed)
    app.exception_handler(HTTPException)(_unrouted)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Guard, loopback=loopback)
    return app


async def _refused(_: Request, error: NardiError) -> Response:
    return response_to(error)


async def _malformed(_: Request, error: RequestValidationError) -> Response:
    return response_to(invalid(error.errors()))


def _unrouted(request: Request, error: HTTPException) -> Response:
    missing = error.status_code == 404
    if missing and not request.url.path.startswith("/api/"):
        return pages.not_found(request)
    refusal = Refused(Trouble.NOT_FOUND if missing else Trouble.INVALID, error.detail)
    response = response_to(refusal, error.status_code)
    response.headers.update(error.headers or {})
    return response
