"""What the server says of one match. A `BySide` is `{"white": ..., "black": ...}`.

A side's checkers are 27 counts in its own numbering: borne off, points 1 to 24, the bar, tabula's start.
"""

from datetime import datetime
from typing import Literal

from pydantic import Field, SkipValidation
from typing_extensions import TypedDict

from nardi.arena.matches.seat_actions import ActionName
from nardi.rules.events import Ending
from nardi.rules.ruleset import Counts, Dice
from nardi.rules.sides import BySide, Side
from nardi.rules.stakes import Win
from nardi.rules.state import Phase
from nardi.web.schemas import Order, Outcome, Problem, Reply, Rules, Seat, Step, Terms


class Rung(Reply):
    """One rise of the stake: to what, how, and who offered it."""

    stake: int
    how: Literal["automatic", "raise", "beaver"]
    side: Side | None


class Cube(Reply):
    stake: int
    owner: Side | None
    offered: int | None
    """The stake that a waiting raise or beaver proposes."""
    next: int
    """The rung that a raise, or a beaver of the waiting raise, would propose."""


class Result(Reply):
    """One game's. A draw has no `winner` and no `win`."""

    winner: Side | None
    win: Win | None
    ending: Ending
    stake: int
    points: int
    rungs: list[Rung]
    """How the stake was reached."""
    reduced_by: Literal["jacoby", "limit"] | None
    """Why `points` is less than the stake times the win."""


class Resignation(Reply):
    side: Side
    """The side that would lose."""
    win: Win
    points: int


class Standing(Reply):
    """How a match stands after an event."""

    sequence: int
    """The event's number, from 1."""
    game: int
    phase: Phase
    turn: Side | None
    """The side that rolls or plays next; an offer does not change it."""
    checkers: BySide[Counts]
    pips: BySide[int]
    cube: Cube
    score: BySide[int]
    crawford: bool
    """Whether this is the Crawford game; never where the rules allow no raise anyway."""
    resignation: Resignation | None
    """The offer that waits for an answer."""
    result: Result | None
    """From `game_ended` until the next game, or until the match is left, stopped or called off after it."""
    outcome: Outcome | None
    """From `match_ended`."""


class Entry(Standing):
    """One event of the history."""

    kind: str
    """match_started or game_started (one of them opens each game), opening_rolled, rolled, played, raised,
    taken, passed, beavered, resignation_offered, resignation_accepted, resignation_refused, taken_back,
    stopped, left, game_ended or match_ended.
    """
    side: Side | None
    """Who did it."""
    dice: Dice
    """opening_rolled: White's die, then Black's. rolled, played, taken_back: the turn's. Otherwise empty."""
    value: str | None
    """The browser's random value behind a roll."""
    steps: list[Step]
    notation: str
    """Of a play; empty where nothing could be played."""
    returns_to: int | None
    """taken_back: the entries after this sequence number, up to the take-back, no longer stand."""


class LastPlay(Reply):
    dice: Dice
    steps: list[Step]
    notation: str


class Edge(TypedDict):
    """A `Step`, and where it leads, as an index into `nodes`."""

    source: int
    target: int
    die: int
    hit: bool
    node: int


class Node(TypedDict):
    """A partial play. One with no edges is finished."""

    edges: list[Edge]


class Graph(Reply):
    """Every partial play that leads to a legal one. It starts at node 0."""

    # Plain and unchecked, for a double has thousands of edges.
    nodes: SkipValidation[list[Node]]
    plays: int
    """How many positions can be reached: 0 where nothing can be played, 1 for a forced play."""


class View(Standing):
    """All that the table shows now. It replaces the last one, even at the same sequence number."""

    id: str
    rules: Rules
    length: int | None
    """Null for money play."""
    seats: BySide[Seat]
    mine: list[Side]
    """One side against the computer, both with a friend, none for a spectator."""
    terms: Terms
    ready: Side | None
    """Between online games, the side that has sent `next_game` and waits for the other's."""
    left: Side | None
    """The side that ended the match by leaving or by running out of time."""
    timed_out: Side | None
    """The side whose leaving was its clock running out."""
    rating_changes: BySide[float] | None
    rematch_offered_by: Side | None
    rematch: str | None
    """The id of the rematch that both agreed to."""
    away: BySide[int] | None
    """The points that each still needs; null for money play."""
    to_act: Side | None
    """The side that the match waits for; null for the opening roll and between games."""
    dice: Dice
    """The roll that waits to be played, or empty. A double is two dice."""
    actions: list[ActionName]
    """What I may send now."""
    thinking: bool
    """The computer is deciding; another update will follow."""
    roll_wanted: bool
    """The computer has decided to roll: send `roll` unasked."""
    resignations: list[Resignation]
    """What `resign` could sensibly offer, least first."""
    race: bool
    last_play: BySide[LastPlay | None]
    graph: Graph | None
    """When I am to play."""
    commitment: str
    """The SHA-256 of this game's seed, in hex."""
    seed: str | None
    """In hex, once this game is over."""


class Clock(Reply):
    """As of the sending. The running side's delay counts down first, then its reserve."""

    running: Side | None
    """Null between games."""
    delay_ms: int
    reserve_ms: BySide[int]
    left_ms: int
    """Until the running side loses; between games, until the next one starts or money play stops."""


class Company(Reply):
    connected: BySide[bool]
    """Whether the side has the table open. A lost connection stops no clock."""
    spectators: int
    muted: bool
    """I have muted my opponent, and am sent none of their lines."""


class ChatLine(Reply):
    number: int
    side: Side
    text: str
    at: datetime


class Say(Order):
    text: str = Field(min_length=1, max_length=300)
    key: str = Field(pattern=r"^[0-9a-zA-Z]{1,32}$")
    """Random, for each line. A retry sends the same one, and the line is said once."""


class Mute(Order):
    on: bool


class Update(Reply):
    """The only message that a socket sends: on connecting, after each change, and to answer a refusal."""

    entries: list[Entry]
    """Those of the present game that this socket has not been sent. The first update has them all."""
    view: View
    refusal: Problem | None
    """Why my action changed nothing, or why the computer cannot act."""
    clock: Clock | None
    company: Company | None
    """At an online or a listed table."""
    chat: list[ChatLine] | None
    """The last 100 lines, to replace those shown; null where they have not changed."""


class History(Reply):
    """The whole match, for replay."""

    entries: list[Entry]
    view: View


class Probabilities(Reply):
    """The mover's, after the play; cumulative and cubeless."""

    win: float
    win_mars: float
    win_koks: float
    lose_mars: float
    lose_koks: float


class Candidate(Reply):
    steps: list[Step]
    """In a legal order."""
    notation: str
    equity: float
    probabilities: Probabilities


class CubeEquities(Reply):
    """Those of the side that raises, per unit of the present stake."""

    no_double: float
    double_take: float
    double_pass: float


class Hint(Reply):
    sequence: int
    action: Literal["play", "roll", "raise", "take", "pass", "beaver"]
    """What to do."""
    plays: list[Candidate]
    """For `play`: the best first, and none where nothing can be played."""
    cube: CubeEquities | None
    """For a raise and its answer; null for a play and for the answer to a beaver."""


class WhyQuestion(Order):
    """Why, after these steps, may a checker not go from `source` to `target`, or (null) anywhere?"""

    sequence: int
    steps: list[Step] = Field(default_factory=list, max_length=4)
    source: int = Field(ge=0, le=26)
    target: int | None = Field(default=None, ge=0, le=26)


class Why(Reply):
    refusal: Problem | None
    """Null where the move is legal."""
