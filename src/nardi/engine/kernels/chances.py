"""Evaluates a board: from the result if the game is over, else from the bear-off table or a network."""

import math

from nardi.engine.kernels.bits import byte_at
from nardi.engine.kernels.features import occupied
from nardi.engine.kernels.forward import KernelNet, forward
from nardi.engine.kernels.jit import inlined, inner
from nardi.engine.kernels.one_sided import table_row
from nardi.engine.kernels.race_bounds import bound_race
from nardi.engine.kernels.vectors import Vector, at_least, at_most, loader, store, total
from nardi.engine.layout import (
    BAR,
    BEAR_OFF_COLUMNS,
    BEAR_OFF_TURNS,
    CHECKERS,
    DRAW,
    ENEMY,
    FIRST_OFF,
    HOME,
    LOSE_MARS,
    LOSE_OIN,
    MOVER,
    OFF,
    OPPONENT,
    OPPOSED,
    OUTCOMES,
    OUTPUTS,
    SHARED,
    START,
    WIN_MARS,
    WIN_OIN,
    Float32Array,
    Float64Array,
    Int64Array,
    UInt8Array,
)

# The variance of a race's length in turns, per pip of the two sides' combined pip count.
_RACE_VARIANCE = 0.0345
# With contact, one extra turn decides the game this many times less often than in a race.
_CONTACT_SPREAD = 2.5
# The slope of the logistic curve that best fits the normal distribution.
_LOGISTIC_SLOPE = 1.7

_load_turns, _load_outputs = loader(BEAR_OFF_TURNS), loader(OUTPUTS)


@inlined
def is_over(board: UInt8Array) -> bool:
    return bool(board[OFF] == CHECKERS or board[ENEMY + OFF] == CHECKERS)


@inner
def evaluate_board(
    spec: Int64Array,
    net: KernelNet,
    table: Float32Array,
    starter: int,
    board: UInt8Array,
    chances: Float64Array,
) -> None:
    """Write the chances of a board whose opponent is on roll. Call `set_base` on the net first.

    Under the last-roll draw, `starter` is the side that started the game. Without that rule it is CENTRE.
    """
    for outcome in range(OUTCOMES):
        chances[outcome] = 0
    if is_over(board):
        _read_result(spec, board, chances)
    elif not spec[SHARED] and not (occupied(board, 0) | occupied(board, ENEMY)) >> HOME + 1:
        _look_up_bear_off(table, starter, board, chances)
    else:
        contact = forward(spec, net, board, len(net.widths))
        _softmax(spec, board, contact, net.sums, chances)
        if not contact:
            bound_race(spec, table, starter, board, chances)
        if starter:
            _estimate_draw(board, contact, starter, chances)


@inlined
def _worst_loss(spec: Int64Array, board: UInt8Array, loser: int, contact: bool) -> int:
    """Return the worst loss that a side can still suffer: 0 for an oin, 1 for a mars, 2 for a koks."""
    if board[loser + OFF]:
        return 0
    return 2 if spec[OPPOSED] and (contact or occupied(board, loser) >> BAR - HOME) else 1


@inlined
def _read_result(spec: Int64Array, board: UInt8Array, chances: Float64Array) -> None:
    if board[OFF] == board[ENEMY + OFF]:
        chances[DRAW] = 1
    else:
        loser = ENEMY if board[OFF] == CHECKERS else 0
        chances[(WIN_OIN if loser else LOSE_OIN) + _worst_loss(spec, board, loser, False)] = 1


@inlined
def _softmax(
    spec: Int64Array, board: UInt8Array, contact: bool, logits: Float32Array, chances: Float64Array
) -> None:
    """Turn the net's logits into chances, giving zero to outcomes that can no longer happen."""
    store(logits, 0, _exp(_load_outputs(logits, 0) - max(logits[WIN_OIN], logits[LOSE_OIN])))
    whole = 0.0
    for first, loser in ((WIN_OIN, ENEMY), (LOSE_OIN, 0)):
        worst = _worst_loss(spec, board, loser, contact)
        for size in range(3):
            chances[first + size] = logits[first + size] * (size <= worst)
            whole += chances[first + size]
    scale = 1 / whole
    for outcome in range(DRAW):
        chances[outcome] *= scale


@inlined
def _exp(powers: Vector) -> Vector:
    """Approximate `exp` in every lane: a Taylor series of x / 32, squared five times.

    `math.exp` would take one number at a time.
    """
    part = at_least(at_most(powers, 40), -40) * (1 / 32)
    series = part * (1 / 720) + 1 / 120
    for term in (1 / 24, 1 / 6, 1 / 2, 1.0, 1.0):
        series = series * part + term
    for _ in range(5):
        series *= series
    return series


@inlined
def _chance_to_finish_first(table: Float32Array, finisher: int, other: int, others_turns: int) -> float:
    """Return the chance that `other` is unfinished after as many turns as `finisher`, plus `others_turns`."""
    finishes = _load_turns(table, finisher) - _load_turns(table, finisher + 1)
    return max(total(finishes * _load_turns(table, other + 1 + others_turns)), 0.0)


@inner
def _look_up_bear_off(table: Float32Array, starter: int, board: UInt8Array, chances: Float64Array) -> None:
    mine, theirs = table_row(board, 0) * BEAR_OFF_COLUMNS, table_row(board, ENEMY) * BEAR_OFF_COLUMNS
    # The opponent rolls first, so when it finishes the mover has had one turn fewer.
    their_turns, my_turns = int(starter == MOVER), int(starter == OPPONENT) - 1
    wins, losses = (
        _chance_to_finish_first(table, mine, theirs, their_turns),
        _chance_to_finish_first(table, theirs, mine, my_turns),
    )
    scale = 1 / max(wins + losses, 1.0) if starter else 1 / (wins + losses)
    chances[WIN_MARS] = (
        min(_chance_to_finish_first(table, mine, theirs + FIRST_OFF, their_turns), wins) * scale
    )
    chances[LOSE_MARS] = (
        min(_chance_to_finish_first(table, theirs, mine + FIRST_OFF, my_turns), losses) * scale
    )
    chances[WIN_OIN] = wins * scale - chances[WIN_MARS]
    chances[LOSE_OIN] = losses * scale - chances[LOSE_MARS]
    chances[DRAW] = max(1 - wins - losses, 0.0) if starter else 0.0


@inner
def _estimate_draw(board: UInt8Array, contact: bool, starter: int, chances: Float64Array) -> None:
    """Move to the draw the starter's wins that a last turn would undo. The nets do not predict draws."""
    pips = 0
    for place in range(1, START + 1):
        pips += place * (byte_at(board, place) + byte_at(board, ENEMY + place))
    spread = math.sqrt(_RACE_VARIANCE * pips) * (_CONTACT_SPREAD if contact else 1.0)
    first = WIN_OIN if starter == MOVER else LOSE_OIN
    wins = chances[first] + chances[first + 1] + chances[first + 2]
    kept = wins * math.exp(-_LOGISTIC_SLOPE / spread)
    chances[DRAW] = min(max(wins - kept / (kept + 1 - wins), 0.0), chances[first])
    chances[first] -= chances[DRAW]
