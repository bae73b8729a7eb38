"""Links as QR codes."""

import io
from typing import Any

import segno
from fastapi import Response

from nardi.arena.errors import ErrorCode, Refused

QR_ROUTE: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"image/svg+xml": {}}}},
}
"""The options of a route that returns `qr_response`."""
_LONGEST_TEXT = 400


def qr_response(url: str | None) -> Response:
    if url is None or len(url) > _LONGEST_TEXT:
        raise Refused(ErrorCode.NOT_FOUND, "this server has no address that another device could use")
    drawn = io.BytesIO()
    segno.make_qr(url, error="m").save(drawn, kind="svg", light="white", omitsize=True, xmldecl=False)
    return Response(drawn.getvalue(), media_type="image/svg+xml")
