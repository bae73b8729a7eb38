"""The coach: positions and verdicts, reviews, puzzles and progress."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from nardi.coach.kinds import Kind
from nardi.coach.verdicts import Ask, CubeAction, Size
from nardi.engine.answers import Estimate, Probabilities
from nardi.formats.limits import LONGEST_NAME
from nardi.rules.ruleset import Counts
from nardi.rules.sides import BySide, Side
from nardi.web.matches.view_schemas import Graph
from nardi.web.schemas import Order, Reply, Rules, Step

Steps = Annotated[list[Step], Field(max_length=4)]


class Spot(Reply):
    """A position with its cube, score and dice."""

    query: dict[str, Any]
    """The same, as the fields of `POST /api/query`."""
    ask: Ask | None
    """What is to be decided; null where the side on roll can only roll."""
    rules: Rules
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


class Position(Spot):
    graph: Graph | None
    """The roll's partial plays."""
    xgid: str | None
    gnu_id: str | None
    """The two IDs are null where they cannot hold this position."""


class Choice(Reply):
    action: CubeAction | None
    """Null for a play."""
    steps: list[Step]
    notation: str
    equity: float
    """The decider's."""
    match_chance: float | None
    """The decider's chance of winning the match; null in money play."""
    probabilities: Probabilities
    """Those of the side on roll."""
    depth: int | None


class CubeLine(Reply):
    """From the side on roll."""

    name: Literal["no_double", "double_take", "double_pass"]
    equity: float
    match_chance: float | None


class Reason(Reply):
    code: str
    """Its text is `reason.{code}` in the catalogue."""
    values: dict[str, int]


class Verdict(Reply):
    spot: Spot
    level: str
    choices: list[Choice]
    """Best first."""
    made: int | None
    """Which of them was made; null where none was, or an illegal one."""
    loss: float
    size: Size | None
    counted: bool
    cube: list[CubeLine]
    reasons: list[Reason]


class PositionOrder(Order):
    query: dict[str, Any]
    """The fields of `POST /api/query` that describe a position."""
    turn: Literal["white", "black"] = "white"


class VerdictOrder(PositionOrder):
    ask: Ask
    made: Steps | CubeAction | None = None
    level: Literal["strong", "best"] = "strong"


class WhyOrder(PositionOrder):
    steps: Steps
    source: int = Field(ge=0, le=26)
    target: int | None = Field(ge=0, le=26)


class RolloutOrder(PositionOrder):
    """One block of 216 games. Blocks are independent, and every play of a block meets the same dice."""

    steps: Steps | None = None
    """A play; null for the position before the roll."""
    block: int = Field(ge=0, le=10**6)


class Rollout(Reply):
    trials: int
    equities: list[Estimate]
    """The play's; or those without a raise and, where there may be one, after it is taken."""


class PlayOnOrder(PositionOrder):
    level: str


class Roll(Reply):
    dice: list[int]
    chance: float
    notation: str
    equity: float
    probabilities: Probabilities


class Attempt(Order):
    made: Steps | CubeAction


class TutorOrder(Attempt):
    sequence: int


class TutorAdvice(Reply):
    warning: Verdict | None
    """Null unless the choice is a blunder."""


class Tally(Reply):
    decisions: int
    loss: float
    pr: float


class Figures(Reply):
    overall: Tally
    checkers: Tally
    cube: Tally
    errors: dict[Size, int]
    luck: float


class Note(Reply):
    """Its text is `file.{code}` in the catalogue."""

    code: str
    game: int
    move: int
    line: int = 0
    side: Side | None = None


class Heading(Reply):
    """What a record says of itself."""

    names: BySide[str]
    rules: Rules
    rules_named: bool
    """False where the file named no house rules, so that those chosen were used."""
    rules_assumed: bool = False
    """True where neither the file nor the player stated the game, so that it was told from the plays."""
    length: int | None
    points: BySide[int]
    tags: dict[str, str]
    notes: list[Note]
    games: int
    decisions: int
    levels: BySide[str | None] = BySide(None, None)
    """The computer's, in a match played here."""


class Review(Reply):
    id: str
    match_id: str | None
    """Null for a file."""
    heading: Heading
    played: datetime | None
    """A file's date comes without a time zone, and is null where the file has none."""
    mine: Side | None
    status: Literal["waiting", "running", "done", "failed"]
    games_done: int
    decisions_done: int
    figures: BySide[Figures]
    """Of the games that are done."""


class Reviews(Reply):
    """The most recently asked for first."""

    reviews: list[Review]
    more: bool


class Admitted(Reply):
    id: str
    known: bool
    """The match had a review already, which stays."""
    replaced: bool = False
    """The match had a review of a shorter or different copy, or by other rules, which this one replaces."""


class Move(Reply):
    move: int
    side: Side
    luck: float
    whites_chance: float
    verdict: Verdict


class ReviewedGame(Reply):
    version: Literal[1] = 1
    moves: list[Move]


class MyNames(Order):
    names: Annotated[
        list[Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_NAME, pattern=r"^\P{Cc}*$")]],
        Field(max_length=50),
    ]


class Names(Reply):
    mine: list[str]
    others: list[str]
    """The other names in my files, the most seen first."""


class Rated(Reply):
    id: str
    played: datetime | None
    """Null for a file that has no date. It is then listed by when it was uploaded."""
    opponent: str
    tally: Tally
    trend: float
    """The PR of the latest 500 decisions or so, up to this match."""


class Weakness(Reply):
    kind: Kind
    tally: Tally


class Progress(Reply):
    games: list[str]
    """Those in which I have matches that count, the most played first."""
    game: str | None
    """The one that the rest is about."""
    figures: Figures
    matches: list[Rated]
    kinds: list[Weakness]
    """The costliest first."""
    waiting: int
    """Reviews that are not done yet."""
    unreviewed: list[str]
    """Some matches here that would count, once reviewed."""


class Puzzle(Reply):
    key: str
    position: Position


class Puzzles(Reply):
    puzzle: Puzzle | None
    """Null where none is due."""
    due: int
    total: int
    next_due: datetime | None


class Solution(Reply):
    solved: bool
    verdict: Verdict
    due: datetime
