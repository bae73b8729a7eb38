"""Adds the sockets, which OpenAPI cannot list, to the API's description."""

from typing import Any

from fastapi import FastAPI
from pydantic import TypeAdapter

from nardi.web.live.actions import SocketAction
from nardi.web.live.schemas import TableUpdate

_SOCKETS = """OpenAPI cannot list sockets. There are these:

- `/api/matches/{id}/socket` takes a `SocketAction` and sends a `TableUpdate`.
- `/api/me/socket`, `/api/lobby/socket`, `/api/offers/{id}/socket` and `/api/tournaments/{id}/socket` each
  send what a GET of the path without `/socket` gives, at once and after every change. They take
  no messages.
"""


def describe_sockets(app: FastAPI) -> None:
    """Add the sockets' messages to the OpenAPI document, when that is first asked for."""
    routes_only = app.openapi
    app.description = _SOCKETS

    def whole() -> dict[str, Any]:
        document = routes_only()
        known = document["components"]["schemas"]
        kinds: dict[str, Any] = {"SocketAction": SocketAction, "TableUpdate": TableUpdate}
        for name, kind in kinds.items():
            schema = TypeAdapter(kind).json_schema(ref_template="#/components/schemas/{model}")
            for part, shape in (schema.pop("$defs") | {name: schema}).items():
                known.setdefault(part, shape)
        return document

    app.openapi = whole  # type: ignore[method-assign]
