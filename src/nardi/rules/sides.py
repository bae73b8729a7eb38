"""White and Black, and values that come one for each."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

T = TypeVar("T")


class Side(StrEnum):
    WHITE = "white"
    BLACK = "black"

    @property
    def other(self) -> "Side":
        return Side.BLACK if self is Side.WHITE else Side.WHITE


@dataclass(frozen=True)
class BySide(Generic[T]):
    white: T
    black: T

    def __getitem__(self, side: Side) -> T:
        return self.white if Side(side) is Side.WHITE else self.black

    def replacing(self, side: Side, value: T) -> "BySide[T]":
        return BySide(value, self.black) if side is Side.WHITE else BySide(self.white, value)
