"""Ratings."""

from datetime import datetime

from nardi.web.schemas import ResponseModel


class RatingResponse(ResponseModel):
    game: str
    rating: float
    experience: int
    wins: int
    losses: int


class RatingPointResponse(ResponseModel):
    """The rating after a match. Before the first it was 1500."""

    at: datetime
    rating: float
    change: float


class RankedPlayerResponse(RatingResponse):
    rank: int
    player: str
    name: str


class LeaderboardResponse(ResponseModel):
    players: list[RankedPlayerResponse]
    more: bool
