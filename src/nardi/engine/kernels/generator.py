"""Generates every position that a roll can reach, one die at a time.

This is the compiled counterpart of `nardi.rules.turn`. Property tests check that the two agree.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from nardi.engine.kernels.bits import byte_at, highest_bit, lowest_bit
from nardi.engine.kernels.features import occupied
from nardi.engine.kernels.jit import inlined, inner
from nardi.engine.kernels.vectors import loader, store
from nardi.engine.layout import (
    BAR,
    BEAR_OFF_BAN,
    BOARD,
    CHECKERS,
    DOUBLES_TWICE,
    ENEMY,
    FACING,
    HALFWAY,
    HEAD,
    HIDE_BAN_REACH,
    HITTING,
    HOME,
    LOCK_RULE,
    MAX_PARTIAL_PLAYS,
    OFF,
    ONE_FROM_HEAD,
    START,
    STEP_BITS,
    Int64Array,
    UInt8Array,
)

# The columns of a partial play's state. NO_HIDE and NO_OFF count, in two bits for each point, the checkers
# that have hit this turn: those that may not hide, and those that are only barred from bearing off.
BOARD_KEY, KEY, SLOT, STEPS, OCCUPIED, DICE_USED, PIPS, HEAD_LEFT, TOP_SOURCE, NO_HIDE, NO_OFF = range(11)
STATE_FIELDS = NO_OFF + 1
TABLE_SIZE = 2 * MAX_PARTIAL_PLAYS
Slots: TypeAlias = NDArray[np.int16]

_KEYS = np.random.default_rng(0).integers(1, 2**62, BOARD + 3) * 2 + 1
_load_board = loader(BOARD)
_UNRESTRICTED, _MAY_NOT_HIDE, _MAY_NOT_BEAR_OFF = range(3)


@inner
def generate(
    spec: Int64Array, board: UInt8Array, roll: UInt8Array, boards: UInt8Array, states: Int64Array, seen: Slots
) -> tuple[int, int]:
    """Fill `boards[first:last]` and their `states` with a roll's plays, and return `first` and `last`.

    A roll that cannot be played gives the board unchanged. `seen` is a hash table, which must be all zeros
    and is left so.
    """
    double = spec[DOUBLES_TWICE] != 0 and roll[0] == roll[1]
    steps = 4 if double else 3 if roll[2] else 2
    store(boards, 0, _load_board(board, 0))
    for field in range(STATE_FIELDS):
        states[0, field] = 0
    states[0, OCCUPIED] = occupied(board, 0)
    opens_head = double and board[HEAD] == CHECKERS and (roll[0] == 3 or roll[0] == 4 or roll[0] == 6)
    states[0, HEAD_LEFT] = 4 if not spec[ONE_FROM_HEAD] else 2 if opens_head else 1
    states[0, TOP_SOURCE] = START
    # Two dice have at most 511 partial plays, and a small table stays in the L1 cache.
    mask = 1023 if steps == 2 else TABLE_SIZE - 1

    first, last, depth = 0, 1, 0
    while depth < steps:
        total = last
        for parent in range(first, last):
            used = states[parent, DICE_USED]
            previous = 0
            for index in range(steps):
                die = byte_at(roll, 0 if double else index)
                if not used >> index & 1 and die != previous:
                    previous = die
                    total = _extend(spec, boards, states, seen, mask, parent, total, die, index, depth, steps)
        if total == last:
            break
        first, last, depth = last, total, depth + 1
    for node in range(1, last):
        seen[states[node, SLOT]] = 0
    if 0 < depth < steps:
        last = _keep_most_pips(boards, states, first, last)
    return first, last


@inlined
def _extend(
    spec: Int64Array,
    boards: UInt8Array,
    states: Int64Array,
    seen: Slots,
    mask: int,
    parent: int,
    total: int,
    die: int,
    die_index: int,
    depth: int,
    steps: int,
) -> int:
    """Append the new partial plays that one more die gives from `parent`, and return the new total."""
    board = boards[parent]
    own = states[parent, OCCUPIED]
    highest = highest_bit(own)
    bans = spec[HIDE_BAN_REACH] != 0 or spec[BEAR_OFF_BAN] != 0
    # Without bans or locks the order of a double's steps does not matter, so only one order is tried.
    ordered = steps == 4 and not bans and not spec[LOCK_RULE]
    sources = 1 << BAR if board[BAR] else own & ((2 << states[parent, TOP_SOURCE]) - 1)
    if not states[parent, HEAD_LEFT]:
        sources &= ~(1 << HEAD)
    while sources:
        source = highest_bit(sources)
        sources ^= 1 << source
        target = max(min(source, BAR) - die, OFF)
        hit = False
        facing = ENEMY + spec[FACING + target]
        if target == OFF:
            if highest > HOME or (die > source and highest > source):
                continue
        else:
            hit = spec[HITTING] != 0 and board[facing] == 1
            if (board[facing] and not hit) or (board[START] and target <= HALFWAY):
                continue
        held = (own ^ (board[source] == 1) << source | 1 << target) & ~1
        if spec[LOCK_RULE] and _is_forbidden_lock(board, held):
            continue
        board_key = states[parent, BOARD_KEY] + _KEYS[target] - _KEYS[source] + (_KEYS[facing] if hit else 0)
        used = states[parent, DICE_USED] | 1 << die_index

        for kind in range(3 if states[parent, NO_HIDE] | states[parent, NO_OFF] else 1):
            no_hide, no_off = 0, 0
            if bans:
                no_hide, no_off = _move_hitters(spec, board, states[parent], kind, source, target, hit)
                if no_hide < 0:
                    continue
            key = board_key + used * _KEYS[BOARD]
            if depth + 1 < steps:
                key += _hash_hitters(no_hide, _KEYS[BOARD + 1]) + _hash_hitters(no_off, _KEYS[BOARD + 2])
            slot = key >> 32 & mask
            while seen[slot] and states[seen[slot], KEY] != key:
                slot = (slot + 1) & mask
            if seen[slot]:
                continue
            if total == MAX_PARTIAL_PLAYS:
                raise OverflowError("too many partial plays")
            seen[slot] = total
            child, state = boards[total], states[total]
            store(child, 0, _load_board(board, 0))
            child[source] -= 1
            child[target] += 1
            if hit:
                child[facing] = 0
                child[ENEMY + BAR] += 1
            state[BOARD_KEY], state[KEY], state[SLOT] = board_key, key, slot
            state[STEPS] = states[parent, STEPS] | (source | die << 5 | hit << 8) << STEP_BITS * depth
            state[OCCUPIED], state[DICE_USED], state[PIPS] = held, used, states[parent, PIPS] + die
            state[HEAD_LEFT] = states[parent, HEAD_LEFT] - (source == HEAD)
            state[TOP_SOURCE] = source if ordered else START
            state[NO_HIDE], state[NO_OFF] = no_hide, no_off
            total += 1
    return total


@inner
def _hash_hitters(hitters: int, key: int) -> int:
    # A single product would overflow and lose the bits of the high points.
    return (hitters & 0xFFFFFF) * key + (hitters >> 24) * (key >> 1 | 1) * key


@inner
def _move_hitters(
    spec: Int64Array, board: UInt8Array, state: Int64Array, kind: int, source: int, target: int, hit: bool
) -> tuple[int, int]:
    """Return NO_HIDE and NO_OFF after a checker of this kind makes the step.

    Return -1 for both if the source has no such checker, or a ban forbids the step.
    """
    no_hide, no_off = state[NO_HIDE], state[NO_OFF]
    no_hide_here, no_off_here = no_hide >> 2 * source & 3, no_off >> 2 * source & 3
    if kind == _UNRESTRICTED:
        if board[source] == no_hide_here + no_off_here:
            return -1, -1
    elif target == OFF and spec[BEAR_OFF_BAN]:
        return -1, -1
    elif kind == _MAY_NOT_HIDE:
        if not no_hide_here or (target != OFF and board[target]):
            return -1, -1
        no_hide -= 1 << 2 * source
    else:
        if not no_off_here:
            return -1, -1
        no_off -= 1 << 2 * source
    if target != OFF:
        if kind == _MAY_NOT_HIDE or (hit and target <= spec[HIDE_BAN_REACH]):
            no_hide += 1 << 2 * target
        elif kind == _MAY_NOT_BEAR_OFF or (hit and spec[BEAR_OFF_BAN]):
            no_off += 1 << 2 * target
    return no_hide, no_off


@inner
def _is_forbidden_lock(board: UInt8Array, held: int) -> bool:
    """Return whether the points held include six in a row with no enemy checker past them."""
    along_route = (held >> 12 & 0x1FFE) | (held & 0x1FFE) << 12
    pairs = along_route & along_route >> 1
    rows = pairs & pairs >> 2 & pairs >> 4
    if not rows:
        return False
    for place in range(OFF, lowest_bit(rows)):  # noqa: SIM110 (Numba compiles no generators here)
        if board[ENEMY + place]:
            return False
    return True


@inner
def _keep_most_pips(boards: UInt8Array, states: Int64Array, first: int, last: int) -> int:
    """Keep only the plays that move the most pips, each position once. Used when dice are left over."""
    most = 0
    for node in range(first, last):
        most = max(most, states[node, PIPS])
    kept = first
    for node in range(first, last):
        wanted = states[node, PIPS] == most
        for earlier in range(first, kept):
            wanted &= states[earlier, BOARD_KEY] != states[node, BOARD_KEY]
        if wanted:
            store(boards[kept], 0, _load_board(boards[node], 0))
            states[kept, BOARD_KEY], states[kept, STEPS] = states[node, BOARD_KEY], states[node, STEPS]
            kept += 1
    return kept
