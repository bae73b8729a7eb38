"""Draws a scatter plot of PR against time, as SVG."""

import math
from html import escape
from typing import NamedTuple

from nardi import Estimate

WIDTH, HEIGHT = 720, 420
FONT = 'font-family="sans-serif" font-size="13"'
LEFT, RIGHT, TOP, BOTTOM = 50, WIDTH - 20, 40, HEIGHT - 50


class Mark(NamedTuple):
    name: str
    milliseconds: float
    rating: Estimate


def scatter(marks: list[Mark], title: str) -> str:
    first = math.floor(math.log10(min(mark.milliseconds for mark in marks)))
    last = math.ceil(math.log10(max(mark.milliseconds for mark in marks)) + 0.3)
    worst = math.ceil(2 * max(mark.rating.mean + mark.rating.interval for mark in marks)) / 2

    def x(milliseconds: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * (math.log10(milliseconds) - first) / (last - first), 1)

    def y(rating: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * rating / worst, 1)

    parts = [
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>',
        _text(LEFT, 24, f"{title}: lower is better; bars are 95% intervals", "start"),
        _text((LEFT + RIGHT) / 2, HEIGHT - 10, "Processor milliseconds a checker play"),
    ]
    for time in (10.0**power for power in range(first, last + 1)):
        parts += [
            f'<path d="M{x(time)} {TOP}V{BOTTOM}" stroke="#ddd"/>',
            _text(x(time), BOTTOM + 18, f"{time:g}"),
        ]
    for level in (half / 2 for half in range(int(2 * worst) + 1)):
        parts += [
            f'<path d="M{LEFT} {y(level)}H{RIGHT}" stroke="#ddd"/>',
            _text(LEFT - 8, y(level) + 4, f"{level:g}", "end"),
        ]
    for name, time, rating in marks:
        ours = name.startswith("nardi")
        colour, low, high = (
            "#a3271c" if ours else "#33566e",
            y(rating.mean - rating.interval),
            y(rating.mean + rating.interval),
        )
        parts += [
            f'<path d="M{x(time)} {low}V{high}" stroke="{colour}" stroke-width="2"/>',
            f'<circle cx="{x(time)}" cy="{y(rating.mean)}" r="5" fill="{colour}"/>',
            _text(x(time), low + 15 if ours else high - 6, name, colour=colour),
        ]
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" {FONT}>'
    return "\n".join([head, *parts, "</svg>\n"])


def _text(x: float, y: float, words: str, anchor: str = "middle", colour: str = "#222") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{escape(words)}</text>'
