"""The requests and responses of the cube and race tools."""

from typing import Any, Literal

from pydantic import Field

from nardi.web.analysis.schemas import PositionRequest, ShownRollResponse
from nardi.web.board.schemas import StepModel, Steps
from nardi.web.schemas import ResponseModel

LONGEST_TABLE = 25


class MatchTablesRequest(PositionRequest):
    length: int = Field(ge=1, le=LONGEST_TABLE)


class ScoreRowRequest(MatchTablesRequest):
    row: int = Field(ge=0)
    """The mover's score, as an index into the response's `scores`."""


class PlayByRollRequest(PositionRequest):
    steps: Steps


class AwayResponse(ResponseModel):
    points: int
    """The points that a side still needs."""
    crawford: bool


class BestAtScoreResponse(ResponseModel):
    query: dict[str, Any]
    """The position at this score, as the fields of `POST /api/query`."""
    action: Literal["no_double", "double_take", "double_pass", "too_good"] | None
    """Null for a play."""
    steps: list[StepModel]
    notation: str
    margin: float
    """The equity that the next best choice loses."""


class ScoreRowResponse(ResponseModel):
    scores: list[AwayResponse]
    cells: list[BestAtScoreResponse | None]
    """One for each of the opponent's scores; null where there is nothing to decide."""


class TakePointResponse(ResponseModel):
    dead: float
    live: float


class GammonValueResponse(ResponseModel):
    mars: float
    koks: float


class CubeFiguresResponse(ResponseModel):
    take_point: TakePointResponse | None
    gammon_value: GammonValueResponse
    raised_gammon_value: GammonValueResponse | None


class ScoreFiguresResponse(ResponseModel):
    match_chance: float
    cube: CubeFiguresResponse | None


class MatchTablesResponse(ResponseModel):
    scores: list[AwayResponse]
    plain: list[CubeFiguresResponse]
    """The mover's and the opponent's, as things stand, if no game ended in a mars."""
    with_mars: list[CubeFiguresResponse]
    """The same, with the position's own shares of mars and koks."""
    by_score: list[list[ScoreFiguresResponse | None]]
    """The mover's, by its own score and then the opponent's."""


class SideCountsResponse(ResponseModel):
    pips: int
    effective: float
    is_exact: bool
    keith: int
    isight: int


class RaceAnswerResponse(ResponseModel):
    double: bool
    redouble: bool
    take: bool
    win: float | None


class RaceCountsResponse(ResponseModel):
    sides: list[SideCountsResponse]
    """The mover first."""
    keith: RaceAnswerResponse
    isight: RaceAnswerResponse
    engine: RaceAnswerResponse


class RaceResponse(ResponseModel):
    counts: RaceCountsResponse | None
    """Null unless it is a race in a game of two dice."""


class RollOutcomeResponse(ResponseModel):
    roll: ShownRollResponse
    chance: float
    equity: float
    """That of the side whose play it follows."""


class PlayByRollResponse(ResponseModel):
    replies: list[RollOutcomeResponse]
    next_rolls: list[RollOutcomeResponse]
