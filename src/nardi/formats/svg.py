"""Draws a position as a self-contained SVG diagram, for notebooks and documents."""

from collections.abc import Iterator, Sequence

from nardi.rules.position import Position, pips
from nardi.rules.ruleset import BAR, OFF, POINTS, START
from nardi.rules.sides import Side
from nardi.rules.steps import Step

_POINT, _BAR, _FRAME, _TRAY, _FIELD_HEIGHT = 40, 44, 24, 52, 430
_RADIUS, _TALLEST = 18, 5
_MIDDLE_X = _FRAME + 6 * _POINT + _BAR // 2
_TRAY_X = _FRAME + 12 * _POINT + _BAR + 8 + _TRAY // 2
WIDTH, HEIGHT = _TRAY_X + _TRAY // 2 + 8, _FIELD_HEIGHT + 2 * _FRAME
_COLOURS = {Side.WHITE: ("#f7efdc", "#b09c72", "#2b1c12"), Side.BLACK: ("#2a1d17", "#6f594a", "#f7efdc")}
_PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}


def diagram(
    position: Position,
    dice: Sequence[int] = (),
    steps: Sequence[Step] = (),
    mover: Side = Side.WHITE,
    mistaken: Sequence[Step] = (),
    *,
    opponents: bool = False,
) -> str:
    """Return the board as SVG, with the mover's home at the bottom right, the dice, and arrows for steps.

    The arrows of `mistaken` steps are red, and broad enough to show beside a green one that goes their way.
    With `opponents`, the dice and the steps are the opponent's.
    """
    arrows = (*_arrows(position, mistaken, "#c9382a", 6), *_arrows(position, steps, "#1b7f4b", 3, opponents))
    roller = mover.other if opponents else mover
    parts = [*_background(), *_checkers(position, mover), *arrows, *_dice(dice, roller)]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" '
        f'height="{HEIGHT}" role="img" font-family="sans-serif" font-size="13" text-anchor="middle">'
        f"<title>{position}</title>{''.join(parts)}</svg>"
    )


def _centre(place: int, level: float, near: bool = True) -> tuple[float, float]:
    """Return the centre of the checker at height `level`. `near` picks the mover's bar and tray."""
    rise = _FRAME + _RADIUS + 1 + 2 * _RADIUS * level
    if place in POINTS:
        column = 12 - place if place <= 12 else place - 13
        x, at_bottom = _FRAME + (column + 0.5) * _POINT + (_BAR if column > 5 else 0), place <= 12
    else:
        x, at_bottom = _MIDDLE_X if place == BAR else _TRAY_X, near
        rise += 0 if place == OFF else 8 * _RADIUS
    return x, HEIGHT - rise if at_bottom else rise


def _text(x: float, y: float, words: object, colour: str) -> str:
    return f'<text x="{x:g}" y="{y + 4.5:g}" fill="{colour}">{words}</text>'


def _circle(x: float, y: float, radius: float, paint: str) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" {paint}/>'


def _background() -> Iterator[str]:
    yield f'<rect width="{WIDTH}" height="{HEIGHT}" rx="10" fill="#4a2c17"/>'
    for left, width, fill in (
        (_FRAME, 6 * _POINT, "#c99b62"),
        (_MIDDLE_X + _BAR // 2, 6 * _POINT, "#c99b62"),
        (_TRAY_X - _TRAY // 2, _TRAY, "#85592f"),
    ):
        yield f'<rect x="{left}" y="{_FRAME}" width="{width}" height="{_FIELD_HEIGHT}" rx="3" fill="{fill}"/>'
    for point in POINTS:
        x = _centre(point, 0)[0]
        base, inward = (HEIGHT - _FRAME, -1) if point <= 12 else (_FRAME, 1)
        fill = "#7a3320" if point % 2 else "#ecd7a8"
        yield f'<path d="M{x - _RADIUS:g} {base}h{2 * _RADIUS}l{-_RADIUS} {175 * inward}z" fill="{fill}"/>'
        yield _text(x, base - inward * _FRAME / 2, point, "#e3c99c")


def _checkers(position: Position, mover: Side) -> Iterator[str]:
    facing = position.rules.game.facing
    for side, counts in ((mover, position.mover), (mover.other, position.opponent)):
        fill, edge, ink = _COLOURS[side]
        near = side is mover
        yield _text(_MIDDLE_X, HEIGHT - _FRAME / 2 if near else _FRAME / 2, pips(counts), "#fff")
        for place, count in enumerate(counts):
            shown = min(count, _TALLEST if place in POINTS else 1)
            for level in range(shown):
                x, y = _centre(facing(place) if place in POINTS and not near else place, level, near)
                yield _circle(x, y, _RADIUS - 0.5, f'class="{side}" fill="{fill}" stroke="{edge}"')
                if level == shown - 1 and (count > shown or place in (OFF, START)):
                    yield _text(x, y, count, ink)
                else:
                    yield _circle(x, y, 11, f'fill="none" stroke="{edge}" opacity=".6"')


def _dice(dice: Sequence[int], mover: Side) -> Iterator[str]:
    fill, _, ink = _COLOURS[mover]
    for index, die in enumerate(dice):
        x, y = _MIDDLE_X + _BAR / 2 + 3 * _POINT + 44 * (index - (len(dice) - 1) / 2), HEIGHT / 2
        yield f'<rect x="{x - 17:g}" y="{y - 17:g}" width="34" height="34" rx="7" fill="{fill}"/>'
        for cell in _PIPS[die]:
            yield _circle(x + 9 * (cell % 3 - 1), y + 9 * (cell // 3 - 1), 3, f'fill="{ink}"')


def _arrows(
    position: Position, steps: Sequence[Step], colour: str, width: int, opponents: bool = False
) -> Iterator[str]:
    counts = list(position.opponent if opponents else position.mover)

    def top_of(place: int) -> complex:
        if place not in POINTS:
            return complex(*_centre(place, 0, near=not opponents))
        point = position.rules.game.facing(place) if opponents else place
        return complex(*_centre(point, min(counts[place], _TALLEST) - 1))

    for step in steps:
        tail = top_of(step.source)
        counts[step.source] -= 1
        counts[step.target] += 1
        tip = top_of(step.target)
        along = (tip - tail) / abs(tip - tail)
        neck, shaft, barb = tip - (13 + width) * along, width * 1j * along, (width + 6) * 1j * along
        side, other = [tail + shaft, neck + shaft, neck + barb], [neck - barb, neck - shaft, tail - shaft]
        corners = " ".join(f"{corner.real:.1f},{corner.imag:.1f}" for corner in (*side, tip, *other))
        yield f'<polygon points="{corners}" fill="{colour}" stroke="#fff" opacity=".9"/>'
