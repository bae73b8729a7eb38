"""Lets a request that makes a match or an offer be sent twice, and make one."""

from typing import Annotated

from fastapi import Depends, Header, Request

from nardi.arena.identifiers import derived_id
from nardi.web.accounts.cookies import PlayerOrNewGuestDep


async def _id_to_make(
    request: Request,
    player: PlayerOrNewGuestDep,
    idempotency_key: Annotated[str | None, Header(min_length=16, max_length=64)] = None,
) -> str | None:
    return idempotency_key and derived_id(player, idempotency_key, request.url.path, await request.body())


IdToMakeDep = Annotated[str | None, Depends(_id_to_make)]
"""An id that is the same whenever a player sends the same request with the same `Idempotency-Key`."""
