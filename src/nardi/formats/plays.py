"""Turns a written play into steps: the legal ones if there are any, and otherwise the steps as written."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from nardi.rules.errors import IllegalAction, InvalidInput, Reason
from nardi.rules.notation import Leg, entering_from_start, read_play
from nardi.rules.position import Position, place_name
from nardi.rules.ruleset import BAR, CHECKERS, OFF, POINTS, Counts, Dice
from nardi.rules.steps import Step, apply_step, board_refusal, step_from
from nardi.rules.turn import Turn


class ResolvedPlay(NamedTuple):
    """The steps of a written play, and the reason if they are illegal."""

    steps: tuple[Step, ...]
    illegal: Reason | None = None


def from_legs(position: Position, dice: Dice, legs: Sequence[Leg]) -> ResolvedPlay:
    """Return the steps of a written play.

    Legs may be merged or out of order, and need no hit marks, since the board that they leave decides.
    """
    legs = entering_from_start(legs, position)
    if (steps := _steps_in_written_order(position, dice, legs)) is not None:
        return ResolvedPlay(steps)
    turn = Turn(position, dice)
    if not turn.plays() and not legs:
        return ResolvedPlay(())
    mover = list(position.mover)
    for source, target in legs:
        mover[source] -= 1
        mover[target] += 1
    facing = position.rules.game.facing
    landed_on = {target for _, target in legs if target in POINTS and position.opponent[facing(target)] == 1}
    meant = [
        play
        for play in turn.plays()
        if list(play.position.mover) == mover
        and landed_on <= {step.target for step in play.steps if step.hit}
    ]
    if meant and all(source > target for source, target in legs):
        return ResolvedPlay(min(meant, key=lambda play: play.position.opponent[BAR]).steps)
    return ResolvedPlay(_as_written(position, legs), _reason(turn, legs))


def only_play(position: Position, dice: Dice) -> ResolvedPlay | None:
    """Return the roll's play if it is forced."""
    legal = Turn(position, dice).plays()
    return ResolvedPlay(legal[0].steps) if len(legal) == 1 else None


def from_board(position: Position, dice: Dice, mover: Counts, opponent: Counts) -> ResolvedPlay:
    """Return the steps that lead to a board.

    An illegal play reaches that board too, unless it moved the other side's checkers.
    """
    turn = Turn(position, dice)
    for play in turn.plays():
        if (play.position.mover, play.position.opponent) == (mover, opponent):
            return ResolvedPlay(play.steps)
    if not turn.plays() and (position.mover, position.opponent) == (mover, opponent):
        return ResolvedPlay(())
    before, after = Counter(dict(enumerate(position.mover))), Counter(dict(enumerate(mover)))
    sources, targets = (sorted(moved.elements(), reverse=True) for moved in (before - after, after - before))
    legs = list(map(Leg, sources, targets))
    facing = position.rules.game.facing
    for point in POINTS:
        if (
            legs
            and position.opponent[facing(point)] == 1
            and not opponent[facing(point)]
            and not mover[point]
        ):
            passing = next((leg for leg in legs if leg.source > point > leg.target), legs[0])
            at = legs.index(passing)
            legs[at : at + 1] = Leg(passing.source, point), Leg(point, passing.target)
    return ResolvedPlay(_as_written(position, legs), _reason(turn, legs))


def _steps_in_written_order(position: Position, dice: Dice, legs: Sequence[Leg]) -> tuple[Step, ...] | None:
    """Return the steps if the legs use every die legally in the order written, or else None.

    Most plays do, and this is far quicker than finding all the legal plays.
    """
    rules, game = position.rules, position.rules.game
    banned = rules.hide_ban != "off" or rules.hit_and_bear_off_ban

    def walk(mover: Counts, opponent: Counts, left: Dice, legs: Sequence[Leg]) -> tuple[Step, ...] | None:
        if not legs or not left:
            return None if legs or left else ()
        source, target = legs[0]
        for at, die in enumerate(left):
            step = step_from(game, opponent, source, die)
            arrives = step.target == target
            if source == OFF or step.target < target or (step.hit and (banned or not arrives)):
                continue
            if left.index(die) == at and board_refusal(rules, mover, opponent, step) is None:
                rest = legs[1:] if arrives else [Leg(step.target, target), *legs[1:]]
                after = apply_step(game, mover, opponent, step)
                if (steps := walk(*after, left[:at] + left[at + 1 :], rest)) is not None:
                    return step, *steps
        return None

    if game.one_from_head:
        return None
    roll = dice * 2 if game.doubles_twice and dice[0] == dice[1] else dice
    return walk(position.mover, position.opponent, tuple(sorted(roll, reverse=True)), legs)


def _as_written(position: Position, legs: Sequence[Leg]) -> tuple[Step, ...]:
    """Return a step for each leg that has a checker and does not end on the other side's point."""
    game = position.rules.game
    mover, opponent = position.mover, position.opponent
    steps = []
    left = [leg for leg in legs if leg.source != leg.target]
    while leg := next((leg for leg in left if mover[leg.source]), None):
        left.remove(leg)
        enemies = opponent[game.facing(leg.target)] if leg.target in POINTS else 0
        if enemies <= game.hitting and mover[OFF] < CHECKERS:
            steps.append(Step(*leg, min(leg.source, BAR) - leg.target, bool(enemies)))
            mover, opponent = apply_step(game, mover, opponent, steps[-1])
    return tuple(steps)


def _reason(turn: Turn, legs: Sequence[Leg]) -> Reason:
    try:
        if len(legs) <= len(turn.start.dice):
            read_play(turn, " ".join("/".join(map(place_name, leg)) for leg in legs))
    except IllegalAction as error:
        return error.reason
    except InvalidInput:
        pass
    return Reason.BACKWARDS if any(leg.target >= leg.source for leg in legs) else Reason.WRONG_DISTANCE
