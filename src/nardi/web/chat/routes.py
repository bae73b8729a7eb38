"""Saying a line, and muting another player."""

from fastapi import APIRouter

from nardi.arena.accounts.names import clean_line
from nardi.arena.chat import messages
from nardi.arena.errors import ErrorCode, Refused
from nardi.web.accounts.cookies import RATE_LIMITED, PlayerDep, PlayerOrNewGuestDep
from nardi.web.chat.schemas import MuteRequest, SayRequest
from nardi.web.services import ServicesDep

router = APIRouter(dependencies=RATE_LIMITED)


@router.post("/matches/{match_id}/chat", status_code=204)
def say(match_id: str, body: SayRequest, player: PlayerDep, services: ServicesDep) -> None:
    if not (text := clean_line(body.text)):
        raise Refused(ErrorCode.INVALID, "there is nothing to say")
    if player:
        services.limits.chat.spend(player)
    with services.database.writing() as connection:
        messages.say(connection, match_id, player or "", body.key, text)


@router.put("/matches/{match_id}/mute", status_code=204)
def mute_opponent(match_id: str, body: MuteRequest, player: PlayerDep, services: ServicesDep) -> None:
    """Mute my opponent, here and at later tables, or hear them again."""
    with services.database.writing() as connection:
        opponent = messages.opponent_at(connection, match_id, player)
        messages.set_muted(connection, player or "", opponent, on=body.on)


@router.put("/players/{player_id}/mute", status_code=204)
def mute(player_id: str, body: MuteRequest, player: PlayerOrNewGuestDep, services: ServicesDep) -> None:
    """Mute a player's chat and challenges, or hear them again."""
    with services.database.writing() as connection:
        messages.set_muted(connection, player, player_id, on=body.on)
