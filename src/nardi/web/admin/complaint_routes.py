"""A player reports another to the organisers."""

from fastapi import APIRouter

from nardi.arena.admin.complaints import complain
from nardi.web.accounts.cookies import RATE_LIMITED, PlayerDep
from nardi.web.admin.schemas import ComplaintRequest
from nardi.web.services import ServicesDep

router = APIRouter()


@router.put("/players/{player_id}/complaint", dependencies=RATE_LIMITED, status_code=204)
def report_player(player_id: str, body: ComplaintRequest, me: PlayerDep, services: ServicesDep) -> None:
    """Report a player, in place of my last report of them. Organisers can then read their chat with me."""
    with services.database.writing() as connection:
        complain(connection, me, player_id, body.reason)
