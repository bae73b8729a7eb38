"""What every request passes first: the Host and Origin checks, the size limit and the security headers."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nardi.arena.errors import ErrorCode, Refused
from nardi.web.build import BUILD_HEADER, build_id
from nardi.web.limits import LARGER_BODIES, LARGEST_BODY
from nardi.web.problems import response_to
from nardi.web.transport import Transport

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Guard:
    def __init__(self, app: ASGIApp, transport: Transport) -> None:
        self._app = app
        self._transport = transport
        self._headers = _HEADERS | {BUILD_HEADER: build_id()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(self._headers)
                # Scripts import each other by plain names, so none may outlive an upgrade unchecked.
                headers.setdefault(
                    "Cache-Control", "no-store" if scope["path"].startswith("/api/") else "no-cache"
                )
            await send(message)

        try:
            if scope["type"] != "lifespan":
                self._check_source(scope)
            if scope["type"] == "http":
                receive = await _limited(receive, LARGER_BODIES.get(scope["path"], LARGEST_BODY))
        except Refused as refusal:
            if scope["type"] == "http":
                await response_to(refusal)(scope, receive, send_with_headers)
            else:
                await send({"type": "websocket.close"})
        else:
            await self._app(scope, receive, send_with_headers)

    def _check_source(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._transport.answers_to(host):
            raise Refused(
                ErrorCode.WRONG_ORIGIN,
                "this server does not answer to that name: use its address, or start it with --public-url",
            )
        # Browsers name the origin of every post and socket; a script that names none is no other site.
        origin = headers.get("origin")
        acts = scope.get("method") not in ("GET", "HEAD")
        own = (f"http://{host}", f"https://{host}", self._transport.public_url)
        if acts and origin is not None and origin.lower() not in own:
            raise Refused(ErrorCode.WRONG_ORIGIN)


async def _limited(receive: Receive, largest: int) -> Receive:
    """Read the whole body, whatever length it claims, and return a way to read it again."""
    body = bytearray()
    while True:
        message = await receive()
        body += message.get("body", b"")
        if len(body) > largest:
            raise Refused(ErrorCode.TOO_LARGE, f"a request may have at most {largest} bytes")
        if not message.get("more_body"):
            break
    unread = [{**message, "body": bytes(body)}]

    async def again() -> Message:
        return unread.pop() if unread else await receive()

    return again
