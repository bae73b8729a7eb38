"""The rooms in which coins are played for."""

from typing import NamedTuple

from nardi.rules.errors import InvalidInput, quoted

DEFAULT_LIMIT = 8
"""The most stakes that one game pays, unless the players choose otherwise."""


class CoinRoom(NamedTuple):
    name: str
    stake: int
    """Coins a point."""
    opens_at: int
    """The winnings, over all time, that a player needs to sit here."""


ROOMS = (
    CoinRoom("courtyard", 10, 0),
    CoinRoom("teahouse", 50, 500),
    CoinRoom("caravanserai", 250, 5000),
    CoinRoom("palace", 1000, 50_000),
)


def room_named(name: str) -> CoinRoom:
    for room in ROOMS:
        if room.name == name:
            return room
    raise InvalidInput(f"unknown room {quoted(name)}; the rooms are {', '.join(room.name for room in ROOMS)}")
