"""Puts the application together."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles

from nardi import __version__
from nardi.arena.engine import Engine
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.live.background_tasks import Keeper
from nardi.arena.reviews.worker import Reviewer
from nardi.rules.errors import NardiError
from nardi.store.database import Database
from nardi.web import pages
from nardi.web.analysis import routes as analysis
from nardi.web.chat import routes as talk
from nardi.web.guard import Guard
from nardi.web.live import routes as advice
from nardi.web.live import socket
from nardi.web.matches import record_routes as records
from nardi.web.matches import routes as lobby
from nardi.web.matchmaking import routes as offers
from nardi.web.personal_data import routes as accounts
from nardi.web.problems import invalid, response_to
from nardi.web.profiles import routes as profiles
from nardi.web.puzzles import routes as training
from nardi.web.reviews import routes as reviews
from nardi.web.schemas import Problem
from nardi.web.services import Services
from nardi.web.site import routes as site
from nardi.web.tournaments import routes as tournaments
from nardi.web.transport import Transport

# Python takes these from the registry on Windows, where .js is often text/plain and browsers then refuse it.
_MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}


def create_app(
    place: Path | str,
    engine: Engine | None = None,
    *,
    loopback: bool = True,
    public_url: str | None = None,
    network_url: str | None = None,
    bound_name: str = "",
) -> FastAPI:
    """The server for a data folder, or for a PostgreSQL address. Raises `StoreError` where that is unusable.

    Invitations name `public_url`; without one, the address in use, or `network_url` where that is loopback.
    """
    database = Database(place)
    transport = Transport(loopback, public_url, bound_name)
    services = Services(database, engine or Engine(), transport, network_url)
    reviewer = Reviewer(database, services.pool)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        services.pool.start()
        database.hear_other_processes()
        keeper = asyncio.create_task(Keeper(services.rooms).run())
        reviewer.start()
        yield
        reviewer.close()
        keeper.cancel()
        services.pool.close()
        database.close()

    app = FastAPI(
        title="nardi",
        version=__version__,
        lifespan=lifespan,
        openapi_url="/api/openapi.json",
        # Their pages load scripts from another host.
        docs_url=None,
        redoc_url=None,
    )
    app.state.services, app.state.reviewer = services, reviewer
    playing = lobby, records, advice, socket, talk, offers, accounts, profiles, tournaments, site
    for api in (*playing, reviews, analysis, training):
        name = api.__name__.split(".")[2]
        app.include_router(api.router, prefix="/api", tags=[name], responses={"4XX": {"model": Problem}})
    site.describe_sockets(app)
    app.include_router(pages.router)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"), "static")
    app.exception_handler(NardiError)(_refused)
    app.exception_handler(RequestValidationError)(_malformed)
    app.exception_handler(HTTPException)(_unrouted)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Guard, transport=transport)
    return app


async def _refused(_: Request, error: NardiError) -> Response:
    return response_to(error)


async def _malformed(_: Request, error: RequestValidationError) -> Response:
    return response_to(invalid(error.errors()))


def _unrouted(request: Request, error: HTTPException) -> Response:
    missing = error.status_code == 404
    if missing and not request.url.path.startswith("/api/"):
        return pages.not_found(request)
    refusal = Refused(ErrorCode.NOT_FOUND if missing else ErrorCode.INVALID, error.detail)
    response = response_to(refusal, error.status_code)
    response.headers.update(error.headers or {})
    return response
