"""Draws a position with its rules, score and cube: as SVG, and as text for a message or a forum."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from html import escape

from nardi.arena.reviews.restore import decision_at
from nardi.arena.reviews.stored import StoredPosition
from nardi.formats import svg
from nardi.language import translate
from nardi.rules.errors import InvalidInput
from nardi.rules.id_writer import xgid
from nardi.rules.position import Position, pips
from nardi.rules.presets import TABLES
from nardi.rules.ruleset import BAR, OFF, START
from nardi.rules.sides import Side
from nardi.rules.steps import Step

_LINE_HEIGHT = 22
_LETTERS = {Side.WHITE: "O", Side.BLACK: "X"}
_TALLEST = 5
_TOP, _BOTTOM = range(13, 25), range(12, 0, -1)


def caption(spot: StoredPosition, language: str) -> list[str]:
    """Return lines that say whose turn it is, and all else that the checkers do not show."""
    t, rules = partial(translate, language), spot.rules.rule_set()
    side = t(f"side.{_decider(spot)}")
    roll = "-".join(map(str, spot.dice))
    table = next((name for name, preset in TABLES.items() if preset.rules == rules), None)
    stakes = [t("match.money")]
    if spot.length:
        score = ", ".join(f"{t(f'side.{each}')} {spot.score[each]}" for each in Side)
        stakes = [f"{t('match.length', count=spot.length)}: {score}"]
    if rules.cube != "off":
        owner = f" ({t(f'side.{spot.owner}')})" if spot.owner else ""
        stakes.append(t("match.crawford") if spot.crawford else f"{t('review.cube')} ×{spot.stake}{owner}")
    return [
        t(f"diagram.ask.{spot.ask or 'roll'}", side=side, roll=roll),
        " · ".join(stakes),
        t(f"table.{table}" if table else f"game.{rules.game.name}"),
    ]


def as_svg(
    spot: StoredPosition, language: str, best: Sequence[Step] = (), mistaken: Sequence[Step] = ()
) -> str:
    """Return the board, from the side that decides, above its caption."""
    lines = caption(spot, language)
    width, height = svg.WIDTH, svg.HEIGHT + _LINE_HEIGHT * len(lines) + 14
    texts = (
        f'<text x="{width // 2}" y="{svg.HEIGHT + _LINE_HEIGHT * number}">{escape(line)}</text>'
        for number, line in enumerate(lines, 1)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}"><rect width="{width}" height="{height}" rx="10" fill="#2b1c12"/>'
        f"{svg.diagram(_position(spot), spot.dice, best, _decider(spot), mistaken)}"
        f'<g font-family="sans-serif" font-size="15" text-anchor="middle" fill="#f7efdc">{"".join(texts)}</g>'
        "</svg>"
    )


def as_text(spot: StoredPosition, language: str) -> str:
    """Return the board in characters of one width, its caption, and last a line that can be pasted back."""
    position, near = _position(spot), _decider(spot)

    def cell(point: int, level: int) -> object:
        facing = position.rules.game.facing(point)
        for side, count in ((near, position.mover[point]), (near.other, position.opponent[facing])):
            if count > level:
                return count if count > _TALLEST and level == _TALLEST - 1 else _LETTERS[side]
        return "" if level else "."

    def row(cells: Sequence[object], edge: str = "|") -> str:
        halves = ("".join(f"{each:>2} " for each in half) for half in (cells[:6], cells[6:]))
        return edge.join(("", *halves, "")).rstrip()

    def standing(side: Side) -> str:
        counts = spot.checkers[side]
        away = [
            f"{translate(language, f'place.{name}')} {counts[place]}"
            for name, place in (("start", START), ("bar", BAR), ("off", OFF))
            if counts[place]
        ]
        facts = ", ".join([translate(language, "review.pips", pips=pips(counts)), *away])
        return f"{_LETTERS[side]} {translate(language, f'side.{side}')}: {facts}"

    levels = range(_TALLEST)
    board = [
        row(_TOP, " "),
        *(row([cell(point, level) for point in _TOP]) for level in levels),
        row([""] * len(_TOP)),
        *(row([cell(point, level) for point in _BOTTOM]) for level in reversed(levels)),
        row(_BOTTOM, " "),
    ]
    lines = [standing(near.other), *board, standing(near), "", *caption(spot, language)]
    return "\n".join([*lines, xgid_of(spot) or spot.query["position"], ""])


def xgid_of(spot: StoredPosition) -> str | None:
    """Return the position's XGID, if one can hold it."""
    decision = decision_at(spot)
    with suppress(InvalidInput):
        return xgid(decision.situation, decision.dice)
    return None


def _decider(spot: StoredPosition) -> Side:
    return spot.turn.other if spot.ask == "answer" else spot.turn


def _position(spot: StoredPosition) -> Position:
    side = _decider(spot)
    return Position(spot.rules.rule_set(), spot.checkers[side], spot.checkers[side.other])
