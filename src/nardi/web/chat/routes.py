"""A table's chat. The lines come back over the table's socket."""

from fastapi import APIRouter

from nardi.arena.accounts import players
from nardi.arena.chat import messages as company
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.live.commits import admit
from nardi.arena.matches.live_match import Table
from nardi.arena.matches.service import read
from nardi.web.accounts.cookies import RATE_LIMITED, Player
from nardi.web.matches.view_schemas import Mute, Say
from nardi.web.services import Services, ServicesDep

router = APIRouter(dependencies=RATE_LIMITED)


@router.post("/matches/{match_id}/chat", status_code=204)
def say(match_id: str, line: Say, player: Player, services: ServicesDep) -> None:
    if not (text := players.tidy(line.text)):
        raise Refused(ErrorCode.INVALID, "there is nothing to say")
    table = _table(services, match_id, player)
    if player:
        services.limits.chat.spend(player)
    with services.database.writing() as connection:
        company.say(connection, table, player or "", line.key, text)


@router.put("/matches/{match_id}/mute", status_code=204)
def mute(match_id: str, order: Mute, player: Player, services: ServicesDep) -> None:
    """Mute my opponent, here and at later tables, or hear them again."""
    table = _table(services, match_id, player)
    with services.database.writing() as connection:
        company.mute(connection, table, player or "", on=order.on)


def _table(services: Services, match_id: str, player: str | None) -> Table:
    with services.database.reading() as connection:
        table = read(connection, match_id)
    admit(table, player)
    return table
