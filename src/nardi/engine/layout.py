"""Defines how positions, rules and stakes are laid out in the arrays that kernels take.

Numba compiles these constants into the kernels. So this file is part of the cache's key, and it must not
import constants from files that are not.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

UInt8Array: TypeAlias = NDArray[np.uint8]
Int64Array: TypeAlias = NDArray[np.int64]
Float32Array: TypeAlias = NDArray[np.float32]
Float64Array: TypeAlias = NDArray[np.float64]

# A board holds the mover's checker counts from index 0 and the opponent's from ENEMY, each side in its own
# numbering.
BOARD = 64
ENEMY = 32
OFF, HOME, HALFWAY, HEAD, BAR, START = 0, 6, 12, 24, 25, 26
CHECKERS = 15

# A spec encodes a rule set: these fields, then from FACING the opponent's number for each point.
HITTING, ONE_FROM_HEAD, LOCK_RULE, DOUBLES_TWICE, OPPOSED, SHARED, HIDE_BAN_REACH, BEAR_OFF_BAN, FACING = (
    range(9)
)

# A roll is MOST_DICE numbers, largest first, padded with zeros.
MAX_DICE = 3
# A play's steps are packed into one integer, the first lowest: 5 bits of source, 3 of die, 1 of hit.
STEP_BITS = 9
# The worst case is fifteen lone checkers: 3,876 partial plays of a double, and about 6,000 of tabula's three
# dice.
MAX_PARTIAL_PLAYS = 16384

# A network's first layer has a row for each count at each place of a board, then one for each feature.
COUNTS = CHECKERS + 1
BOARD_ROWS = BOARD * COUNTS
SIDE_FEATURES = 24
FEATURES = 2 * SIDE_FEATURES + 2
# Layers are summed in whole SIMD vectors, so a hidden layer's width is a multiple of HIDDEN_LANES and the
# last layer's is OUTPUTS.
HIDDEN_LANES = 32
OUTPUTS = 8
MAX_LAYER_WIDTH = 2048

# An array of chances has one entry for each outcome, for the side that has just played. Networks do not
# predict the draw.
WIN_OIN, WIN_MARS, WIN_KOKS, LOSE_OIN, LOSE_MARS, LOSE_KOKS, DRAW = range(7)
OUTCOMES = 7

# A row of the bear-off table is two sequences of chances. Each is padded by two, so that a whole vector can
# be loaded at an offset of up to two turns.
BEAR_OFF_TURNS = 32
FIRST_OFF = BEAR_OFF_TURNS + 2
BEAR_OFF_COLUMNS = 2 * FIRST_OFF

# A ladder has a row for each rung from the present stake up: what each outcome pays, then these flags.
MOVER_MAY_RAISE, OPPONENT_MAY_RAISE, BEAVERS = range(OUTCOMES, OUTCOMES + 3)
LADDER_COLUMNS = BEAVERS + 1
# Take points are computed from this many rungs, treating the last as if it could not be raised.
LADDER_RUNGS = 6
# The search carries a cubeful equity for each of this many rungs and each owner of the cube.
CARRIED_RUNGS = 4
CENTRE, MOVER, OPPONENT = range(3)
