"""A table's socket: actions in, updates out."""

import asyncio
from functools import partial

from fastapi import APIRouter, WebSocket
from pydantic import TypeAdapter, ValidationError

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.live.runner import Room
from nardi.arena.matches.seat_actions import SeatActions
from nardi.arena.tournaments.progression import player_arrived
from nardi.rules.errors import NardiError
from nardi.rules.sides import BySide, Side
from nardi.web import sockets
from nardi.web.accounts.cookies import Player, known_player
from nardi.web.limits import SOCKET_BURST, SOCKET_MESSAGES_A_SECOND, TokenBucket
from nardi.web.live import schemas as actions
from nardi.web.matches import views
from nardi.web.matches.view_schemas import ChatLine, Clock, Company, Update
from nardi.web.problems import invalid, problem_of
from nardi.web.schemas import moment
from nardi.web.services import Services, ServicesDep

router = APIRouter()
_ACTION: TypeAdapter[actions.Action] = TypeAdapter(actions.Action)


@router.websocket("/matches/{match_id}/socket")
async def table_socket(socket: WebSocket, match_id: str, player: Player, services: ServicesDep) -> None:
    async with sockets.opened(socket):
        with services.limits.sockets.one_for(socket):
            room = await services.rooms.enter(match_id, player)
            player = player if room.table.sides_of(player) else None
            if player and room.table.terms.tournament and not room.table.state.have_moved:
                await services.database.write(partial(player_arrived, table=room.table, player=player))
            with room.watch(player) as changed:
                await _Visit(socket, services, room, player).run(changed)


class _Visit:
    """A spectator's has no player."""

    def __init__(self, socket: WebSocket, services: Services, room: Room, player: str | None) -> None:
        self._socket = socket
        self._services = services
        self._room = room
        self._player = player
        self._sending = asyncio.Lock()
        self._sent: object = None
        self._sent_sequence = 0
        self._sent_chat: object = None
        self._checked_chatter = room.company.chatter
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
        try:
            while await changed.wait():
                changed.clear()
                await self._check_session()
                await self._send()
        except NardiError as error:
            self._gone, self._player = True, None
            await sockets.close(self._socket, error)

    async def _check_session(self) -> None:
        """Signing out stirs the player's tables, so there is nothing to check until one is stirred."""
        if self._player and self._checked_chatter != self._room.company.chatter:
            self._checked_chatter = self._room.company.chatter
            if await asyncio.to_thread(known_player, self._socket, self._services) != self._player:
                # The tab connects again, with the cookie that its browser has now.
                raise Refused(ErrorCode.SESSION_ENDED)

    async def _listen(self) -> None:
        allowance = TokenBucket(SOCKET_BURST, SOCKET_MESSAGES_A_SECOND)
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            if wait := allowance.take():
                await self._send(Refused(ErrorCode.TOO_FAST))
                # Refusals cost as much as answers, so they are paced too.
                await asyncio.sleep(wait)
                continue
            try:
                order = _ACTION.validate_json(message.get("text") or message.get("bytes") or "")
                await (self._send(again=True) if isinstance(order, actions.Look) else self._do(order))
            except ValidationError as error:
                await self._send(invalid(error.errors()))
            except NardiError as error:
                await self._send(error)
            # Messages that have arrived already are read without a pause, and other tables would wait.
            await asyncio.sleep(0)

    async def _do(self, order: actions.Deed) -> None:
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

    async def _send(self, refusal: NardiError | None = None, *, again: bool = False) -> None:
        """Send whatever this socket has not seen. Changes that come meanwhile share the next update."""
        async with self._sending:
            room = self._room
            chair, company = room.chair(self._player), self._company()
            table = chair.table
            chat = (room.company.lines, company and company.muted)
            seen = (table.revision, table.seats, chair.roll_wanted, room.failure, company, chat)
            if self._gone or (seen == self._sent and not (refusal or again)):
                return
            refusal = refusal or room.failure
            clock = table.live.clock if table.deadline else None
            update = Update(
                entries=[views.entry_of(m) for m in table.log.moments if m.sequence > self._sent_sequence],
                refusal=problem_of(refusal) if refusal else None,
                company=company,
                chat=self._chat(chair) if chat != self._sent_chat else None,
                view=await views.view_without_delay(chair),
                clock=Clock(**clock.reading(self._services.time.now())._asdict()) if clock else None,
            )
            self._sent, self._sent_sequence, self._sent_chat = seen, table.sequence, chat
            self._gone |= not await sockets.send(self._socket, update.model_dump_json())

    def _company(self) -> Company | None:
        room, table = self._room, self._room.table
        if not (table.terms.online or table.terms.listed):
            return None
        return Company(
            connected=BySide(*(bool(table.seats[side].level or room.count(side.value)) for side in Side)),
            spectators=room.count("spectators"),
            muted=self._player in room.company.muting,
        )

    def _chat(self, chair: SeatActions) -> list[ChatLine]:
        present = self._room.company
        return [
            ChatLine(number=line.number, side=line.side, text=line.text, at=moment(line.at_ms))
            for line in present.lines
            if line.side in chair.sides or self._player not in present.muting
        ]
