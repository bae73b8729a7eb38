"""Measure the error of cubeful equities in bear-offs that are too long for the engine to solve unmerged.

The reference is a full two-sided table for money, which this script builds. Each needs about 400 MB.
"""

from itertools import combinations_with_replacement, pairwise

import numpy as np

from nardi import Position, Situation, rule_set
from nardi.engine.advice import search
from nardi.engine.arrays import all_rolls, board_of
from nardi.engine.evaluator import Pruning, evaluator_for
from nardi.engine.kernels.jit import uncached_kernel
from nardi.engine.kernels.vectors import at_least, loader, store
from nardi.engine.ladder import cubeless_stakes
from nardi.engine.layout import CHECKERS, ENEMY, HOME, START, Float32Array, Float64Array, Int64Array

RULES = rule_set(mars=False)
# The most checkers and the highest point of each table.
TABLES = ((9, 6), (11, 5), (15, 4))
SAMPLES = 300
MOST_PLAYS = 128
# The table's lanes are the equities with these owners of the cube, and then without a cube.
OWNERS = ("mover", "centre", "opponent")
load_lanes = loader(4)


def sides_of(checkers: int, highest: int) -> list[tuple[int, ...]]:
    """Return every side with at most this many checkers up to this point, in order of pips."""
    placings = sorted(combinations_with_replacement(range(highest + 1), checkers), key=sum)
    counts = ([each.count(point) for point in range(1, START + 1)] for each in placings)
    return [(CHECKERS - sum(side), *side) for side in counts]


def plays_of(sides: list[tuple[int, ...]]) -> tuple[Int64Array, Int64Array]:
    """Return `starts` and `ends`. Roll r takes side s to the sides in `ends` from `starts[21 * s + r]`."""
    digits = np.zeros(2 * ENEMY, np.int64)
    digits[1 : HOME + 1] = 16 ** np.arange(HOME)
    boards = np.array([board_of(Position(RULES, side, sides[1])) for side in sides])
    numbers = {code: number for number, code in enumerate((boards @ digits).tolist())}
    evaluator, rolls, stakes = evaluator_for(RULES), all_rolls(2)[0][None], cubeless_stakes(RULES)
    counts, ends = [0], []
    for board in boards:
        ranked = evaluator.best_plays(board[None], rolls, stakes, Pruning(0), MOST_PLAYS)
        counts.extend(ranked.found)
        ends.extend(map(numbers.get, ranked.boards[np.arange(MOST_PLAYS) < ranked.found[:, None]] @ digits))
    return np.cumsum(counts), np.array(ends)


@uncached_kernel
def fill(played: Float32Array, starts: Int64Array, ends: Int64Array, odds: Float64Array) -> None:
    """Fill `played[one, other]` with the equities of `one` when `other` is about to raise or roll."""
    width, rolling = len(played), np.zeros(4, np.float32)
    played[0] = 1
    for newest in range(1, width):
        for pair in range(1, 2 * newest):
            mover, other = (newest, pair) if pair < newest else (pair - newest + 1, newest)
            mean = load_lanes(rolling, 0) * 0
            for roll in range(21):
                best = mean * 0 - 2
                for play in range(starts[21 * mover + roll], starts[21 * mover + roll + 1]):
                    best = at_least(best, load_lanes(played, 4 * (ends[play] * width + other)))
                mean += best * odds[roll]
            store(rolling, 0, mean)
            raised, lanes = min(2 * rolling[2], 1), played[other, mover]
            lanes[0], lanes[1] = -rolling[2], -max(rolling[1], raised)
            lanes[2], lanes[3] = -max(rolling[0], raised), -rolling[3]


def errors_in(checkers: int, highest: int) -> Float64Array:
    """Return the errors for each owner of the cube in close bear-offs."""
    sides, odds = sides_of(checkers, highest), all_rolls(2)[1]
    starts, ends = plays_of(sides)
    played = np.zeros((len(sides), len(sides), 4), np.float32)
    fill(played, starts, ends, odds)
    rng, errors = np.random.default_rng(0), []
    while len(errors) < SAMPLES:
        mover, other = rng.integers(1, len(sides), 2)
        spans = pairwise(starts[21 * mover : 21 * mover + 22])
        exact = odds @ [played[ends[first:last], other].max(0) for first, last in spans]
        if abs(exact[3]) < 0.8:
            position = Position(RULES, sides[mover], sides[other])
            situations = (Situation(position, 1 + (owner != "centre"), owner) for owner in OWNERS)
            errors.append([search(each, "strong").cube().no_double for each in situations] - exact[:3])
    return np.abs(errors)


def main() -> None:
    print("| Bear-offs | Mean error | Largest error |\n|---|---|---|")
    for checkers, highest in TABLES:
        errors = errors_in(checkers, highest)
        print(f"| Up to {checkers} checkers on {highest} points | {errors.mean():.4f} | {errors.max():.4f} |")


if __name__ == "__main__":
    main()
