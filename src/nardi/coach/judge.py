"""Asks the engine to judge one decision, or the luck of one roll."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from nardi.coach.reasons import explain
from nardi.coach.verdicts import NO_DIFFERENCE, SIZES, Choice, CubeAction, CubeEquities, Decision, Verdict
from nardi.engine import advice
from nardi.engine.arrays import board_of, play_of
from nardi.engine.evaluator import evaluator_for
from nardi.engine.layout import DRAW, Float64Array
from nardi.engine.levels import ADVISING_LEVELS, DEFAULT_LEVEL, level_named
from nardi.engine.search import Search
from nardi.rules.errors import IllegalAction, InvalidInput, Reason
from nardi.rules.play import Play
from nardi.rules.ruleset import Dice
from nardi.rules.situation import Situation
from nardi.rules.stakes import Win, at_limit, next_stake, payout

LISTED_PLAYS = 5
_PLAYS_SEARCHED_DEEPEST = 2
_EVERY_PLAY = 10**6
_ZERO_PLY_LEVEL = "instant"


def judge(
    decision: Decision,
    made: Play | CubeAction | None = None,
    level: str = DEFAULT_LEVEL,
    *,
    quick: bool = False,
) -> Verdict:
    """Rank a decision's choices, find the one `made` among them, and explain it if it is an error.

    A play that is given must be legal. A roll that cannot be played has one choice, with no steps. A play
    that is listed as no error has been searched as deeply as the best, unless `quick` is set and the play
    made is no error either.
    """
    if decision.ask == "play":
        if isinstance(made, str):
            raise InvalidInput(f"the dice have been rolled, so {made} is no choice")
        verdict = _judge_play(decision, made, level)
        if verdict.size or not quick:
            verdict = _with_close_plays_searched(verdict, level)
    else:
        verdict = _judge_cube(decision, made, level)
    return replace(verdict, findings=explain(verdict))


def luck(situation: Situation, dice: Dice, *, opens: bool = False) -> float:
    """Return a roll's equity minus the mean of all rolls.

    A roll that `opens` a game could have gone to either side, so it is compared with both sides' rolls.
    """
    if not opens:
        return advice.luck_of(situation, dice)
    rolls = advice.roll_values(situation)
    rolled = next(roll.equity for roll in rolls if sorted(roll.dice) == sorted(dice))
    theirs = replace(situation, position=situation.position.swapped(), score=situation.score[::-1])
    mine, others = (
        fmean(roll.equity for roll in each if len(set(roll.dice)) > 1)
        for each in (rolls, advice.roll_values(theirs))
    )
    return rolled - (mine - others) / 2


def _judge_play(decision: Decision, made: Play | None, level: str) -> Verdict:
    situation, dice = decision.situation, decision.dice
    zero_ply = advice.hint(situation, dice, _ZERO_PLY_LEVEL, 2)
    if not zero_ply:
        unplayable = next(roll for roll in advice.roll_values(situation) if not roll.play.steps)
        only = Choice(unplayable.play, unplayable.equity, unplayable.probabilities, 0)
        return Verdict(decision, (only,), only if made else None, counted=False)
    if len(zero_ply) > 1 and zero_ply[0].equity - zero_ply[-1].equity < NO_DIFFERENCE:
        zero_ply = advice.hint(situation, dice, _ZERO_PLY_LEVEL, _EVERY_PLAY)
    matters = zero_ply[0].equity - zero_ply[-1].equity >= NO_DIFFERENCE
    choices = tuple(_best_plays(decision, made, level if matters else _ZERO_PLY_LEVEL))
    chosen = next((choice for choice in choices if choice.action == made), None)
    return Verdict(decision, choices, chosen, counted=matters and chosen is not None)


def _with_close_plays_searched(verdict: Verdict, level: str) -> Verdict:
    """Search each play that only a shallow search has found close to the best, as if it had been made.

    Otherwise a review could list a play as good that its puzzle then fails.
    """
    if level_named(level, ADVISING_LEVELS).rollout:
        return verdict
    choices = list(verdict.choices)
    for index, choice in enumerate(verdict.choices):
        close = verdict.best.equity - choice.equity < SIZES["inaccuracy"]
        if close and verdict.is_shallow(choice) and isinstance(choice.action, Play):
            searched = _best_plays(verdict.decision, choice.action, level, deepest=1)
            choices[index] = next(each for each in searched if each.action == choice.action)
    return replace(verdict, choices=tuple(sorted(choices, key=lambda choice: -round(choice.equity, 9))))


def _best_plays(
    decision: Decision, made: Play | None, level: str, deepest: int = _PLAYS_SEARCHED_DEEPEST
) -> Iterator[Choice]:
    """Yield the best few plays and the play made, which is searched as deeply as the best."""
    rules, strength = decision.situation.rules, level_named(level, ADVISING_LEVELS)
    if made and strength.stages and not strength.rollout:
        # Only the loss of the play made matters, not the order of the others, so fewer are searched deeply.
        *first, last = strength.stages
        strength = replace(strength, stages=(*first, last._replace(keep=deepest, margin=last.margin / 2)))
    board = board_of(made.position) if made else None
    plays = Search(evaluator_for(rules, None), decision.situation, strength).plays(
        decision.dice, LISTED_PLAYS, board
    )
    ranks_made = plays.index_of(board).tolist()
    for rank in sorted({*range(min(LISTED_PLAYS, len(plays.steps))), *ranks_made}):
        play = (
            made
            if made and rank in ranks_made
            else play_of(rules, plays.boards[rank], int(plays.steps[rank]))
        )
        yield _choice(play, float(plays.equities[rank]), plays.chances[rank], int(plays.depths[rank]))


def _choice(
    action: Play | CubeAction, equity: float, chances: Float64Array, depth: int | None = None
) -> Choice:
    return Choice(action, equity, advice.probabilities_of(chances), depth, float(chances[DRAW]))


def _judge_cube(decision: Decision, made: Play | CubeAction | None, level: str) -> Verdict:
    situation = decision.situation
    equities: dict[CubeAction, float]
    cube = None
    if decision.ask == "answer_beaver":
        equities, chances = _after_beaver(situation, level)
    else:
        searcher = advice.search(situation, level)
        if reason := situation.raise_refusal():
            raise IllegalAction(reason)
        found = searcher.cube()
        cube, chances = CubeEquities(*found[:3]), found.chances
        if decision.ask == "raise":
            equities = {"roll": cube.no_double, "raise": min(cube.double_take, cube.double_pass)}
            if advice.advice_of(situation, found).double:
                equities = dict(reversed(equities.items()))
        else:
            equities = {"take": -found.next_rung_theirs, "pass": -cube.double_pass}
            if (beavered := _beavered(situation)) is not None:
                equities["beaver"] = (
                    -cube.double_take if found.beaver else _beaver_equity(situation, beavered, level)
                )
    choices = {action: _choice(action, equity, chances) for action, equity in equities.items()}
    if made is not None and (isinstance(made, Play) or made not in choices):
        raise IllegalAction(Reason.NO_BEAVER if made == "beaver" else Reason.NO_OFFER)
    ranked = tuple(sorted(choices.values(), key=lambda choice: -round(choice.equity, 5)))
    obvious = made == "roll" and cube is not None and cube.is_obvious
    return Verdict(decision, ranked, made and choices[made], made is not None and not obvious, cube)


def _after_beaver(situation: Situation, level: str) -> tuple[dict[CubeAction, float], Float64Array]:
    found = advice.search(situation, level).cube()
    equities: dict[CubeAction, float] = {"take": found.next_rung_theirs, "pass": -found.double_pass}
    return equities, found.chances


def _beavered(situation: Situation) -> Situation | None:
    """Return the raiser's situation after a beaver, or None if a beaver is not allowed."""
    stake = next_stake(situation.rules, situation.stake)
    if not situation.rules.beaver or at_limit(situation.rules, stake):
        return None
    return replace(situation, stake=stake, owner="opponent")


def _beaver_equity(situation: Situation, beavered: Situation, level: str) -> float:
    before, after = (payout(each.rules, each.stake, Win.OIN, raised=True) for each in (situation, beavered))
    return -max(_after_beaver(beavered, level)[0].values()) * after / before
