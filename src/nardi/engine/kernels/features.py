"""Computes the networks' derived inputs: pips, shots, escapes and blocks.

Sets of points are bit masks in the numbering of the side described. Trained weights depend on every number
here, so any change needs a new version of the weights format.
"""

import math

import numpy as np

from nardi.engine.kernels.bits import byte_at, count_bits, highest_bit, lowest_bit
from nardi.engine.kernels.jit import inlined, inner
from nardi.engine.kernels.vectors import (
    Vector,
    lanes_above,
    leading_zeros,
    loader,
    total,
    trailing_zeros,
    where_any,
)
from nardi.engine.layout import (
    BAR,
    ENEMY,
    HITTING,
    HOME,
    OPPOSED,
    SHARED,
    SIDE_FEATURES,
    START,
    Float32Array,
    Int64Array,
    UInt8Array,
)

_POINTS = (1 << 25) - 2
_ENTRY_POINTS = 0b111111 << 19
_FIRST_HALF = 0xFFF << 13
_HOME_POINTS = 0b111111 << 1

_load_side = loader(ENEMY)
_load_rolls = loader(16)


def _escape_table() -> UInt8Array:
    """Return, for each pattern of blocks on the next 12 points, how many of 36 rolls a checker can play."""
    is_open = [(np.arange(4096) >> (12 - distance) & 1) == 0 for distance in range(13)]
    rolls = [(a, b) for a in range(1, 7) for b in range(1, 7)]
    return np.array(sum(1 * is_open[a + b] * (is_open[a] | is_open[b]) for a, b in rolls), np.uint8)


_ESCAPES = _escape_table()
_REVERSED = np.array([int(f"{bits:012b}"[::-1], 2) for bits in range(4096)], np.int32)
# Each roll has one SIMD lane. Unused lanes hold a die so large that it shifts every checker off the board.
_NO_DIE = 31
_HIGH_DICE, _LOW_DICE = np.array(
    [(high, low) for high in range(1, 7) for low in range(1, high)] + [(_NO_DIE, _NO_DIE)], np.int32
).T.copy()
_DOUBLES = np.array([*range(1, 7)] + [_NO_DIE] * 10, np.int32)
# Four sums over a side's checkers are packed into one integer, 16 bits each: pips, pips to reach home,
# quarters to cross, and spare pips.
_SUMS = np.array(
    [
        point | outside << 16 | max(point - 1, 0) // 6 << 32 | outside * (point < 18) << 48
        for point, outside in ((min(place, BAR), max(min(place, BAR) - HOME, 0)) for place in range(ENEMY))
    ]
)
_RECIPROCALS = (1 / np.arange(1, ENEMY)).astype(np.float32)


@inlined
def occupied(board: UInt8Array, side: int) -> int:
    """Return a bit mask of the places where a side has checkers in play."""
    return lanes_above(_load_side(board, side), 0) & ~1


@inlined
def fill_features(spec: Int64Array, board: UInt8Array, features: Float32Array) -> bool:
    """Fill in the features of a board whose opponent is on roll, and return whether there is contact."""
    contact = has_contact(spec, board)
    my_pips = _fill_side_features(spec, board, 0, contact, features, 0)
    their_pips = _fill_side_features(spec, board, ENEMY, contact, features, SIDE_FEATURES)
    lead = (their_pips - my_pips - 4) / math.sqrt(my_pips + their_pips + 1)
    features[2 * SIDE_FEATURES] = 2 * lead / (2 + abs(lead))
    features[2 * SIDE_FEATURES + 1] = contact
    return contact


@inlined
def _to_other_numbering(spec: Int64Array, points: int) -> int:
    """Convert a bit mask of points to the other side's numbering."""
    low, high = points >> 1 & 0xFFF, points >> 13 & 0xFFF
    if spec[OPPOSED]:
        return np.int64(_REVERSED[low]) << 13 | np.int64(_REVERSED[high]) << 1  # type: ignore[return-value]
    return points & _POINTS if spec[SHARED] else low << 13 | high << 1


@inlined
def has_contact(spec: Int64Array, board: UInt8Array) -> bool:
    my_rear, their_rear = highest_bit(occupied(board, 0) | 1), highest_bit(occupied(board, ENEMY) | 1)
    return (2 << my_rear) - 1 & _to_other_numbering(spec, (2 << their_rear) - 1) != 0


@inner
def _fill_side_features(
    spec: Int64Array, board: UInt8Array, side: int, contact: bool, out: Float32Array, at: int
) -> int:
    """Write one side's features to `out` from index `at`, and return its pip count."""
    at &= 0xFF  # tells the compiler that it is not negative, which saves a test at each index
    side &= ENEMY
    own, enemy = occupied(board, side), occupied(board, ENEMY - side)
    made = lanes_above(_load_side(board, side), 1) & ~1
    enemy_points = _to_other_numbering(spec, enemy)
    blocked = enemy_points
    if spec[HITTING]:
        blocked = _to_other_numbering(spec, lanes_above(_load_side(board, ENEMY - side), 1))
    rear = min(highest_bit(own), BAR)
    last_enemy = 0 if spec[OPPOSED] and enemy >> BAR else lowest_bit(enemy_points)

    sums, contact_pips, mobility, fewest_escapes = 0, 0, 0, 36
    places = own
    while places:
        place = lowest_bit(places)
        places &= places - 1
        count, point = byte_at(board, side + place), min(place, BAR)
        escapes = _escapes(blocked, point)
        sums += count * _SUMS[place]
        contact_pips += count * max(point - last_enemy, 0)
        mobility += count * max(point - HOME, 0) * escapes
        fewest_escapes = min(fewest_escapes, escapes)
    pips, outside_pips = sums & 0xFFFF, sums >> 16 & 0xFFFF
    out[at] = _ratio(pips - 100, 80)
    out[at + 1] = _ratio(outside_pips, 80)
    out[at + 2] = _ratio(sums >> 32 & 0xFFFF, 15)
    out[at + 3] = _ratio(rear, 24)
    if not contact:
        for index in range(4, SIDE_FEATURES):
            out[at + index] = 0
        return pips

    passable = _POINTS & ~blocked & (_FIRST_HALF if board[side + START] else _POINTS)
    on_bar = byte_at(board, side + BAR)
    # A checker enters from tabula's start by the same steps as from the bar.
    sources = own & _POINTS | (own >> START) << BAR
    containment = 36
    for point in range(15, BAR + 1):
        containment = min(containment, _escapes(blocked, point))
    row, longest_row = blocked & (1 << rear) - 1, 0
    for _ in range(7):
        longest_row += row != 0
        row &= row >> 1
    closed = count_bits(blocked & _ENTRY_POINTS)
    anchors = made & (0x7F << 18)
    shots, double_shots, pips_lost = _shots(spec, sources, on_bar, passable, enemy_points & ~blocked)
    out[at + 4] = _ratio(contact_pips, 100)
    out[at + 5] = _ratio(shots, 18)
    out[at + 6] = _ratio(double_shots, 12)
    out[at + 7] = _ratio(pips_lost, 250)
    out[at + 8] = _ratio(36 - _escapes(blocked, rear), 36)
    out[at + 9] = _ratio(36 - containment, 36)
    out[at + 10] = _ratio(36 - fewest_escapes, 36)
    out[at + 11] = _ratio(36 * outside_pips - mobility, 1500)
    out[at + 12] = _ratio(longest_row, 4)
    out[at + 13] = _ratio(closed * closed, 36)
    out[at + 14] = _ratio(closed * closed, 36) * math.sqrt(np.float32(on_bar))
    out[at + 15] = _ratio(max(25 - lowest_bit(anchors), 0), 6)
    out[at + 16] = _ratio(sums >> 48, 40)
    out[at + 17] = _ratio(count_bits(own & ~made & _POINTS), 5)
    for die in range(1, 7):
        out[at + 17 + die] = _RECIPROCALS[count_bits((sources & ~_HOME_POINTS) >> die & passable)]
    return pips


@inner
def _ratio(part: int, whole: int) -> np.float32:
    return np.float32(part) * np.float32(1 / whole)


@inner
def _escapes(blocked: int, point: int) -> int:
    return byte_at(_ESCAPES, blocked << 12 >> point & 0xFFF)


@inlined
def _shots(spec: Int64Array, sources: int, on_bar: int, passable: int, blots: int) -> tuple[int, int, int]:
    """Return how many of 36 rolls hit a blot, how many can hit two, and the pips that the hits cost."""
    if not blots:
        return 0, 0, 0
    high, low, double = _load_rolls(_HIGH_DICE, 0), _load_rolls(_LOW_DICE, 0), _load_rolls(_DOUBLES, 0)
    first_sources = 1 << BAR if on_bar else sources
    after_high, after_low = first_sources >> high & passable, first_sources >> low & passable
    second = where_any(after_high, (after_high | sources) >> low)
    second |= where_any(after_low, (after_low | sources) >> high)
    reach = after_high | after_low | second & (passable if on_bar < 2 else 0)
    double_reach = first_sources >> double & passable
    for step in range(1, 4):
        further = where_any(double_reach, (double_reach | sources) >> double)
        double_reach |= further & (passable if step + on_bar <= 4 else 0)
    packed = total(_pack_shots(spec, reach & blots) * 2 + _pack_shots(spec, double_reach & blots))
    return packed & 0xFF, packed >> 8 & 0xFF, packed >> 16


@inlined
def _pack_shots(spec: Int64Array, hits: Vector) -> Vector:
    """Pack for each roll whether it hits (byte 0), whether it hits two (byte 1) and the pips lost (above)."""
    pips = (leading_zeros(hits) * -1 + 31) if spec[OPPOSED] else (trailing_zeros(hits) * -1 + 25)
    return where_any(hits, pips * 0x10000 + 1) + where_any(hits & (hits - 1), hits * 0 + 0x100)
