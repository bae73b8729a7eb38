"""Each `check` that an exercise may name: a way to work its answer out again, by the rules or the engine."""

from itertools import product

import nardi
from nardi.rules.position import pips
from nardi.rules.ruleset import BAR, HOME, OFF, POINTS
from nardi.rules.sides import Side
from nardi.rules.steps import apply_step, board_refusal, step_from

HOME_POINTS = range(1, HOME + 1)
# In stakes. A strategy answer must lead by this much, so that no sound network would dispute it.
MARGIN = 0.015


def placed(tap):
    """Where checkers come, if they come as the game's set-up has them."""
    before, after = tap.match().state.checkers.white, tap.checkers(tap.becomes).white
    changed = {point for point in POINTS if before[point] != after[point]}
    assert all(after[point] == tap.rules.game.setup[point] for point in changed)
    return changed


def landing(tap):
    game, before, after = tap.rules.game, tap.match().position, tap.checkers(tap.becomes)
    (source,) = (point for point in POINTS if before.mover[point])
    step = step_from(game, before.opponent, source, tap.die)
    assert board_refusal(before.rules, before.mover, before.opponent, step) is None
    assert apply_step(game, before.mover, before.opponent, step) == (after.white, after.black)
    return {step.target}


# The places that are right.
TAPS = {
    "home": lambda _: set(HOME_POINTS),
    "far_home": lambda tap: set(map(tap.rules.game.facing, HOME_POINTS)),
    "bar": lambda _: {BAR},
    "setup": placed,
    "landing": landing,
}


def result_of(move):
    match = move.match()
    match.play(move.accepted()[0])
    return match.result


def is_best(move):
    ranked = nardi.hint(move.match(), top=100)
    best_wrong = next(each for each in ranked if each.play not in move.accepted())
    return ranked[0].play in move.accepted() and ranked[0].equity - best_wrong.equity > MARGIN


def holds_every_lit_point(move):
    holding = [play for play in move.roll().plays() if all(play.position.mover[point] for point in move.lit)]
    return set(holding) == set(move.accepted())


# Whether what the words claim is so.
MOVES = {
    "forced": lambda move: move.roll().plays() == move.accepted()[:1],
    "no_play": lambda move: not move.roll().plays(),
    "none_off": lambda move: all(step.target != OFF for play in move.roll().plays() for step in play.steps),
    "wins": lambda move: result_of(move).winner is Side.WHITE,
    "draws": lambda move: result_of(move).winner is None,
    "holds_lit": holds_every_lit_point,
    "best": is_best,
}


def shots(match):
    rolls = product(range(1, 7), repeat=2)
    return sum(any(play.position.opponent[BAR] for play in nardi.legal_plays(match, roll)) for roll in rolls)


def cube_action(match):
    advice = nardi.cube_hint(match)
    assert abs(min(advice.double_take, advice.double_pass) - advice.no_double) > MARGIN
    return "action.raise" if advice.double else "action.roll"


def cube_answer(match):
    assert match.phase is nardi.Phase.RAISED
    advice = nardi.cube_hint(match)
    assert abs(advice.double_take - advice.double_pass) > MARGIN
    return "action.take" if advice.take else "action.pass"


# The right choice, from the match as it is asked about and as it stands after `then`.
CHOICES = {
    "starter": lambda asked, _: f"side.{asked.turn}",
    "win": lambda asked, _: f"win.{asked.result.win}",
    "points": lambda _, after: after.result.points,
    "stake": lambda _, after: after.state.stake,
    "may_raise": lambda asked, _: "answer.yes" if asked.may_raise else "answer.no",
    "pips": lambda asked, _: pips(asked.state.checkers.white),
    "blots": lambda asked, _: sum(asked.state.checkers.white[point] == 1 for point in POINTS),
    "shots": lambda asked, _: shots(asked),
    "raise": lambda asked, _: cube_action(asked),
    "take": lambda asked, _: cube_answer(asked),
}
