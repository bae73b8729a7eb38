"""Turns every error into a code that the browser can translate, with English text."""

import json
import logging
from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import Response

from nardi.arena.errors import ErrorCode, Refused
from nardi.rules.errors import FlawedInput, IllegalAction, InvalidInput, NardiError, quoted
from nardi.store.errors import StoreError
from nardi.web.schemas import Problem

_CONFLICT = 409

log = logging.getLogger(__name__)


def problem_of(error: NardiError) -> Problem:
    if isinstance(error, StoreError):
        # Its text names a path on the server.
        log.error("%s", error)
        error = Refused(ErrorCode.STORE_FAILED)
    if isinstance(error, IllegalAction):
        return Problem(code=error.reason, error=str(error))
    if isinstance(error, FlawedInput):
        return Problem(code=ErrorCode.INVALID, error=str(error), flaw=error.flaw, values=error.values)
    if isinstance(error, Refused):
        return Problem(code=error.code, error=str(error), values=error.values)
    return Problem(code=ErrorCode.INVALID, error=str(error))


def response_to(error: NardiError, status: int | None = None) -> Response:
    problem = problem_of(error)
    return json_response(
        problem.model_dump(),
        status or (problem.code.status if isinstance(problem.code, ErrorCode) else _CONFLICT),
    )


def json_response(body: Mapping[str, Any], status: int) -> Response:
    """Return JSON in ASCII, because a user's text may hold what UTF-8 cannot."""
    return Response(json.dumps(body), status, media_type="application/json")


def first_validation_error(details: Sequence[Mapping[str, Any]]) -> InvalidInput:
    """Return the first of Pydantic's errors, on one line."""
    first = details[0]
    place = ".".join(str(part) for part in first["loc"])
    return InvalidInput(f"{quoted(place, 60)}: {first['msg'][:300]}" if place else first["msg"][:300])
