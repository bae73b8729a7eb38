"""Compares a player's rolls, and their opponents', with what chance expects."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement

from sqlalchemy import Connection, select, update

from nardi.arena.matches.live_match import LiveMatch
from nardi.rules import events
from nardi.rules.sides import Side
from nardi.store.schema import seats

_FACES = "654321"
# The usual rule of thumb for Pearson's test.
_LEAST_EXPECTED = 5


@dataclass(frozen=True)
class Frequency:
    name: str
    seen: int
    expected: float


@dataclass(frozen=True)
class RollStatistics:
    """The rolls of finished games, without their opening rolls."""

    rolls: int
    faces: list[Frequency]
    pairs: list[Frequency]
    """The 21 rolls of two dice, named such as "65". Tabula's rolls count among the faces only."""
    doubles: Frequency
    faces_chance: float | None
    """How often fair dice would stray at least this far (Pearson's test); None with too few rolls."""
    pairs_chance: float | None


def count_rolls(connection: Connection, match: LiveMatch) -> None:
    """Add a finished game's rolls to its seats' counts, except opening rolls, which cannot be doubles."""
    for side in Side:
        seat = {"match_id": match.id, "side": side}
        counts = Counter[str](connection.execute(select(seats.c.rolls).filter_by(**seat)).scalar_one())
        counts.update(
            "".join(map(str, sorted(entry.dice, reverse=True)))
            for entry in match.log.entries
            if isinstance(entry.event, events.Rolled) and entry.event.side is side
        )
        connection.execute(update(seats).filter_by(**seat), {"rolls": counts})


def mine_and_theirs(connection: Connection, player: str) -> tuple[RollStatistics, RollStatistics]:
    mine, theirs = Counter[str](), Counter[str]()
    played = select(seats.c.match_id).where(seats.c.player == player)
    for row in connection.execute(select(seats.c.player, seats.c.rolls).where(seats.c.match_id.in_(played))):
        (mine if row.player == player else theirs).update(row.rolls)
    return against_chance(mine), against_chance(theirs)


def against_chance(rolls: Mapping[str, int]) -> RollStatistics:
    """Test some rolls for fairness. `rolls` counts each roll by its dice, highest first, such as "65"."""
    dice = sum(len(roll) * count for roll, count in rolls.items())
    faces = [
        Frequency(face, sum(roll.count(face) * count for roll, count in rolls.items()), dice / 6)
        for face in _FACES
    ]
    twos = sum(count for roll, count in rolls.items() if len(roll) == 2)
    pairs = [
        Frequency(high + low, rolls.get(high + low, 0), twos / (36 if high == low else 18))
        for high, low in combinations_with_replacement(_FACES, 2)
    ]
    doubles = Frequency("doubles", sum(rolls.get(face * 2, 0) for face in _FACES), twos / 6)
    return RollStatistics(sum(rolls.values()), faces, pairs, doubles, _chance(faces), _chance(pairs))


def chi_square_tail(statistic: float, freedom: int) -> float:
    """Return the p-value, by the finite series that holds for whole degrees of freedom."""
    half = statistic / 2
    if not half:
        return 1.0
    odd = freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    series = sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(series + odd * math.erfc(math.sqrt(half)), 1.0)


def _chance(counts: Sequence[Frequency]) -> float | None:
    if min(count.expected for count in counts) < _LEAST_EXPECTED:
        return None
    statistic = sum((count.seen - count.expected) ** 2 / count.expected for count in counts)
    return chi_square_tail(statistic, len(counts) - 1)
