"""Hints and cube decisions, in the rules' own terms. All is checked before it reaches a kernel."""

from collections.abc import Sequence

from nardi.engine.answers import Candidate, CubeAdvice, Probabilities
from nardi.engine.arrays import play_of
from nardi.engine.evaluator import shipped_evaluator
from nardi.engine.layout import DRAW, MOST_PARTIALS, Doubles
from nardi.engine.levels import ADVISING_LEVELS, DEFAULT_LEVEL, level_named
from nardi.engine.search import Search
from nardi.rules.errors import IllegalAction, whole_number
from nardi.rules.situation import Situation

# A raise must gain more than rounding noise.
_SMALLEST_GAIN = 1e-6


def hint(
    situation: Situation, dice: Sequence[int], level: str = DEFAULT_LEVEL, top: int = 5
) -> list[Candidate]:
    """The best plays, best first; none when nothing can be played."""
    roll = situation.rules.check_dice(dice)
    top = min(whole_number("top", top, 1, 10**9), MOST_PARTIALS)
    plays = search(situation, level).plays(roll, top)
    return [
        Candidate(
            play_of(situation.rules, board, int(steps)), float(equity), _probabilities(chances), int(depth)
        )
        for board, steps, chances, equity, depth in zip(*(field[:top] for field in plays), strict=True)
        if steps
    ]


def cube_advice(situation: Situation, level: str = DEFAULT_LEVEL) -> CubeAdvice:
    """Whether the mover should raise before it rolls, and how the opponent should answer."""
    searcher = search(situation, level)
    if reason := situation.raise_refusal():
        raise IllegalAction(reason)
    cube = searcher.cube()
    gain = min(cube.double_take, cube.double_pass) - cube.no_double
    # Where only rounding keeps a pass from being better, the game is as good as won: cash it.
    cashes = gain > -_SMALLEST_GAIN and cube.double_take > cube.double_pass + _SMALLEST_GAIN
    return CubeAdvice(
        cube.no_double,
        cube.double_take,
        cube.double_pass,
        double=situation.raise_can_gain and (gain > _SMALLEST_GAIN or cashes),
        take=cube.double_take <= cube.double_pass + _SMALLEST_GAIN,
        beaver=cube.beaver,
        probabilities=_probabilities(cube.chances),
    )


def search(situation: Situation, level: str) -> Search:
    situation.check()
    return Search(shipped_evaluator(situation.rules), situation, level_named(level, ADVISING_LEVELS))


def _probabilities(chances: Doubles) -> Probabilities:
    oin, mars, koks, _, lose_mars, lose_koks = chances[:DRAW].tolist()
    return Probabilities(min(oin + mars + koks, 1.0), mars + koks, koks, lose_mars + lose_koks, lose_koks)
