"""Before and after a match: what can be played, making one, and my games."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from nardi.arena.engine_pool import Status
from nardi.rules.ruleset import Counts, Option
from nardi.rules.sides import BySide, Side
from nardi.web.schemas import Order, Outcome, Reply, Rules, Seat, Terms

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=40, pattern=r"^\P{Cc}*$")]


class Table(Reply):
    name: str
    title: str
    """In English."""
    rules: Rules
    """Its options are the defaults."""
    checkers: BySide[Counts]
    fixed: list[str]
    """The options that cannot be changed in this game."""


class OptionInfo(Reply):
    """An option applies unless it is `fixed`, one that it `needs` is off, or it is for the `only` other kind
    of play. Off is false, 0, null or "off". Leave out an option that does not apply.
    """

    name: str
    kind: Literal["switch", "choice", "number"]
    choices: list[str] | None
    range: tuple[int, int] | None
    """The lowest and highest number. One whose default is null may be null."""
    needs: list[str]
    only: Literal["money", "match"] | None


class Catalogue(Reply):
    tables: list[Table]
    options: list[OptionInfo]
    levels: list[str]
    """The computer's, weakest first."""
    longest_match: int


class Names(Order):
    white: Name | None = None
    black: Name | None = None


class RulesOrder(Order):
    """Name a `table` or a `game`, not both."""

    table: str | None = None
    game: str | None = None
    options: dict[str, Option] = Field(default_factory=dict)
    """Changes to the table's or the game's defaults."""


class NewMatch(RulesOrder):
    """A game at this device."""

    length: int | None = None
    """The points to play to; null for money play."""
    level: str | None = None
    """The computer's level; null for a friend at this device."""
    side: Literal["white", "black"] = "white"
    """Mine, against the computer."""
    names: Names = Names()
    """The computer's is ignored."""


class Created(Reply):
    id: str


class Rematch(Reply):
    id: str | None
    """Null while the opponent has yet to agree."""


class Summary(Reply):
    id: str
    rules: Rules
    length: int | None
    terms: Terms
    seats: BySide[Seat]
    mine: list[Side]
    """None of them in the lobby, which is the same for everyone."""
    score: BySide[int]
    game: int
    """The number of the latest game, from 1."""
    to_act: Side | None
    outcome: Outcome | None
    """Null while the match goes on."""
    started: datetime
    updated: datetime


class MyGames(Reply):
    """The most recently played first."""

    matches: list[Summary]
    more: bool
    """Whether a larger `offset` has more."""


class EngineStatus(Reply):
    """`compiling` happens once after an install and deserves a notice; `loading` is brief."""

    status: Status
