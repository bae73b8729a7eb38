"""The stored shape of a review.

These models are a file format, apart from the replies that are made from them: what a release has stored must
always load. Add a field only with a default, and never rename one. Fields that are not listed are ignored.
"""

import zlib
from datetime import date, datetime
from typing import Any, Literal

from pydantic import BaseModel, TypeAdapter

from nardi.coach.copies import Outline
from nardi.coach.tally import Performance
from nardi.coach.verdicts import Ask, CubeAction, Size
from nardi.rules.presets import rule_set
from nardi.rules.ruleset import Counts, Option, RuleSet
from nardi.rules.sides import BySide, Side

PERFORMANCES = TypeAdapter(BySide[Performance])
"""The `performances` column."""
# A program that knows no date writes the zero of its clock: this day, or an earlier one.
_NO_DATE = date(1970, 1, 1)


class StoredRules(BaseModel):
    game: str
    options: dict[str, Option]

    @classmethod
    def of(cls, rules: RuleSet) -> "StoredRules":
        return cls(game=rules.game.name, options=rules.options())

    def rule_set(self) -> RuleSet:
        return rule_set(self.game, **self.options)


class StoredNote(BaseModel):
    code: str
    game: int
    move: int
    line: int = 0
    side: Side | None = None


class StoredHeading(BaseModel):
    """The `heading` column: what a record says of itself, so that lists need not read it."""

    names: BySide[str]
    rules: StoredRules
    rules_named: bool
    rules_assumed: bool = False
    length: int | None
    points: BySide[int]
    tags: dict[str, str]
    notes: list[StoredNote]
    games: int
    decisions: int
    levels: BySide[str | None] = BySide(None, None)
    first_to_play: Side | None = None
    """Tells whether two copies of a match seat its players alike. It is None wherever `outline` is."""
    outline: dict[str, Any] | None = None
    """The fields of an `Outline`. It is None in a review from 0.1.0 until its player next asks for one."""

    def known_outline(self) -> Outline | None:
        return Outline(**self.outline) if self.outline else None

    def file_date(self) -> datetime | None:
        """Return noon of the file's date, without a time zone, so that it is the same day everywhere."""
        try:
            noon = datetime.fromisoformat(f"{self.tags.get('date')}T12:00")
        except ValueError:
            return None
        return noon if noon.date() > _NO_DATE else None


class StoredPosition(BaseModel):
    query: dict[str, Any]
    ask: Ask | None
    rules: StoredRules
    turn: Side
    checkers: BySide[Counts]
    dice: list[int]
    stake: int
    next_stake: int
    owner: Side | None
    length: int | None
    score: BySide[int]
    crawford: bool


class StoredStep(BaseModel):
    source: int
    target: int
    die: int
    hit: bool


class StoredChances(BaseModel):
    win: float
    win_mars: float
    win_koks: float
    lose_mars: float
    lose_koks: float


class StoredChoice(BaseModel):
    action: CubeAction | None
    steps: list[StoredStep]
    notation: str
    equity: float
    match_chance: float | None
    probabilities: StoredChances
    depth: int | None


class StoredCubeLine(BaseModel):
    name: str
    equity: float
    match_chance: float | None


class StoredRoll(BaseModel):
    dice: list[int]
    steps: list[StoredStep]
    notation: str
    reply: "StoredRoll | None"


class StoredReason(BaseModel):
    code: str
    values: dict[str, int | float | str]
    points: list[int] = []
    rolls: list[StoredRoll] = []


class StoredVerdict(BaseModel):
    spot: StoredPosition
    level: str
    choices: list[StoredChoice]
    made: int | None
    loss: float
    size: Size | None
    counted: bool
    cube: list[StoredCubeLine]
    reasons: list[StoredReason]


class StoredMove(BaseModel):
    move: int
    side: Side
    luck: float
    whites_chance: float
    verdict: StoredVerdict


class StoredGame(BaseModel):
    """The `moves` column of `reviewed_games`. Version 1 also held facts that follow from the rules."""

    version: Literal[1, 2] = 2
    moves: list[StoredMove]

    def pack(self) -> bytes:
        return zlib.compress(self.model_dump_json().encode())

    @classmethod
    def unpack(cls, packed: bytes) -> "StoredGame":
        return cls.model_validate_json(zlib.decompress(packed))
