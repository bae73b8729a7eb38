"""What all sockets share: how they open, send and close."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import WebSocket, WebSocketDisconnect

from nardi.arena.errors import ErrorCode
from nardi.rules.errors import NardiError
from nardi.web.problems import problem_of

NOT_FOUND = 4404
TRY_LATER = 1013

# Some of Uvicorn's socket protocols raise the second for a send that crosses a close.
_GONE = (WebSocketDisconnect, RuntimeError)


@asynccontextmanager
async def accepted(socket: WebSocket) -> AsyncIterator[None]:
    """Accept a socket. A refusal inside the block closes it, with the error's code as the reason."""
    # Accepted first, for a browser is not told why a handshake failed.
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            yield
        except NardiError as error:
            await close(socket, error)


async def close(socket: WebSocket, error: NardiError) -> None:
    code = problem_of(error).code
    with suppress(*_GONE):
        await socket.close(
            NOT_FOUND if isinstance(code, ErrorCode) and code.status == 404 else TRY_LATER, code
        )


async def send(socket: WebSocket, text: str) -> bool:
    """Send a message, and return False if the other end has gone."""
    with suppress(*_GONE):
        await socket.send_text(text)
        return True
    return False
