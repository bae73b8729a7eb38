"""Defines a whole play, and writes it in the usual notation."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from nardi.rules.position import Position, place_name
from nardi.rules.ruleset import BAR
from nardi.rules.steps import Step


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Play:
    """Steps, and the position that they reach, still from the mover's side.

    Two plays are equal when they reach the same position.
    """

    steps: tuple[Step, ...]
    position: Position

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Play) and self.position == other.position

    def __hash__(self) -> int:
        return hash(self.position)

    def __str__(self) -> str:
        return write_steps(self.steps)

    def __repr__(self) -> str:
        return f"<Play {self}>"


def write_steps(steps: Iterable[Step]) -> str:
    """Return the usual notation, such as `bar/22* 13/11` or `8/5(2) 6/3(2)`, or "" for no steps."""
    return _written(tuple(steps))


@lru_cache(maxsize=16384)
def _written(played: tuple[Step, ...]) -> str:
    routes: list[list[Step]] = []
    for step in sorted(played, key=lambda step: (-step.source, -step.target, not step.hit)):
        # A hit is not joined to a step that was played before it, which would read as the hitter hiding.
        before = played[: played.index(step)]
        arrived = [
            route
            for route in routes
            if route[-1].target == step.source and (route[-1] in before or not any(leg.hit for leg in route))
        ]
        if arrived:
            min(arrived, key=lambda route: route[-1].hit).append(step)
        else:
            routes.append([step])
    # Two checkers that go the same way share an entry, though only the first of them hits.
    hits = {step.target for route in routes for step in route if step.hit}
    stops = Counter(
        (route[0].source, *(step.target for step in route[:-1] if step.hit), route[-1].target)
        for route in routes
    )
    words = []
    for (source, *targets), count in sorted(stops.items(), key=_bar_first, reverse=True):
        word = place_name(source) + "".join(f"/{place_name(to)}{'*' * (to in hits)}" for to in targets)
        hits.difference_update(targets)
        words.append(word if count == 1 else f"{word}({count})")
    return " ".join(words)


def _bar_first(entry: tuple[tuple[int, ...], int]) -> tuple[bool, tuple[int, ...]]:
    """Return a sort key that puts the bar first, although tabula's start has the higher number."""
    return entry[0][0] == BAR, entry[0]
