"""Defines a step, one checker moving by one die, and the rules of the board that can forbid it."""

from functools import cache
from itertools import compress
from typing import NamedTuple

from nardi.rules.errors import Reason
from nardi.rules.ruleset import BAR, HALFWAY, HEAD, HOME, OFF, POINTS, START, Counts, Game, RuleSet

LOCK_LENGTH = 6


class Step(NamedTuple):
    """One checker's move by one die.

    Points are in the mover's numbering: 25 is the bar, 26 is tabula's start, and 0 is borne off.
    """

    source: int
    target: int
    die: int
    hit: bool = False


def landing(source: int, die: int) -> int:
    """Return the place that a die takes a checker to."""
    return max(min(source, BAR) - die, OFF)


# Built in advance, because finding the plays of a double tries thousands of steps.
_STEPS = [
    [tuple(Step(source, landing(source, die), die, hit) for hit in (False, True)) for die in range(7)]
    for source in range(START + 1)
]


def rearmost(side: Counts) -> int:
    """Return the place of a side's checker that has furthest to go."""
    return next(compress(range(START, OFF, -1), reversed(side)), OFF)


def step_from(game: Game, opponent: Counts, source: int, die: int) -> Step:
    """Return the step that a die makes from a source, legal or not, marked if it hits."""
    plain, hitting = _STEPS[source][die]
    hits = game.hitting and plain.target != OFF and opponent[game.facing(plain.target)] == 1
    return hitting if hits else plain


def apply_step(game: Game, mover: Counts, opponent: Counts, step: Step) -> tuple[Counts, Counts]:
    """Return the mover's and the opponent's checkers after a step, legal or not."""
    if step.hit:
        opponent = _moved(opponent, game.facing(step.target), BAR)
    return _moved(mover, step.source, step.target), opponent


def _moved(side: Counts, source: int, target: int) -> Counts:
    counts = list(side)
    counts[source] -= 1
    counts[target] += 1
    return tuple(counts)


def board_refusal(rules: RuleSet, mover: Counts, opponent: Counts, step: Step) -> Reason | None:
    """Return why the board forbids a step, or None. Rules about earlier steps are in `turn`."""
    game, (source, target, die, hit) = rules.game, step
    if not mover[source]:
        return Reason.NO_CHECKER
    if mover[BAR] and source != BAR:
        return Reason.ENTER_FIRST
    if target == OFF:
        highest = rearmost(mover)
        if highest > HOME:
            return Reason.NOT_ALL_HOME
        return Reason.HIGHER_CHECKER if die > source and highest > source else None
    if mover[START] and target <= HALFWAY:
        return Reason.NOT_ALL_ENTERED
    if opponent[game.facing(target)] and not hit:
        return Reason.BLOCKED
    if game.lock_rule and holds_forbidden_lock(game, _moved(mover, source, target), opponent):
        return Reason.LOCK
    return None


class StepFinder:
    """Lists the steps that the board allows, for the many boards of one turn."""

    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules
        self._known: dict[tuple[Counts, int], list[Step | None]] = {}

    def steps(self, mover: Counts, opponent: Counts, die: int) -> list[Step]:
        """Return the steps of a die that `board_refusal` accepts, the rearmost checker's first."""
        rules = self._rules
        if mover[BAR] or mover[START] or rules.game.lock_rule or not any(mover[HOME + 1 :]):
            sources = [BAR] if mover[BAR] else compress(range(START, OFF, -1), reversed(mover))
            steps = (step_from(rules.game, opponent, source, die) for source in sources)
            return [step for step in steps if not board_refusal(rules, mover, opponent, step)]
        # On most boards only the opponent's points can forbid a step, and those seldom change in a turn.
        if (by_source := self._known.get((opponent, die))) is None:
            by_source = self._known[opponent, die] = _unblocked_steps(rules.game, opponent, die)
        return list(filter(None, compress(by_source, mover[HEAD:die:-1])))


def _unblocked_steps(game: Game, opponent: Counts, die: int) -> list[Step | None]:
    """Return each point's step that stays on the board, from 24 down, or None where it is blocked."""
    most = 1 if game.hitting else 0
    return [
        steps[opponent[facing]] if opponent[facing] <= most else None
        for steps, facing in _steps_on_the_board(game, die)
    ]


@cache
def _steps_on_the_board(game: Game, die: int) -> list[tuple[tuple[Step, ...], int]]:
    """Return each point's plain and hitting step, from 24 down, with the opponent's number for the target."""
    return [(_STEPS[source][die], game.facing(source - die)) for source in range(HEAD, die, -1)]


def holds_forbidden_lock(game: Game, side: Counts, enemy: Counts) -> bool:
    """Return whether `side` holds six points in a row that no enemy checker has passed."""
    if not game.lock_rule or enemy[OFF]:
        return False
    row = 0
    for point in POINTS:
        if enemy[point]:
            break
        row = row + 1 if side[game.facing(point)] else 0
        if row == LOCK_LENGTH:
            return True
    return False


def can_ever_move(rules: RuleSet, mover: Counts, opponent: Counts) -> bool:
    """Return whether any die at all would let the mover move."""
    return any(
        board_refusal(rules, mover, opponent, step_from(rules.game, opponent, source, die)) is None
        for source in range(START, OFF, -1)
        if mover[source]
        for die in range(1, 7)
    )
