"""Coins."""

from datetime import datetime

from nardi.arena.coins.ledger import TransferReason
from nardi.web.schemas import ResponseModel


class TransferResponse(ResponseModel):
    at: datetime
    amount: int
    """Negative for a loss."""
    reason: TransferReason
    match: str | None


class StatementResponse(ResponseModel):
    transfers: list[TransferResponse]
    """The latest first."""
    more: bool


class WinnerResponse(ResponseModel):
    player: str
    name: str
    winnings: int


class CoinRoomResponse(ResponseModel):
    name: str
    stake: int
    opens_at: int
    """The `winnings` that a player needs to sit here."""
