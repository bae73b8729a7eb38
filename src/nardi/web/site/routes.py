"""The site as a whole: its health, and its description."""

from typing import Any, Literal

from fastapi import APIRouter, FastAPI
from pydantic import TypeAdapter
from sqlalchemy import select

from nardi import __version__
from nardi.arena.engine_pool import Status
from nardi.store.schema import heartbeat
from nardi.web.live.schemas import Action
from nardi.web.matches.view_schemas import Update
from nardi.web.schemas import Reply
from nardi.web.services import ServicesDep

router = APIRouter()

_SOCKETS = """OpenAPI cannot list sockets. There are these:

- `/api/matches/{id}/socket` takes an `Action` and sends an `Update`.
- `/api/me/socket`, `/api/lobby/socket`, `/api/offers/{id}/socket` and `/api/tournaments/{id}/socket` each
  send what a GET of the path without `/socket` gives, at once and after every change. They take
  no messages.
"""


class Health(Reply):
    status: Literal["ok"]
    version: str
    engine: Status


@router.get("/health")
def health(services: ServicesDep) -> Health:
    """503 where the database does not answer."""
    with services.database.reading() as connection:
        connection.execute(select(heartbeat)).one()
    return Health(status="ok", version=__version__, engine=services.pool.status)


def describe_sockets(app: FastAPI) -> None:
    """Adds the sockets' messages to the OpenAPI document, when that is first asked for."""
    routes_only = app.openapi
    app.description = _SOCKETS

    def whole() -> dict[str, Any]:
        document = routes_only()
        known = document["components"]["schemas"]
        kinds: dict[str, Any] = {"Action": Action, "Update": Update}
        for name, kind in kinds.items():
            schema = TypeAdapter(kind).json_schema(ref_template="#/components/schemas/{model}")
            for part, shape in (schema.pop("$defs") | {name: schema}).items():
                known.setdefault(part, shape)
        return document

    app.openapi = whole  # type: ignore[method-assign]
