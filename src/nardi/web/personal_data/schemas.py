"""Who I am."""

from datetime import datetime

from pydantic import Field

from nardi.web.accounts.schemas import PersonResponse
from nardi.web.matchmaking.schemas import OfferResponse
from nardi.web.schemas import RequestModel, ResponseModel


class DeletionRequest(RequestModel):
    password: str = Field(default="", max_length=1024)
    """A guest has none."""


class MyTurnResponse(ResponseModel):
    """An online match that waits for me."""

    match: str
    opponent: str | None
    game: str
    due: datetime | None


class MeResponse(PersonResponse):
    coins: int
    in_escrow: int
    winnings: int
    """All the coins that I have won; it opens the rooms."""
    turns: list[MyTurnResponse]
    """The most urgent first."""
    offers: list[OfferResponse]
    """My open offers."""
    invitations: list[OfferResponse]
    """Others' offers that invite me."""


class SessionResponse(ResponseModel):
    me: MeResponse | None
    """Null for one who is not even a guest yet."""
