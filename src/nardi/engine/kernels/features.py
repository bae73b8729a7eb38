"""Network inputs worked out from the rules: pips, shots, escapes, blocks.

Sets of points are bit masks in the numbering of the side described. Trained weights depend on every
number here: a change needs a new weights format.
"""

import math

import numpy as np

from nardi.engine.kernels.instructions import count_bits, highest_bit, lowest_bit
from nardi.engine.kernels.jit import inner
from nardi.engine.layout import (
    BAR,
    ENEMY,
    HITTING,
    HOME,
    OPPOSED,
    SHARED,
    SIDE_FEATURES,
    START,
    Bytes,
    Floats,
    Ints,
)

_POINTS = (1 << 25) - 2
_ENTRY_POINTS = 0b111111 << 19
_FIRST_HALF = 0xFFF << 13
_HOME_POINTS = 0b111111 << 1


def _escape_table() -> Bytes:
    """For each pattern of blocks on the next 12 points, the rolls in 36 that one checker can play."""
    is_open = [(np.arange(4096) >> (12 - distance) & 1) == 0 for distance in range(13)]
    rolls = [(a, b) for a in range(1, 7) for b in range(1, 7)]
    return np.array(sum(1 * is_open[a + b] * (is_open[a] | is_open[b]) for a, b in rolls), np.uint8)


_ESCAPES = _escape_table()
_REVERSED = np.array([int(f"{bits:012b}"[::-1], 2) for bits in range(4096)], np.int32)


@inner
def describe(spec: Ints, board: Bytes, features: Floats) -> bool:
    """Fill in the features of a board whose opponent is on roll. Returns whether there is contact."""
    mine, my_made, my_pips = _survey(board, 0)
    theirs, their_made, their_pips = _survey(board, ENEMY)
    contact = _routes_cross(spec, highest_bit(mine), highest_bit(theirs))
    _describe_side(spec, board, 0, mine, my_made, my_pips, theirs, their_made, contact, features, 0)
    _describe_side(
        spec, board, ENEMY, theirs, their_made, their_pips, mine, my_made, contact, features, SIDE_FEATURES
    )
    lead = (their_pips - my_pips - 4) / math.sqrt(my_pips + their_pips + 1)
    features[2 * SIDE_FEATURES] = 2 * lead / (2 + abs(lead))
    features[2 * SIDE_FEATURES + 1] = contact
    return contact


@inner
def _survey(board: Bytes, side: int) -> tuple[int, int, int]:
    """The places that a side occupies, those where it has two or more, and its pips."""
    occupied, made, pips = 0, 0, 0
    for place in range(1, START + 1):
        count = int(board[side + place])
        occupied |= (count > 0) << place
        made |= (count > 1) << place
        pips += count * min(place, BAR)
    return occupied, made, pips


@inner
def _seen_across(spec: Ints, points: int) -> int:
    """A set of points in the other side's numbering."""
    low, high = points >> 1 & 0xFFF, points >> 13 & 0xFFF
    if spec[OPPOSED]:
        return int(_REVERSED[low]) << 13 | int(_REVERSED[high]) << 1
    return points & _POINTS if spec[SHARED] else low << 13 | high << 1


@inner
def has_contact(spec: Ints, board: Bytes) -> bool:
    my_rear, their_rear = START, START
    while my_rear and not board[my_rear]:
        my_rear -= 1
    while their_rear and not board[ENEMY + their_rear]:
        their_rear -= 1
    return _routes_cross(spec, my_rear, their_rear)


@inner
def _routes_cross(spec: Ints, my_rear: int, their_rear: int) -> bool:
    return (2 << my_rear) - 1 & _seen_across(spec, (2 << their_rear) - 1) != 0


@inner
def _describe_side(
    spec: Ints,
    board: Bytes,
    side: int,
    own: int,
    made: int,
    pips: int,
    enemy: int,
    enemy_made: int,
    contact: bool,
    out: Floats,
    at: int,
) -> None:
    enemy_points = _seen_across(spec, enemy)
    blocked = _seen_across(spec, enemy_made) if spec[HITTING] else enemy_points
    passable = _POINTS & ~blocked & (_FIRST_HALF if board[side + START] else _POINTS)
    on_bar = int(board[side + BAR])
    # The start is left by the same steps as the bar.
    sources = own & _POINTS | (own >> START) << BAR
    rear = min(highest_bit(own), BAR)
    last_enemy = 0 if spec[OPPOSED] and enemy >> BAR else lowest_bit(enemy_points)

    outside_pips, crossings, contact_pips, spare_pips, mobility, tightest = 0, 0, 0, 0, 0, 36
    places = own
    while places:
        place = lowest_bit(places)
        places &= places - 1
        count, point = int(board[side + place]), min(place, BAR)
        outside = count * max(point - HOME, 0)
        escapes = _escapes(blocked, point)
        outside_pips += outside
        crossings += count * ((point - 1) // 6)
        contact_pips += count * max(point - last_enemy, 0)
        spare_pips += outside if point < 18 else 0
        mobility += outside * escapes
        tightest = min(tightest, escapes)
    out[at] = (pips - 100) * (1 / 80)
    out[at + 1] = outside_pips * (1 / 80)
    out[at + 2] = crossings * (1 / 15)
    out[at + 3] = rear * (1 / 24)
    if not contact:
        for index in range(4, SIDE_FEATURES):
            out[at + index] = 0
        return

    containment = 36
    for point in range(15, BAR + 1):
        containment = min(containment, _escapes(blocked, point))
    row, longest_row = blocked & (1 << rear) - 1, 0
    while row:
        row &= row >> 1
        longest_row += 1
    closed = count_bits(blocked & _ENTRY_POINTS) ** 2 * (1 / 36)
    anchors = made & (0x7F << 18)
    shots, double_shots, pips_lost = _shots(spec, sources, on_bar, passable, enemy_points & ~blocked)
    out[at + 4] = contact_pips * (1 / 100)
    out[at + 5] = shots * (1 / 18)
    out[at + 6] = double_shots * (1 / 12)
    out[at + 7] = pips_lost * (1 / 250)
    out[at + 8] = 1 - _escapes(blocked, rear) * (1 / 36)
    out[at + 9] = 1 - containment * (1 / 36)
    out[at + 10] = 1 - tightest * (1 / 36)
    out[at + 11] = (36 * outside_pips - mobility) * (1 / 1500)
    out[at + 12] = min(longest_row, 7) * (1 / 4)
    out[at + 13] = closed
    out[at + 14] = closed * math.sqrt(on_bar)
    out[at + 15] = (25 - lowest_bit(anchors)) * (1 / 6) if anchors else 0
    out[at + 16] = spare_pips * (1 / 40)
    out[at + 17] = count_bits(own & ~made & _POINTS) * (1 / 5)
    for die in range(1, 7):
        ways = count_bits((sources & ~_HOME_POINTS) >> die & passable)
        out[at + 17 + die] = 1 / (1 + ways)


@inner
def _escapes(blocked: int, point: int) -> int:
    return int(_ESCAPES[blocked << 12 >> point & 0xFFF])


@inner
def _shots(spec: Ints, sources: int, on_bar: int, passable: int, blots: int) -> tuple[int, int, int]:
    """Of 36 rolls of two dice: how many reach a blot, how many reach two, and the pips that they cost."""
    if not blots:
        return 0, 0, 0
    shots, double_shots, pips_lost = 0, 0, 0
    first_sources = 1 << BAR if on_bar else sources
    for a in range(1, 7):
        after_a = first_sources >> a & passable
        for b in range(1, a + 1):
            after_b = first_sources >> b & passable
            reach = after_a | after_b
            if a == b:
                for _ in range(4 - max(on_bar, 1) if after_a else 0):
                    reach |= (reach | sources) >> a & passable
            elif on_bar < 2:
                reach |= ((after_a | sources) >> b if after_a else 0) & passable
                reach |= ((after_b | sources) >> a if after_b else 0) & passable
            hits = reach & blots
            if hits:
                rolls = 1 if a == b else 2
                shots += rolls
                double_shots += rolls if hits & (hits - 1) else 0
                pips_lost += rolls * (highest_bit(hits) if spec[OPPOSED] else 25 - lowest_bit(hits))
    return shots, double_shots, pips_lost
