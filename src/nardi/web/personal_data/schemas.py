"""Accounts, profiles, ratings and coins."""

from datetime import datetime

from pydantic import Field

from nardi.arena.coins.ledger import Cause
from nardi.arena.matches.dice_statistics import Luck
from nardi.web.matchmaking.schemas import Offer
from nardi.web.schemas import Order, Reply
from nardi.web.tournaments.schemas import Heading


class Naming(Order):
    name: str = Field(max_length=200)
    """1 to 40 characters, in any script."""


class Credentials(Naming):
    password: str = Field(max_length=1024)
    """A new one needs 8 characters."""


class PasswordChange(Order):
    old: str = Field(max_length=1024)
    new: str = Field(max_length=1024)


class Deletion(Order):
    password: str = Field(default="", max_length=1024)
    """A guest has none."""


class Person(Reply):
    id: str
    name: str | None
    account: bool
    """False for a guest, whose name others may share: mark it."""


class Turn(Reply):
    """An online match that waits for me."""

    match: str
    opponent: str | None
    game: str
    due: datetime | None


class Me(Person):
    coins: int
    in_escrow: int
    winnings: int
    """All the coins that I have won; it opens the rooms."""
    turns: list[Turn]
    """The most urgent first."""
    offers: list[Offer]
    """Mine that are open."""
    invitations: list[Offer]
    """Others' that name me."""


class Session(Reply):
    me: Me | None
    """Null for one who is not even a guest yet."""


class Transfer(Reply):
    at: datetime
    amount: int
    """Negative for a loss."""
    reason: Cause
    match: str | None


class Statement(Reply):
    """The latest first."""

    transfers: list[Transfer]
    more: bool


class Rating(Reply):
    game: str
    rating: float
    experience: int
    wins: int
    losses: int


class Profile(Person):
    since: datetime
    winnings: int
    ratings: list[Rating]
    trophies: list[Heading]


class RatingPoint(Reply):
    """The rating after a match. Before the first it was 1500."""

    at: datetime
    rating: float
    change: float


class Ranked(Rating):
    rank: int
    player: str
    name: str


class Leaderboard(Reply):
    players: list[Ranked]
    more: bool


class Winner(Reply):
    player: str
    name: str
    winnings: int


class DiceReport(Reply):
    mine: Luck
    opponents: Luck
