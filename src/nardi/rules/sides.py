"""Defines the two sides, White and Black, and a pair of values with one for each."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, Literal, TypeAlias, TypeVar

from nardi.rules.errors import InvalidInput, quoted

T = TypeVar("T")

RelativeSide: TypeAlias = Literal["mover", "opponent"]
Owner: TypeAlias = Literal["centre", "mover", "opponent"]


class Side(StrEnum):
    """One of the two players, by the colour of the checkers."""

    WHITE = "white"
    BLACK = "black"

    @property
    def other(self) -> "Side":
        """Return the opposing side."""
        return _OTHER[self]


_OTHER = {Side.WHITE: Side.BLACK, Side.BLACK: Side.WHITE}


@dataclass(frozen=True)
class BySide(Generic[T]):
    """A pair of values, one for each side. It can be indexed by a side, or unpacked with White's first."""

    white: T
    black: T

    def __getitem__(self, side: Side) -> T:
        if side == Side.WHITE:
            return self.white
        if side == Side.BLACK:
            return self.black
        raise InvalidInput(f"a side is white or black, not {quoted(side)}")

    def __iter__(self) -> Iterator[T]:
        return iter((self.white, self.black))

    def replacing(self, side: Side, value: T) -> "BySide[T]":
        """Return a copy with one side's value changed."""
        return BySide(value, self.black) if side is Side.WHITE else BySide(self.white, value)
