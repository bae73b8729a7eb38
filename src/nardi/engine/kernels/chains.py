"""Lists, turn by turn, the positions that one side of a race may be in, and the plays that lead on from them.

Each turn's positions are a layer, and the layers are a chain. Entry 0 of every layer is the goal. To keep
layers small, plays that cannot be the best are left out, and positions that hardly differ are merged.
"""

import math
from typing import NamedTuple

import numpy as np

from nardi.engine.kernels.generator import Slots
from nardi.engine.kernels.jit import allocating, inlined, inner
from nardi.engine.kernels.one_sided import (
    FIRST_ROLL,
    GROWTH,
    ODDS,
    ORDERS,
    POLICIES,
    ROLLS,
    SCORES,
    Solution,
    end_of,
    score_of,
    survival_of,
)
from nardi.engine.kernels.vectors import lanes_above
from nardi.engine.layout import BEAR_OFF_TURNS, GOAL, MAX_PARTIAL_PLAYS, Float64Array, Int32Array

_MAX_LAYER = 256
# The most plays of one roll that are compared.
_MAX_PLAYS = 11
# Every play is considered if its roll is likelier than the tolerance by this factor. For rarer rolls, only
# each policy's best is.
_THOROUGH = 300
# A play within this many turns of a policy's best may be worth more with the cube.
_CLOSE_TURNS = 0.03
_CLOSE_RATIOS = GROWTH**_CLOSE_TURNS
# A play other than the quickest is made less often, and its position counts that much less in a merge.
_ALTERNATIVE_SHARE = 0.25
# How much each score counts in the distance between two positions, once it is expressed in turns.
_DISTANCE_SCALES = np.array([1.0, *(0.2 / np.log(GROWTH[1:])), 1.0, 1.0, 1.0])
_FAR = 1e3


class Chain(NamedTuple):
    """One side's layers.

    `plays[starts[turn] + entry, roll]` has a count, and then that many entries of the next layer, the
    quickest first.
    """

    starts: Int32Array
    plays: Int32Array


@inlined
def width_of(chain: Chain, turn: int) -> int:
    """Return the number of entries in a layer. After the last layer there is only the goal."""
    return chain.starts[turn + 1] - chain.starts[turn] if turn + 1 < len(chain.starts) else 1


@allocating
def chain_of(home: Solution, outer: Solution, roots: Int32Array, tolerance: float) -> Chain:
    """Return a side's chain. Its first layer holds the goal and then the roots."""
    most = max((max(len(roots), _MAX_LAYER) + 1) * ROLLS * _MAX_PLAYS, MAX_PARTIAL_PLAYS)
    starts = np.empty(BEAR_OFF_TURNS + 2, np.int32)
    plays = np.empty((len(roots) + 1 + _MAX_LAYER * BEAR_OFF_TURNS, ROLLS, 1 + _MAX_PLAYS), np.int32)
    marks = np.zeros((2, outer.first + len(outer.scores)), np.int16)
    numbers, reals = np.empty((4, most), np.int32), np.empty((3 + SCORES, most))
    length = _fill_chain(home, outer, roots, tolerance, starts, plays, marks, numbers, reals)
    return Chain(starts[:length], plays)


@inner
def _fill_chain(
    home: Solution,
    outer: Solution,
    roots: Int32Array,
    tolerance: float,
    starts: Int32Array,
    plays: Int32Array,
    marks: Slots,
    numbers: Int32Array,
    reals: Float64Array,
) -> int:
    """Write the layers, and return the length of `starts`. The last three arguments are working space."""
    layer, reached, merged, listed = numbers[0], numbers[1], numbers[2], numbers[3]
    weights, chances, entries, seen = reals[0], reals[1], marks[0], marks[1]
    width, turn = len(roots) + 1, 0
    for root in range(len(roots)):
        layer[root + 1], weights[root + 1] = roots[root], 1 / len(roots)
    starts[0], reached[0], chances[0] = 0, GOAL, 0
    while width > 1 and turn <= BEAR_OFF_TURNS:
        start, count = starts[turn], 1
        for entry in range(1, width):
            for roll in range(ROLLS):
                chance, found = weights[entry] * ODDS[roll], plays[start + entry, roll]
                _choose_plays(
                    home, outer, layer[entry], FIRST_ROLL + roll, tolerance / chance, found, listed, seen
                )
                for play in range(1, found[0] + 1):
                    end = found[play]
                    if end != GOAL and not entries[end]:
                        entries[end], reached[count], chances[count] = count, end, 0
                        count += 1
                    chances[entries[end]] += chance * (_ALTERNATIVE_SHARE if play > 1 else 1.0)
                    found[play] = entries[end]
        for index in range(count):
            entries[reached[index]] = 0
        starts[turn + 1] = start + width
        width = _merge(home, outer, count, tolerance, numbers, reals)
        for entry in range(start + 1, starts[turn + 1]):
            for roll in range(ROLLS):
                for play in range(1, plays[entry, roll, 0] + 1):
                    plays[entry, roll, play] = merged[plays[entry, roll, play]] * (turn < BEAR_OFF_TURNS)
        turn += 1
    return turn + 1


@inlined
def _choose_plays(
    home: Solution,
    outer: Solution,
    position: int,
    roll: int,
    tolerance: float,
    found: Int32Array,
    listed: Int32Array,
    seen: Slots,
) -> None:
    """Write a count, and then the positions reached by those plays of a roll that may be the best."""
    quickest = end_of(home, outer, position, roll, 0)
    found[0], found[1] = 1, quickest
    if quickest == GOAL:
        return
    for policy in range(1, POLICIES):
        end = end_of(home, outer, position, roll, policy)
        if end != quickest:
            ratio = score_of(home, outer, end, policy) / score_of(home, outer, quickest, policy)
            _add_play(found, end if abs(ratio - 1) > tolerance else quickest)
    if tolerance * _THOROUGH > 1:
        return
    to_beat = survival_of(home, outer, quickest, 0) - tolerance * _THOROUGH / 30
    for index in range(_list_plays(home, outer, position, roll, listed, seen)):
        end = listed[index]
        wanted = lanes_above(to_beat, survival_of(home, outer, end, 0)) != 0
        for policy in range(POLICIES):
            best = score_of(home, outer, end_of(home, outer, position, roll, policy), policy)
            close = best * _CLOSE_RATIOS[policy] if policy else best + _CLOSE_TURNS
            wanted |= score_of(home, outer, end, policy) <= close
        for play in range(1, found[0] + 1 if wanted else 0):
            wanted &= not _are_alike(home, outer, end, found[play])
        if wanted:
            _add_play(found, end)


@inlined
def _are_alike(home: Solution, outer: Solution, one: int, other: int) -> bool:
    alike = True
    for kind in range(SCORES):
        score = score_of(home, outer, one, kind)
        alike &= abs(score - score_of(home, outer, other, kind)) <= 1e-9 * abs(score)
    return alike


@inner
def _add_play(found: Int32Array, end: int) -> None:
    is_new = found[0] < _MAX_PLAYS
    for play in range(1, found[0] + 1):
        is_new &= found[play] != end
    if is_new:
        found[0] += 1
        found[found[0]] = end


@inlined
def _list_plays(
    home: Solution, outer: Solution, position: int, roll: int, listed: Int32Array, seen: Slots
) -> int:
    """Write the positions that a roll reaches, and return their number. `seen` is all zeros, and left so."""
    count = 0
    for turn in range(1 + (roll >= FIRST_ROLL + 6)):
        listed[count], first, last, part = position, count, count + 1, roll
        while part:
            die, part, total = ORDERS[part - 1, turn, 0], ORDERS[part - 1, turn, 1], last
            for parent in listed[first:last]:
                steps = home if parent < outer.first else outer
                at = 6 * (parent - steps.first) + die
                for end in steps.targets[steps.starts[at] : steps.starts[at + 1]]:
                    listed[total] = end
                    total += not seen[end]
                    seen[end] = 1
            for end in listed[last:total]:
                seen[end] = 0
            first, last = last, total
        for end in listed[first:last]:
            listed[count] = end
            count += 1
    return count


@inner
def _merge(
    home: Solution, outer: Solution, count: int, tolerance: float, numbers: Int32Array, reals: Float64Array
) -> int:
    """Choose the next layer from the positions reached, and return its width.

    The position whose loss would matter most is added, again and again: that with the largest product of its
    chance and its squared distance from those already chosen. Each other is replaced by the nearest one
    chosen.
    """
    layer, reached, merged = numbers[0], numbers[1], numbers[2]
    weights, chances, distances, turns = reals[0], reals[1], reals[2], reals[3:]
    for index in range(count):
        merged[index], distances[index] = GOAL, _FAR * (index > 0)
        for kind in range(SCORES):
            score = abs(score_of(home, outer, reached[index], kind))
            in_turns = math.sqrt(score) if kind >= POLICIES else math.log(score) if kind else score
            turns[kind, index] = _DISTANCE_SCALES[kind] * in_turns
    width = 1
    while width < _MAX_LAYER:
        chosen, largest = 0, tolerance
        for index in range(count):
            if chances[index] * distances[index] > largest:
                chosen, largest = index, chances[index] * distances[index]
        if not chosen:
            break
        layer[width], weights[width] = reached[chosen], 0
        for index in range(count):
            distance = 0.0
            for kind in range(SCORES):
                distance += (turns[kind, index] - turns[kind, chosen]) ** 2
            merged[index] = width if distance < distances[index] else merged[index]
            distances[index] = min(distance, distances[index])
        width += 1
    for index in range(1, count):
        weights[merged[index]] += chances[index]
    return width
