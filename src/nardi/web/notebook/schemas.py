"""Stars, collections, the results of a search, and shared links."""

from datetime import datetime
from typing import Annotated

from pydantic import Field, StringConstraints

from nardi.arena.notebook.rollouts import RolloutStatus
from nardi.arena.notebook.search import DecisionFilter
from nardi.arena.notebook.shares import ShareKind
from nardi.arena.notebook.stars import StarFilter
from nardi.arena.notebook.texts import LONGEST_NOTE, LONGEST_TAG, MOST_TAGS
from nardi.coach.kinds import Kind
from nardi.coach.verdicts import Ask, CubeAction, Size
from nardi.engine.answers import Estimate
from nardi.rules.sides import BySide, Side
from nardi.web.analysis.schemas import ChoiceResponse, PositionRequest, SituationResponse, VerdictResponse
from nardi.web.board.schemas import StepModel, Steps
from nardi.web.reviews.schemas import TallyResponse
from nardi.web.schemas import RequestModel, ResponseModel

_Offset = Annotated[int, Field(ge=0, le=10**9)]


class StarPageQuery(StarFilter):
    offset: _Offset = 0


class SearchPageQuery(DecisionFilter):
    offset: _Offset = 0


class StarRequest(PositionRequest):
    ask: Ask | None = None
    """By default the play of the dice, or without dice the cube decision, if there is one."""
    made: Steps | CubeAction | None = None


class TableStarRequest(RequestModel):
    sequence: int
    before: bool = False
    """If that event is a play or a cube action, star its decision rather than the position after it."""


class StarChangeRequest(RequestModel):
    """A field that is left out stays as it is."""

    note: Annotated[str, StringConstraints(max_length=LONGEST_NOTE)] | None = None
    tags: list[Annotated[str, StringConstraints(max_length=LONGEST_TAG)]] | None = Field(
        None, max_length=MOST_TAGS
    )
    collections: list[str] | None = None


class CollectionRequest(RequestModel):
    name: str


class ShareRequest(RequestModel):
    kind: ShareKind
    target: str
    """The id of my review, star or collection."""


class SharedStarResponse(ResponseModel):
    """All of a star that a link shows."""

    id: str
    spot: SituationResponse
    made: list[StepModel] | CubeAction | None
    note: str


class StarResponse(SharedStarResponse):
    key: str
    """The same for every star, puzzle and reviewed decision of this position."""
    created: datetime
    tags: list[str]
    collections: list[str]


class RolledLineResponse(ResponseModel):
    notation: str
    """Empty for the position before the roll."""
    equities: list[Estimate]
    """As in a `RolloutResponse`."""


class StarRolloutResponse(ResponseModel):
    status: RolloutStatus
    trials: int
    lines: list[RolledLineResponse]


class StarAnalysisResponse(ResponseModel):
    withheld: bool
    """The position is in play, or from a match that is still played without help."""
    verdict: VerdictResponse | None
    rollout: StarRolloutResponse | None


class StarLookupResponse(ResponseModel):
    star: StarResponse | None
    analysis: StarAnalysisResponse | None
    """What is stored. The engine is not asked."""


class StarListResponse(ResponseModel):
    stars: list[StarResponse]
    total: int


class CollectionResponse(ResponseModel):
    id: str
    name: str
    stars: int


class NotebookResponse(ResponseModel):
    stars: int
    tags: list[str]
    """The most used first."""
    collections: list[CollectionResponse]


class PlayerNamesResponse(ResponseModel):
    names: BySide[str]
    levels: BySide[str | None]


class FoundDecisionResponse(ResponseModel):
    review: str
    game: int
    move: int
    listed: int
    """Its place in the review page's list of that game, from 1."""
    heading: PlayerNamesResponse
    match_id: str | None
    played: datetime | None
    mine: Side | None
    side: Side
    """The side that decided."""
    spot: SituationResponse
    kind: Kind
    made: ChoiceResponse | None
    best: ChoiceResponse | None
    """Null while this position stands in a match without help."""
    loss: float
    size: Size | None
    star: StarResponse | None


class SearchResponse(ResponseModel):
    decisions: list[FoundDecisionResponse]
    tally: TallyResponse
    """Of all that were found, not just this page."""
    unindexed: int
    """How many reviewed games have yet to be searched. Asking again takes in more of them."""


class ShareResponse(ResponseModel):
    token: str
    url: str
    kind: ShareKind
    target: str
    title: str
    created: datetime


class SharedStarsResponse(ResponseModel):
    name: str | None
    """A collection's; null for a single star."""
    stars: list[SharedStarResponse]
    total: int


class DiagramResponse(ResponseModel):
    text: str
