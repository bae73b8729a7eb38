"""Reviews, my names in files, and my progress."""

from datetime import datetime
from typing import Annotated

from pydantic import Field, StringConstraints

from nardi.arena.reviews.repository import ReviewStatus
from nardi.coach.kinds import Kind
from nardi.coach.verdicts import Size
from nardi.formats.limits import LONGEST_NAME
from nardi.rules.sides import BySide, Side
from nardi.web.analysis.schemas import VerdictResponse
from nardi.web.board.schemas import RulesResponse
from nardi.web.schemas import RequestModel, ResponseModel

_NameInFile = Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_NAME, pattern=r"^\P{Cc}*$")]


class TallyResponse(ResponseModel):
    decisions: int
    loss: float
    pr: float


class PerformanceResponse(ResponseModel):
    overall: TallyResponse
    checkers: TallyResponse
    cube: TallyResponse
    errors: dict[Size, int]
    luck: float


class NoteResponse(ResponseModel):
    code: str
    """Its text is `file.{code}` in the catalogue."""
    game: int
    move: int
    line: int
    side: Side | None


class ReviewHeadingResponse(ResponseModel):
    """What a record says of itself."""

    names: BySide[str]
    rules: RulesResponse
    rules_named: bool
    """False where the file named no house rules, so that those chosen were used."""
    rules_assumed: bool
    """True where neither the file nor the player stated the game, so that it was told from the plays."""
    length: int | None
    points: BySide[int]
    tags: dict[str, str]
    notes: list[NoteResponse]
    games: int
    decisions: int
    levels: BySide[str | None]
    """The computer's level, in a match played here."""


class ReviewResponse(ResponseModel):
    id: str
    match_id: str | None
    """Null for a file."""
    heading: ReviewHeadingResponse
    played: datetime | None
    """A file's date comes without a time zone, and is null where the file has none."""
    mine: Side | None
    status: ReviewStatus
    games_done: int
    decisions_done: int
    figures: BySide[PerformanceResponse]
    """Of the games that are done."""


class ReviewListResponse(ResponseModel):
    reviews: list[ReviewResponse]
    """The most recently asked for first."""
    more: bool


class AddedReviewResponse(ResponseModel):
    id: str
    known: bool
    """The match had a review already, which stays."""
    replaced: bool
    """The match had a review of a shorter or different copy, or by other rules, which this one replaces."""


class ReviewedMoveResponse(ResponseModel):
    move: int
    side: Side
    luck: float
    whites_chance: float
    verdict: VerdictResponse


class ReviewedGameResponse(ResponseModel):
    moves: list[ReviewedMoveResponse]


class OwnNamesRequest(RequestModel):
    names: Annotated[list[_NameInFile], Field(max_length=50)]


class OwnNamesResponse(ResponseModel):
    mine: list[str]
    others: list[str]
    """The other names in my files, the most frequent first."""


class RatedMatchResponse(ResponseModel):
    id: str
    played: datetime | None
    """Null for a file that has no date. It is then listed by when it was uploaded."""
    opponent: str
    tally: TallyResponse
    trend: float
    """The PR of the latest 500 decisions or so, up to this match."""


class WeaknessResponse(ResponseModel):
    kind: Kind
    tally: TallyResponse


class ProgressResponse(ResponseModel):
    games: list[str]
    """The games in which I have matches that count, the most played first."""
    game: str | None
    """The game that the rest is about."""
    figures: PerformanceResponse
    matches: list[RatedMatchResponse]
    kinds: list[WeaknessResponse]
    """The costliest first."""
    waiting: int
    """How many of my reviews are not done yet."""
    unreviewed: list[str]
    """Some matches here that would count, once reviewed."""
