"""A table's socket: actions in, updates out."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import TypeAdapter, ValidationError

from nardi.arena.actions import Chair
from nardi.arena.errors import Trouble
from nardi.arena.room import Room
from nardi.rules.errors import NardiError
from nardi.web import views
from nardi.web.guests import Player
from nardi.web.limits import SOCKET_BURST, SOCKET_MESSAGES_A_SECOND, Bucket
from nardi.web.messages import actions
from nardi.web.messages.table import Update
from nardi.web.problems import invalid, problem_of
from nardi.web.services import Served

NOT_FOUND = 4404
TRY_LATER = 1013

router = APIRouter()
_ACTION: TypeAdapter[actions.Action] = TypeAdapter(actions.Action)


@router.websocket("/matches/{match_id}/socket")
async def table_socket(socket: WebSocket, match_id: str, player: Player, services: Served) -> None:
    # Accepted first, for a browser is not told why a handshake failed.
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            room = await services.rooms.enter(match_id, player)
            with room.watch() as changed:
                await _Visit(socket, room, player).run(changed)
        except NardiError as error:
            code = problem_of(error).code
            await socket.close(NOT_FOUND if code is Trouble.NOT_FOUND else TRY_LATER, code)


class _Visit:
    def __init__(self, socket: WebSocket, room: Room, player: str | None) -> None:
        self._socket = socket
        self._room = room
        self._player = player
        self._sending = asyncio.Lock()
        self._sent_sequence = 0
        self._sent_computer: tuple[bool, NardiError | None] = (False, None)
        self._gone = False

    async def run(self, changed: asyncio.Event) -> None:
        await self._send()
        # Listening is never cancelled from here, so an action that is committed is also announced.
        relay = asyncio.create_task(self._relay(changed))
        try:
            await self._listen()
        finally:
            relay.cancel()

    async def _relay(self, changed: asyncio.Event) -> None:
        while await changed.wait():
            changed.clear()
            await self._send()

    async def _listen(self) -> None:
        allowance = Bucket(SOCKET_BURST, SOCKET_MESSAGES_A_SECOND)
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            while wait := allowance.take():
                await asyncio.sleep(wait)
            try:
                await self._do(_ACTION.validate_json(message.get("text") or message.get("bytes") or ""))
            except ValidationError as error:
                await self._send(invalid(error.errors()))
            except NardiError as error:
                await self._send(error)

    async def _do(self, order: actions.Action) -> None:
        room, player, sequence, side = self._room, self._player, order.sequence, order.side
        match order:
            case actions.Roll(value=value):
                await room.act(player, sequence, lambda chair: chair.roll(value, side), value)
            case actions.Play(steps=steps):
                await room.act(player, sequence, lambda chair: chair.play([s.plain() for s in steps], side))
            case actions.Resign(win=win):
                await room.act(player, sequence, lambda chair: chair.resign(win, side))
            case actions.Plain(action="play_for_me"):
                await room.play_for(player, sequence, side)
            case actions.Plain(action=name):
                await room.act(player, sequence, lambda chair: chair.plain(name, side))

    async def _send(self, refusal: NardiError | None = None) -> None:
        """Send whatever this socket has not seen. Changes that come meanwhile share the next update."""
        async with self._sending:
            chair, failure = self._room.chair(self._player), self._room.failure
            seen = (chair.table.sequence, (chair.roll_wanted, failure))
            if self._gone or (refusal is None and seen == (self._sent_sequence, self._sent_computer)):
                return
            text = await asyncio.to_thread(_update, chair, self._sent_sequence, refusal or failure)
            self._sent_sequence, self._sent_computer = seen
            try:
                await self._socket.send_text(text)
            # Some of Uvicorn's socket protocols raise the second for a send that crosses a close.
            except (WebSocketDisconnect, RuntimeError):
                self._gone = True


def _update(chair: Chair, after: int, refusal: NardiError | None) -> str:
    return Update(
        entries=[views.entry_of(moment) for moment in chair.table.log.moments if moment.sequence > after],
        view=views.view_of(chair),
        refusal=problem_of(refusal) if refusal else None,
    ).model_dump_json()
