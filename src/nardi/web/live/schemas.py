"""What a person sends over a table's socket. The plain actions' names are in `nardi.arena.actions`."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from nardi.arena.matches.seat_actions import PlainName
from nardi.rules.sides import Side
from nardi.rules.stakes import Win
from nardi.web.schemas import Order, Step


class _Action(Order):
    sequence: int
    """That of the view which this answers."""
    side: Side | None = None
    """Where two friends share a device: the side that leaves, or that resigns when it is not to act."""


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


class Look(Order):
    """Asks for an update. A browser is not shown pings, so this is how it finds that a quiet socket lives."""

    action: Literal["look"]


Deed: TypeAlias = Roll | Play | Resign | Plain
Action: TypeAlias = Annotated[Deed | Look, Field(discriminator="action")]
