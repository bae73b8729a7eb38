"""The dependencies that keep a route for the club's organisers, or for the site's owner."""

from typing import Annotated

from fastapi import Depends

from nardi.arena.accounts.roles import require_organiser, require_owner
from nardi.web.accounts.cookies import PlayerDep
from nardi.web.services import ServicesDep


def _organiser(player: PlayerDep, services: ServicesDep) -> str:
    with services.database.reading() as connection:
        return require_organiser(connection, player)


OrganiserDep = Annotated[str, Depends(_organiser)]
"""The id of the owner or moderator who is asking. Anyone else is refused."""

ORGANISERS_ONLY = [Depends(_organiser)]
"""The same check, as the dependencies of a route or a router."""


def _owner(player: PlayerDep, services: ServicesDep) -> str:
    with services.database.reading() as connection:
        return require_owner(connection, player)


OwnerDep = Annotated[str, Depends(_owner)]
"""The id of the owner, who is asking. Anyone else is refused."""
