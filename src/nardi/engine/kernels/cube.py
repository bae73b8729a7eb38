"""Converts cubeless chances to cubeful equities, on any ladder, for money or at a match score.

It uses Janowski's model: an equity is a weighted mean of that with a dead cube and that with a perfectly live
cube, which is always turned exactly at the take point. Take points come from a recursion down the ladder, so
no formula assumes that a raise doubles the stake.
"""

from nardi.engine.kernels.jit import inner
from nardi.engine.layout import (
    BEAVERS,
    CARRIED_RUNGS,
    CENTRE,
    DRAW,
    LADDER_RUNGS,
    LOSE_OIN,
    MOVER,
    MOVER_MAY_RAISE,
    OPPONENT,
    OPPONENT_MAY_RAISE,
    WIN_OIN,
    Float64Array,
)

_TINY = 1e-12


@inner
def static_equities(
    chances: Float64Array, ladder: Float64Array, efficiency: float, equities: Float64Array
) -> None:
    """Fill `equities[rung, owner]` for the mover, if the opponent now rolls without raising."""
    # The model has only wins and losses, so a draw counts as half of each.
    half_draw = chances[DRAW] / 2
    wins = chances[WIN_OIN] + chances[WIN_OIN + 1] + chances[WIN_OIN + 2] + half_draw
    losses = chances[LOSE_OIN] + chances[LOSE_OIN + 1] + chances[LOSE_OIN + 2] + half_draw
    per_win, per_loss = 1 / (wins + _TINY), 1 / (losses + _TINY)
    # The take point (`low`) and cash point (`high`) of the rung above, and the equity at each.
    low, at_low, high, at_high, next_win, next_loss = 0.0, 0.0, 1.0, 0.0, 0.0, 0.0
    for rung in range(LADDER_RUNGS - 1, -1, -1):
        pays = ladder[rung]
        won, lost = (_TINY + half_draw) * pays[WIN_OIN], (_TINY + half_draw) * pays[LOSE_OIN]
        for size in range(3):
            won += chances[WIN_OIN + size] * pays[WIN_OIN + size]
            lost += chances[LOSE_OIN + size] * pays[LOSE_OIN + size]
        win, loss = won * per_win, lost * per_loss
        cash_point, at_cash, take_point, at_take = 1.0, win, 0.0, loss
        if pays[MOVER_MAY_RAISE] and rung < LADDER_RUNGS - 1:
            at_cash = pays[WIN_OIN]
            cash_point = _inverse_interpolate(low, at_low, 1.0, next_win, at_cash)
        if pays[OPPONENT_MAY_RAISE] and rung < LADDER_RUNGS - 1:
            at_take = pays[LOSE_OIN]
            take_point = _inverse_interpolate(0.0, next_loss, high, at_high, at_take)
        low, at_low, high, at_high, next_win, next_loss = take_point, at_take, cash_point, at_cash, win, loss
        if rung < CARRIED_RUNGS:
            dead = (1 - efficiency) * (won + lost)
            dead += half_draw * (2 * pays[DRAW] - pays[WIN_OIN] - pays[LOSE_OIN])
            equities[rung, CENTRE] = dead + efficiency * _live_cube_equity(
                wins, loss, low, at_low, high, at_high, win
            )
            equities[rung, MOVER] = dead + efficiency * _live_cube_equity(
                wins, loss, 0.0, loss, high, at_high, win
            )
            equities[rung, OPPONENT] = dead + efficiency * _live_cube_equity(
                wins, loss, low, at_low, 1.0, win, win
            )


@inner
def _inverse_interpolate(left: float, at_left: float, right: float, at_right: float, level: float) -> float:
    """Return where the line from (left, at_left) to (right, at_right) reaches `level`, within those ends."""
    share = (level - at_left) / max(at_right - at_left, _TINY)
    return left + (right - left) * min(max(share, 0.0), 1.0)


@inner
def _live_cube_equity(
    wins: float, loss: float, low: float, at_low: float, high: float, at_high: float, win: float
) -> float:
    """Interpolate at `wins` between (0, loss), (low, at_low), (high, at_high) and (1, win)."""
    if wins < low:
        return loss + (at_low - loss) * wins / low
    if wins > high:
        return at_high + (win - at_high) * (wins - high) / max(1 - high, _TINY)
    return at_low + (at_high - at_low) * (wins - low) / max(high - low, _TINY)


@inner
def taken_equity(equities: Float64Array, ladder: Float64Array, rung: int) -> tuple[float, bool]:
    """Return the mover's equity if it does not pass a raise from `rung`, and whether it should beaver."""
    take = equities[rung + 1, MOVER]
    if ladder[rung + 1, BEAVERS] and rung + 2 < CARRIED_RUNGS:
        beaver = min(equities[rung + 2, MOVER], ladder[rung + 1, WIN_OIN])
        if beaver > take:
            return beaver, True
    return take, False


@inner
def let_opponent_raise(equities: Float64Array, ladder: Float64Array) -> None:
    """Lower the mover's equities wherever the opponent does better to raise before it rolls."""
    for rung in range(CARRIED_RUNGS - 1):
        if ladder[rung, OPPONENT_MAY_RAISE]:
            raised = max(taken_equity(equities, ladder, rung)[0], ladder[rung, LOSE_OIN])
            equities[rung, CENTRE] = min(equities[rung, CENTRE], raised)
            equities[rung, OPPONENT] = min(equities[rung, OPPONENT], raised)
