"""Converts the rules' values to the arrays that kernels take, and back. `layout` describes the arrays."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from nardi.engine import layout
from nardi.engine.layout import BOARD, ENEMY, MAX_DICE, START, STEP_BITS, Float64Array, Int64Array, UInt8Array
from nardi.rules.play import Play
from nardi.rules.position import Position
from nardi.rules.ruleset import POINTS, RuleSet
from nardi.rules.steps import Step, landing

_PLACES = START + 1
_PADDING = (0,) * (ENEMY - _PLACES)
_OTHER_SIDES_OUTCOMES = np.array([3, 4, 5, 0, 1, 2, layout.DRAW])


@lru_cache(maxsize=64)
def spec_of(rules: RuleSet) -> Int64Array:
    """Encode a rule set's rules of movement as an array."""
    game = rules.game
    spec = np.zeros(layout.FACING + _PLACES, np.int64)
    spec[layout.HITTING] = game.hitting
    spec[layout.ONE_FROM_HEAD] = game.one_from_head
    spec[layout.LOCK_RULE] = game.lock_rule
    spec[layout.DOUBLES_TWICE] = game.doubles_twice
    spec[layout.OPPOSED] = game.layout == "opposed"
    spec[layout.SHARED] = game.layout == "shared"
    spec[layout.HIDE_BAN_REACH] = {"off": 0, "home": layout.HOME, "board": layout.HEAD}[rules.hide_ban]
    spec[layout.BEAR_OFF_BAN] = rules.hit_and_bear_off_ban
    for point in POINTS:
        spec[layout.FACING + point] = game.facing(point)
    return spec


def board_of(position: Position) -> UInt8Array:
    """Encode a position as a board array. The position must have passed its `check`."""
    return np.frombuffer(bytearray((*position.mover, *_PADDING, *position.opponent, *_PADDING)), np.uint8)


def position_of(rules: RuleSet, board: UInt8Array) -> Position:
    counts = board.tobytes()
    return Position(rules, tuple(counts[:_PLACES]), tuple(counts[ENEMY : ENEMY + _PLACES]))


def play_of(rules: RuleSet, board: UInt8Array, packed_steps: int) -> Play:
    return Play(_unpacked(packed_steps), position_of(rules, board))


@lru_cache(maxsize=16384)
def _unpacked(packed_steps: int) -> tuple[Step, ...]:
    steps = []
    while packed_steps:
        source, die = packed_steps & 31, packed_steps >> 5 & 7
        steps.append(Step(source, landing(source, die), die, bool(packed_steps >> 8 & 1)))
        packed_steps >>= STEP_BITS
    return tuple(steps)


def roll_of(dice: Sequence[int]) -> UInt8Array:
    return np.array(sorted([*dice, 0], reverse=True)[:MAX_DICE], np.uint8)


@lru_cache
def all_rolls(dice: int) -> tuple[UInt8Array, Float64Array]:
    """Return every distinct roll of this many dice, and the probability of each."""
    ways = Counter(tuple(sorted(roll)) for roll in product(range(1, 7), repeat=dice))
    return np.array([roll_of(roll) for roll in ways]), np.array(list(ways.values())) / 6**dice


def swap_boards(boards: UInt8Array) -> UInt8Array:
    """Return the same boards as the other side sees them."""
    return np.concatenate((boards[..., ENEMY:BOARD], boards[..., :ENEMY]), axis=-1)


def swap_chances(chances: Float64Array) -> Float64Array:
    return np.take(chances, _OTHER_SIDES_OUTCOMES, axis=-1)


def is_over(boards: UInt8Array) -> NDArray[np.bool_]:
    return (boards[..., layout.OFF] >= layout.CHECKERS) | (boards[..., ENEMY + layout.OFF] >= layout.CHECKERS)
