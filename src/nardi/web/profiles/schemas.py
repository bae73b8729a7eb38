"""A player's profile."""

from datetime import datetime

from nardi.web.accounts.schemas import PersonResponse
from nardi.web.ratings.schemas import RatingResponse
from nardi.web.tournaments.schemas import TournamentSummaryResponse


class ProfileResponse(PersonResponse):
    since: datetime
    winnings: int
    ratings: list[RatingResponse]
    trophies: list[TournamentSummaryResponse]
