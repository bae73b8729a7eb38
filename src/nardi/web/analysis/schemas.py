"""Positions, and the engine's verdicts on them."""

from typing import Any, Literal

from pydantic import Field

from nardi.coach.verdicts import Ask, CubeAction, Size
from nardi.engine.answers import Estimate
from nardi.query import read_situation
from nardi.rules.errors import Reason
from nardi.rules.ruleset import Counts, Dice
from nardi.rules.sides import BySide, Side
from nardi.rules.situation import Situation
from nardi.web.board.schemas import (
    PlayGraph,
    ProbabilitiesResponse,
    RulesResponse,
    StepModel,
    Steps,
    WhyRequest,
)
from nardi.web.schemas import RequestModel, ResponseModel


class PositionRequest(RequestModel):
    query: dict[str, Any]
    """The fields of `POST /api/query` that describe a position."""
    turn: Literal["white", "black"] = "white"

    def situation_and_dice(self) -> tuple[Situation, Dice]:
        return read_situation({name: value for name, value in self.query.items() if value is not None})


class VerdictRequest(PositionRequest):
    ask: Ask
    made: Steps | CubeAction | None = None
    level: Literal["strong", "best"] = "strong"


class PositionWhyRequest(PositionRequest, WhyRequest):
    pass


class RolloutRequest(PositionRequest):
    """One block of 216 games. Blocks are independent, and every play of a block meets the same dice."""

    steps: Steps | None = None
    """A play; null for the position before the roll."""
    block: int = Field(ge=0, le=10**6)


class PlayOnRequest(PositionRequest):
    level: str


class TutorRequest(RequestModel):
    sequence: int
    made: Steps | CubeAction


class SituationResponse(ResponseModel):
    """A position with its cube, score and dice."""

    query: dict[str, Any]
    """The same, as the fields of `POST /api/query`."""
    ask: Ask | None
    """What is to be decided; null where the side on roll can only roll."""
    rules: RulesResponse
    turn: Side
    """The side on roll, even where the other is answering its raise."""
    checkers: BySide[Counts]
    dice: list[int]
    stake: int
    next_stake: int
    owner: Side | None
    length: int | None
    score: BySide[int]
    crawford: bool


class PositionResponse(SituationResponse):
    graph: PlayGraph | None
    """The roll's partial plays."""
    raise_refusal: Reason | None
    """Why the side on roll may not raise; null if it may."""
    xgid: str | None
    gnu_id: str | None
    """The two IDs are null where they cannot hold this position."""


class ChoiceResponse(ResponseModel):
    action: CubeAction | None
    """Null for a play."""
    steps: list[StepModel]
    notation: str
    equity: float
    """The equity of the side that decides."""
    match_chance: float | None
    """That side's chance of winning the match; null in money play."""
    probabilities: ProbabilitiesResponse
    """Those of the side on roll."""
    depth: int | None


class CubeLineResponse(ResponseModel):
    """One outcome of a cube decision, for the side on roll."""

    name: Literal["no_double", "double_take", "double_pass"]
    equity: float
    match_chance: float | None


class ShownRollResponse(ResponseModel):
    """A roll with its best play: the opponent's after a play, or that of the side on roll before a raise."""

    dice: list[int]
    steps: list[StepModel]
    notation: str
    reply: "ShownRollResponse | None"
    """If given, the opponent makes this reply first, and the roll is the player's own next one."""


class ReasonResponse(ResponseModel):
    code: str
    """Its text is `reason.{code}` in the catalogue."""
    values: dict[str, int | float | str]
    points: list[int]
    """The points that it is about, in the numbering of the side on roll."""
    rolls: list[ShownRollResponse]
    """The rolls that it is about, the costliest first."""


class VerdictResponse(ResponseModel):
    spot: SituationResponse
    level: str
    choices: list[ChoiceResponse]
    """Best first."""
    made: int | None
    """Which of them was made; null where none was, or an illegal one."""
    loss: float
    size: Size | None
    counted: bool
    cube: list[CubeLineResponse]
    reasons: list[ReasonResponse]


class RolloutResponse(ResponseModel):
    trials: int
    equities: list[Estimate]
    """The play's; or those without a raise and, where there may be one, after it is taken."""


class RollValueResponse(ResponseModel):
    dice: list[int]
    chance: float
    notation: str
    equity: float
    probabilities: ProbabilitiesResponse


class TutorResponse(ResponseModel):
    warning: VerdictResponse | None
    """Null unless the choice is a blunder."""
