"""Who sits at a match."""

from dataclasses import dataclass

from nardi.rules.sides import BySide, Side


@dataclass(frozen=True)
class Seat:
    """A person's seat has a `player`, and the computer's has a `level`."""

    player: str | None = None
    level: str | None = None
    name: str | None = None
    rating: float | None = None
    """An account's rating when it sat down at an online table, or when a guest there became it."""


def sides_of(seats: BySide[Seat], player: str | None) -> list[Side]:
    """Return the player's sides: both for friends at one device, and none for a spectator."""
    seated = (Side.WHITE, seats.white), (Side.BLACK, seats.black)
    return [side for side, seat in seated if player and seat.player == player]
