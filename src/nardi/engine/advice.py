"""Gives hints and cube advice in the rules' own types, and validates input before it reaches a kernel."""

from collections.abc import Sequence

from nardi.engine.answers import Candidate, CubeAdvice, Probabilities, RollValue
from nardi.engine.arrays import all_rolls, board_of, play_of, roll_of
from nardi.engine.evaluator import evaluator_for
from nardi.engine.layout import MAX_PARTIAL_PLAYS, Float64Array
from nardi.engine.levels import ADVISING_LEVELS, DEFAULT_LEVEL, level_named
from nardi.engine.match_equity import winning_chance
from nardi.engine.network import Weights
from nardi.engine.search import CubeAnalysis, Search
from nardi.rules.errors import IllegalAction, whole_number
from nardi.rules.position import Position
from nardi.rules.situation import Situation

# A raise must gain more than rounding noise.
_SMALLEST_GAIN = 1e-6


def hint(
    situation: Situation,
    dice: Sequence[int],
    level: str = DEFAULT_LEVEL,
    top: int = 5,
    *,
    including: Position | None = None,
    weights: Weights | None = None,
) -> list[Candidate]:
    """Return the best plays, best first, or an empty list if the roll cannot be played.

    The legal play that reaches `including` is listed whatever its rank, and searched as deeply as the best.
    """
    roll = situation.rules.check_dice(dice)
    top = min(whole_number("top", top, 1, 10**9), MAX_PARTIAL_PLAYS)
    wanted = None if including is None else board_of(including)
    plays = search(situation, level, weights).plays(roll, top, wanted)
    steps, equities, depths = plays.steps.tolist(), plays.equities.tolist(), plays.depths.tolist()
    return [
        Candidate(
            play_of(situation.rules, plays.boards[rank], steps[rank]),
            equities[rank],
            probabilities_of(plays.chances[rank]),
            depths[rank],
        )
        for rank in sorted({*range(min(top, len(steps))), *plays.index_of(wanted).tolist()})
        if steps[rank]
    ]


def cube_advice(
    situation: Situation, level: str = DEFAULT_LEVEL, weights: Weights | None = None
) -> CubeAdvice:
    """Return whether the mover should raise before it rolls, and how the opponent should answer."""
    searcher = search(situation, level, weights)
    if reason := situation.raise_refusal():
        raise IllegalAction(reason)
    return advice_of(situation, searcher.cube())


def roll_values(situation: Situation) -> list[RollValue]:
    """Return the best play and equity of each distinct roll, without look-ahead."""
    best, dice = search(situation, "instant").every_roll(), situation.rules.game.dice
    rolls, odds = all_rolls(dice)
    return [
        RollValue(
            tuple(roll[:dice]),
            float(odds[index]),
            play_of(situation.rules, best.boards[index], int(best.steps[index])),
            float(best.equities[index]),
            probabilities_of(best.chances[index]),
        )
        for index, roll in enumerate(rolls.tolist())
    ]


def luck_of(situation: Situation, dice: Sequence[int]) -> float:
    """Return a roll's equity minus the mean equity of all rolls, without look-ahead."""
    equities = search(situation, "instant").every_roll().equities
    rolls, odds = all_rolls(situation.rules.game.dice)
    rolled = (rolls == roll_of(situation.rules.check_dice(dice))).all(1).argmax()
    return float(equities[rolled] - odds @ equities)


def match_winning_chance(situation: Situation, equity: float) -> float | None:
    """Convert the mover's equity to its chance of winning the match. Return None in money play."""
    situation.check()
    return winning_chance(evaluator_for(situation.rules, None), situation, equity)


def search(situation: Situation, level: str, weights: Weights | None = None) -> Search:
    """Validate a situation and return a `Search` of it at the named level."""
    situation.check()
    return Search(evaluator_for(situation.rules, weights), situation, level_named(level, ADVISING_LEVELS))


def advice_of(situation: Situation, cube: CubeAnalysis) -> CubeAdvice:
    """Turn the cube equities into verdicts: whether to raise, take and beaver."""
    gain = min(cube.double_take, cube.double_pass) - cube.no_double
    # Where waiting is only as good, raise if that cashes the game, or if a loss would end the match anyway.
    cashes = cube.double_take > cube.double_pass + _SMALLEST_GAIN
    risks_nothing = situation.length is not None and situation.score[1] + situation.stake >= situation.length
    needed = -_SMALLEST_GAIN if cashes or risks_nothing else _SMALLEST_GAIN
    return CubeAdvice(
        cube.no_double,
        cube.double_take,
        cube.double_pass,
        double=situation.raise_can_gain and gain > needed,
        take=cube.double_take <= cube.double_pass + _SMALLEST_GAIN,
        beaver=cube.beaver,
        probabilities=probabilities_of(cube.chances),
    )


def probabilities_of(chances: Float64Array) -> Probabilities:
    """Convert the chance of each outcome into cumulative `Probabilities`."""
    oin, mars, koks, _, lose_mars, lose_koks, _ = chances.tolist()
    win = min(oin + mars + koks, 1.0)
    return Probabilities(win, min(mars + koks, win), min(koks, win), lose_mars + lose_koks, lose_koks)
