"""Puzzles."""

from datetime import datetime

from nardi.coach.verdicts import CubeAction
from nardi.web.analysis.schemas import PositionResponse, VerdictResponse
from nardi.web.board.schemas import Steps
from nardi.web.schemas import RequestModel, ResponseModel


class AttemptRequest(RequestModel):
    made: Steps | CubeAction


class PuzzleResponse(ResponseModel):
    key: str
    position: PositionResponse


class PuzzleSetResponse(ResponseModel):
    puzzle: PuzzleResponse | None
    """The next one to try; null where none is due."""
    due: int
    total: int
    next_due: datetime | None


class SolutionResponse(ResponseModel):
    solved: bool
    verdict: VerdictResponse
    due: datetime
