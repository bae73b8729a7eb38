"""The parts that several messages share."""

from datetime import UTC, datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from nardi.arena.errors import ErrorCode
from nardi.rules import steps
from nardi.rules.errors import Flaw, Reason
from nardi.rules.ruleset import Option
from nardi.rules.sides import Side

ERROR_CODES: tuple[str, ...] = (*Reason, *ErrorCode)


def moment(ms: int) -> datetime:
    return datetime.fromtimestamp(ms / 1000, UTC)


class Reply(BaseModel):
    """From the server. Every field is always present, null where it does not apply."""

    model_config = ConfigDict(use_attribute_docstrings=True, from_attributes=True)


class Order(BaseModel):
    """From the browser. An unknown field or a value of the wrong type is refused."""

    model_config = ConfigDict(use_attribute_docstrings=True, extra="forbid", strict=True)


class Problem(Reply):
    """The body of every failed API request, and the refusal of a socket's action."""

    code: Reason | ErrorCode
    error: str
    """In English. For `invalid` it names the cause."""
    flaw: Flaw | None = None
    """For `invalid`, the cause as a code to translate, where it is a common one."""
    values: dict[str, int | str] = {}
    """What the flaw's text mentions, such as a line's number."""


class Step(BaseModel):
    """In the mover's numbering: 0 is off, 25 the bar, 26 tabula's start. An edge may be sent as one."""

    model_config = ConfigDict(from_attributes=True, strict=True)

    source: int = Field(ge=1, le=26)
    target: int = Field(ge=0, le=24)
    die: int = Field(ge=1, le=6)
    hit: bool = False

    def plain(self) -> steps.Step:
        return steps.Step(self.source, self.target, self.die, self.hit)


class Rules(Reply):
    game: str
    """short, caucasian, long or tabula."""
    table: str | None
    """The table that has these rules, whatever their limit, if one has."""
    layout: Literal["opposed", "shifted", "shared"]
    dice: int
    """How many are rolled."""
    hitting: bool
    options: dict[str, Option]
    """Every option, resolved."""


class Seat(Reply):
    name: str | None
    """A person's own text, if any was given."""
    level: str | None
    """The computer's level; null for a person."""
    player: str | None
    """A person's id, as in `/api/players/{id}`."""
    rating: float | None
    """An account's public rating in this game, on sitting down at an online table; null for a guest."""


class Control(Reply):
    """A delay for each turn with a reserve behind it; or, where `days` is given, so many days a turn."""

    delay_seconds: int
    seconds_per_point: int
    days: int | None
    arrival_seconds: int
    """For each side's first action."""


class Terms(Reply):
    """What is agreed besides the rules."""

    online: bool
    """Two people at their own devices. False against the computer, and for friends at one device."""
    friendly: bool
    """Hints, a tutor and take-backs are allowed."""
    rated: bool
    listed: bool
    """Anyone may watch."""
    clock: Control | None
    room: str | None
    stake: int
    """Coins a point; 0 outside the rooms. Each puts up this times the rules' `limit` for a game."""
    tournament: str | None


class Outcome(Reply):
    """How the whole match ended. No winner where it is void, or money play stopped level."""

    winner: Side | None
    ending: Literal["won", "stopped", "left", "void"]
