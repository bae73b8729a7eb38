"""The stored shape of a transcription. Add a field only with a default, and never rename one."""

from typing import Literal, TypeAlias

from pydantic import BaseModel, TypeAdapter

from nardi.arena.reviews.stored import StoredRules
from nardi.rules.notation import Leg
from nardi.rules.ruleset import Dice
from nardi.rules.sides import BySide, Side
from nardi.rules.stakes import Win

EntryKind: TypeAlias = Literal[
    "roll",  # with its play
    "closed_out",  # the turn of a side that no roll could move, for which sheets write no dice
    "tie",  # an opening roll that doubles the stake
    "raise",
    "take",
    "pass",
    "beaver",
    "resign",  # one that was accepted
]


class StoredEntry(BaseModel, frozen=True):
    """One cell of a score sheet. It says what was done, not what came of it, so it outlasts a correction."""

    kind: EntryKind
    side: Side
    dice: Dice = ()
    legs: tuple[Leg, ...] = ()
    win: Win = Win.OIN
    """What a resignation gives up."""
    illegal: bool = False
    """The transcriber has confirmed that it was made although the rules forbid it."""


class TranscriptionHeading(BaseModel):
    """The `heading` column."""

    rules: StoredRules
    length: int | None
    names: BySide[str]
    """Empty where none was given."""
    mine: Side | None = None
    tags: dict[str, str] = {}
    review: str | None = None
    """The latest review that was made of it. It may have been deleted since."""


class TranscriptionProgress(BaseModel):
    """The `progress` column: what lists show, so that they need not replay the games."""

    score: BySide[int]
    entries: int
    misfits: int
    finished: bool


Games: TypeAlias = list[list[StoredEntry]]
GAMES = TypeAdapter(Games)
"""The `games` column."""
