"""Compiles or loads every kernel before the first request needs it."""

from nardi.engine.advice import cube_advice
from nardi.engine.cache import mark_compiled
from nardi.rules.position import Position
from nardi.rules.situation import Situation


def warm_up() -> None:
    # Between them, these cube decisions call every kernel: one looks ahead, and one solves a race.
    for position in (Position.opening(), Position.parse("8:1 / 8:1")):
        cube_advice(Situation(position), "strong")
    mark_compiled()
