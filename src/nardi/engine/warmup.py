"""Compiles or loads every kernel before the first request needs it."""

from nardi.engine.advice import cube_advice
from nardi.engine.cache import mark_compiled
from nardi.rules.position import Position
from nardi.rules.situation import Situation


def warm_up() -> None:
    # A cube decision with look-ahead calls every kernel.
    cube_advice(Situation(Position.opening()), "strong")
    mark_compiled()
