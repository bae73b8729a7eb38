"""What a person sends over a table's socket."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from nardi.rules.sides import Side
from nardi.rules.stakes import Win
from nardi.web.messages.common import Order, Step

PlainName: TypeAlias = Literal[
    "raise",
    "take",
    "pass",
    "beaver",
    "accept",  # a resignation
    "refuse",  # a resignation
    "take_back",
    "next_game",
    "stop",  # ends money play, between games
    "leave",
    "play_for_me",  # the engine plays the dice that I have rolled, in a pure race
]
ActionName: TypeAlias = Literal["roll", "play", "resign"] | PlainName


class _Action(Order):
    sequence: int
    """That of the view which this answers."""
    side: Side | None = None
    """Needed only where two friends share a device and the one who is not to act resigns or leaves."""


class Roll(_Action):
    """Mine, the opening's, or the computer's."""

    action: Literal["roll"]
    value: str = Field(pattern=r"^[0-9a-f]{32}$")
    """16 fresh random bytes in lower-case hex. A retry sends the same ones."""


class Play(_Action):
    action: Literal["play"]
    steps: list[Step] = Field(max_length=4)
    """A path through the graph; none where nothing can be played."""


class Resign(_Action):
    action: Literal["resign"]
    win: Win


class Plain(_Action):
    action: PlainName


Action: TypeAlias = Annotated[Roll | Play | Resign | Plain, Field(discriminator="action")]
