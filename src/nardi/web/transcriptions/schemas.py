"""Transcriptions. Games count from 1, and a game's entries from 0."""

from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from nardi.arena.reviews.stored import StoredRules
from nardi.arena.transcriptions.service import MOST_ENTRIES_A_GAME, MOST_LEGS
from nardi.arena.transcriptions.stored import (
    EntryKind,
    StoredEntry,
    TranscriptionHeading,
    TranscriptionProgress,
)
from nardi.formats.limits import LONGEST_NAME
from nardi.formats.native import printable
from nardi.rules.errors import Reason
from nardi.rules.notation import LONGEST_PLAY
from nardi.rules.ruleset import Counts
from nardi.rules.sides import BySide, Side
from nardi.rules.stakes import Win
from nardi.web.analysis.schemas import PositionResponse
from nardi.web.board.schemas import RulesRequest, RulesResponse, StepModel
from nardi.web.matches.schemas import SeatNamesRequest
from nardi.web.schemas import Problem, RequestModel, ResponseModel

_Dice = Annotated[list[Annotated[int, Field(ge=1, le=6)]], Field(max_length=3)]
_Leg = Annotated[list[Annotated[int, Field(ge=0, le=26)]], Field(min_length=2, max_length=2)]


class HeadingRequest(RulesRequest):
    length: int | None = None
    """Null for money play."""
    names: SeatNamesRequest = SeatNamesRequest()
    mine: Literal["white", "black"] | None = None
    """The side that I played, which my progress and puzzles then count."""
    event: Annotated[str, StringConstraints(max_length=LONGEST_NAME)] = ""
    played: Annotated[date, Field(strict=False)] | None = None

    def heading(self) -> TranscriptionHeading:
        tags = {"event": printable(self.event), "date": self.played and self.played.isoformat()}
        return TranscriptionHeading(
            rules=StoredRules.of(self.rule_set()),
            length=self.length,
            names=BySide(printable(self.names.white or ""), printable(self.names.black or "")),
            mine=Side(self.mine) if self.mine else None,
            tags={name: value for name, value in tags.items() if value},
        )


class HeadingChangeRequest(HeadingRequest):
    revision: int


class EntryRequest(RequestModel):
    kind: EntryKind
    side: Literal["white", "black"]
    dice: _Dice = Field(default_factory=list)
    legs: list[_Leg] = Field(default_factory=list, max_length=MOST_LEGS)
    """Each checker's source and target, in the mover's numbering."""
    win: Literal["oin", "mars", "koks"] = "oin"
    illegal: bool = False
    """It was made like this, even if the rules forbid it."""

    def entry(self) -> StoredEntry:
        return StoredEntry.model_validate(self.model_dump())


class _PlaceRequest(RequestModel):
    revision: int
    """The revision that the page shows. Any other is refused as `stale`."""
    game: int = Field(ge=1)
    index: int = Field(ge=0)


class EditRequest(_PlaceRequest):
    """Removes some entries from this place on, and puts others there."""

    remove: int = Field(default=0, ge=0)
    entries: list[EntryRequest] = Field(default_factory=list, max_length=MOST_ENTRIES_A_GAME)
    notation: Annotated[str, StringConstraints(max_length=LONGEST_PLAY)] | None = None
    """The play of the first entry, as it was typed, in place of its `legs`."""


class RankingRequest(_PlaceRequest):
    side: Literal["white", "black"]
    dice: _Dice


class SheetHeadingResponse(ResponseModel):
    rules: RulesResponse
    length: int | None
    names: BySide[str]
    """Empty where none was given."""
    mine: Side | None
    event: str
    played: str
    """As 2025-12-31, or empty."""


class SheetStateResponse(ResponseModel):
    """How the game stands between two entries."""

    checkers: BySide[Counts]
    turn: Side | None
    to_act: Side | None
    """Null before the opening roll and after the game."""
    ask: Literal["answer", "answer_beaver"] | None
    stake: int
    next_stake: int
    owner: Side | None
    score: BySide[int]
    crawford: bool
    legal: list[EntryKind]
    """What may be entered here."""
    illegal: list[EntryKind]
    """What else can be recorded here, as illegal."""


class SheetEntryResponse(ResponseModel):
    kind: EntryKind
    side: Side
    dice: list[int]
    legs: list[list[int]]
    win: Win
    illegal: bool
    notation: str
    before: SheetStateResponse
    fault: Reason | None
    """Why the rules forbid it."""
    recordable: bool
    """Whether it can stay, as an illegal action, in spite of its fault."""
    misfit: bool
    """It must be corrected, deleted or confirmed as illegal before there can be a review or a file."""


class SheetGameResponse(ResponseModel):
    entries: int
    misfits: list[int]
    """Their indexes. The index after the last entry means that the game lacks its end."""
    over: bool
    winner: Side | None
    points: int


class TranscriptionResponse(ResponseModel):
    id: str
    revision: int
    heading: SheetHeadingResponse
    progress: TranscriptionProgress
    games: list[SheetGameResponse]
    game: int
    """The game whose `entries` and `end` are given."""
    entries: list[SheetEntryResponse]
    end: SheetStateResponse


class TranscriptionSummaryResponse(ResponseModel):
    id: str
    updated: datetime
    heading: SheetHeadingResponse
    progress: TranscriptionProgress


class TranscriptionListResponse(ResponseModel):
    transcriptions: list[TranscriptionSummaryResponse]
    more: bool


class RankedPlayResponse(ResponseModel):
    steps: list[StepModel]
    notation: str
    loss: float | None
    """The equity that it gives up against the first; null where the plays are not ranked."""


class RankingResponse(ResponseModel):
    position: PositionResponse
    plays: list[RankedPlayResponse]
    """The best first. A roll that cannot be played has one, with no steps."""
    recorded: int | None
    """Which of them the entry at this place makes."""
    unranked: Problem | None
    """Why the engine has not ranked them. They are then in the order of their notation."""
