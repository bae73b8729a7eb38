"""What a person sends over a table's socket."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from nardi.arena.matches.seat_actions import SimpleActionName
from nardi.rules.sides import Side
from nardi.rules.stakes import Win
from nardi.web.board.schemas import Steps
from nardi.web.schemas import RequestModel


class _ActionRequest(RequestModel):
    sequence: int
    """The `sequence` of the view that this answers."""
    side: Side | None = None
    """Where two friends share a device: the side that leaves, or that resigns when it is not to act."""


class RollAction(_ActionRequest):
    """My roll, the opening roll, or the computer's."""

    action: Literal["roll"]
    value: str | None = Field(default=None, pattern=r"^[0-9a-f]{32}$")
    """16 fresh random bytes in lower-case hex. A retry sends the same ones."""
    dice: list[int] | None = Field(default=None, max_length=3)
    """In place of `value`, in a match with my own dice. An opening roll is White's die, then Black's."""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.value is None) == (self.dice is None):
            raise ValueError("a roll has either a value or dice")
        return self


class PlayAction(_ActionRequest):
    action: Literal["play"]
    steps: Steps
    """A path through the graph; empty where nothing can be played."""


class ResignAction(_ActionRequest):
    action: Literal["resign"]
    win: Win


class SimpleAction(_ActionRequest):
    action: SimpleActionName


class LookAction(RequestModel):
    """Asks for an update. A browser is not shown pings, so this is how it finds that a quiet socket lives."""

    action: Literal["look"]


GameAction: TypeAlias = RollAction | PlayAction | ResignAction | SimpleAction
SocketAction: TypeAlias = Annotated[GameAction | LookAction, Field(discriminator="action")]
