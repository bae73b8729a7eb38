"""A player's profile."""

from datetime import datetime

from nardi.web.accounts.schemas import PersonResponse
from nardi.web.ratings.schemas import RatingResponse
from nardi.web.tournaments.schemas import TournamentSummaryResponse


class ProfileResponse(PersonResponse):
    since: datetime
    winnings: int
    muted: bool
    """Whether I have muted this player."""
    reportable: bool
    """Whether the site has an owner, who would read a report."""
    ratings: list[RatingResponse]
    """In my own profile, with my private matches counted."""
    public_ratings: list[RatingResponse]
    """What others see as `ratings`."""
    trophies: list[TournamentSummaryResponse]
