"""Finds the cube action, or the best play, at every score of a match."""

from typing import Literal, NamedTuple

from nardi.coach.tools.scores import Away, at_score, away_scores
from nardi.engine import advice
from nardi.engine.threads import cores, parallel_map
from nardi.rules.play import Play
from nardi.rules.ruleset import Dice
from nardi.rules.situation import Situation

_NOISE = 1e-6
# A race is solved anew at each score, which is slow on one core. More would be taken from a server's games.
_MOST_THREADS = 2


class BestAtScore(NamedTuple):
    """The right choice at one score, and how much it gains over the next best."""

    situation: Situation
    best: Play | Literal["no_double", "double_take", "double_pass", "too_good"]
    margin: float


def grid_row(situation: Situation, dice: Dice, length: int, mine: Away) -> list[BestAtScore | None]:
    """Return the best choice at each of the opponent's scores, or None where there is nothing to decide."""

    def best_at(theirs: Away) -> BestAtScore | None:
        if (there := at_score(situation, length, mine, theirs)) is None:
            return None
        return _best_play(there, dice) if dice else _cube_action(there)

    return list(parallel_map(best_at, away_scores(situation.rules, length), min(cores(), _MOST_THREADS)))


def _best_play(situation: Situation, dice: Dice) -> BestAtScore | None:
    plays = advice.hint(situation, dice, top=2)
    return BestAtScore(situation, plays[0].play, plays[0].equity - plays[-1].equity) if plays else None


def _cube_action(situation: Situation) -> BestAtScore | None:
    if not situation.raise_can_gain:
        return None
    cube = advice.cube_advice(situation)
    gain = abs(min(cube.double_take, cube.double_pass) - cube.no_double)
    if cube.double:
        margin = min(gain, abs(cube.double_take - cube.double_pass))
        return BestAtScore(situation, "double_take" if cube.take else "double_pass", margin)
    too_good = cube.no_double > cube.double_pass + _NOISE
    return BestAtScore(situation, "too_good" if too_good else "no_double", gain)
