"""Saying a line, and muting an opponent."""

from typing import Annotated

from fastapi import APIRouter, Depends

from nardi.arena.accounts.names import clean_line
from nardi.arena.chat import messages
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches.live_match import LiveMatch
from nardi.arena.matches.repository import load_visible_match
from nardi.web.accounts.cookies import RATE_LIMITED, PlayerDep
from nardi.web.chat.schemas import MuteRequest, SayRequest
from nardi.web.services import ServicesDep

router = APIRouter(dependencies=RATE_LIMITED)


def _match(match_id: str, player: PlayerDep, services: ServicesDep) -> LiveMatch:
    with services.database.reading() as connection:
        return load_visible_match(connection, match_id, player)


_MatchDep = Annotated[LiveMatch, Depends(_match)]


@router.post("/matches/{match_id}/chat", status_code=204)
def say(match: _MatchDep, body: SayRequest, player: PlayerDep, services: ServicesDep) -> None:
    if not (text := clean_line(body.text)):
        raise Refused(ErrorCode.INVALID, "there is nothing to say")
    if player:
        services.limits.chat.spend(player)
    with services.database.writing() as connection:
        messages.say(connection, match, player or "", body.key, text)


@router.put("/matches/{match_id}/mute", status_code=204)
def mute(match: _MatchDep, body: MuteRequest, player: PlayerDep, services: ServicesDep) -> None:
    """Mute my opponent, here and at later tables, or hear them again."""
    with services.database.writing() as connection:
        messages.set_muted(connection, match, player or "", on=body.on)
