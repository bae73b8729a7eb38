"""What every request passes first: the Host and Origin checks, the size limit and the security headers."""

import ipaddress
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nardi.arena.errors import Refused, Trouble
from nardi.web.limits import LARGER_BODIES, LARGEST_BODY
from nardi.web.problems import response_to

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Guard:
    """A server on `loopback` can have no other name of its own, but for that of its `public_url`."""

    def __init__(self, app: ASGIApp, *, loopback: bool, public_url: str | None) -> None:
        self._app = app
        self._loopback = loopback
        self._public_url = public_url
        self._public_host = public_url and urlsplit(public_url).netloc

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                # Scripts import each other by plain names, so none may outlive an upgrade unchecked.
                headers["Cache-Control"] = "no-store" if scope["path"].startswith("/api/") else "no-cache"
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
        if self._loopback and host != self._public_host and not names_loopback(host):
            raise Refused(Trouble.WRONG_ORIGIN, "this server answers to localhost and 127.0.0.1 only")
        # Browsers name the origin of every post and socket; a script that names none is no other site.
        origin = headers.get("origin")
        acts = scope.get("method") not in ("GET", "HEAD")
        own = (f"http://{host}", f"https://{host}", self._public_url)
        if acts and origin is not None and origin.lower() not in own:
            raise Refused(Trouble.WRONG_ORIGIN)


def names_loopback(host: str) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or name.endswith(".localhost") or ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False


async def _limited(receive: Receive, largest: int) -> Receive:
    """Reads the whole body, whatever length it claims, and gives a way to read it again."""
    body = bytearray()
    while True:
        message = await receive()
        body += message.get("body", b"")
        if len(body) > largest:
            raise Refused(Trouble.TOO_LARGE, f"a request may have at most {largest} bytes")
        if not message.get("more_body"):
            break
    unread = [{**message, "body": bytes(body)}]

    async def again() -> Message:
        return unread.pop() if unread else await receive()

    return again
