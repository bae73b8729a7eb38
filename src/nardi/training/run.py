"""A training run: play, fit, and save, until its minutes are spent."""

import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from nardi.engine.arrays import spec_of
from nardi.engine.evaluator import Evaluator
from nardi.engine.layout import BOARD, DRAW, Ints
from nardi.engine.network import Network, Weights
from nardi.rules.errors import InvalidInput
from nardi.rules.presets import rule_set
from nardi.rules.ruleset import RuleSet
from nardi.training import lessons, teacher
from nardi.training.kernels import features_of
from nardi.training.learner import BATCH, Learner
from nardi.training.lessons import Lesson
from nardi.training.puretd import PureTD

PRUNING_MEMORY = 500_000
PRUNING_REUSE = 3
CHECKPOINT_SECONDS = 30


class Method(NamedTuple):
    lesson: Callable[[Evaluator, int, np.random.Generator], Lesson] | None
    """None where the targets come from a teacher's file."""
    games: int
    """Played between two spells of fitting."""
    reuse: int
    """How often each target is fitted, on average."""
    memory: int
    """How many rolls' targets are kept. A teacher's never go stale."""
    rate: float
    pruning_share: float = 0.25
    """How many rolls the small net learns from, for each of the large net's."""


METHODS = {
    "sampled": Method(lessons.sampled_lesson, games=96, reuse=2, memory=60_000, rate=4e-3),
    "spread": Method(lessons.spread_lesson, games=192, reuse=6, memory=150_000, rate=2e-3, pruning_share=1),
    "exact": Method(lessons.exact_lesson, games=192, reuse=4, memory=400_000, rate=2e-3, pruning_share=2),
    "teacher": Method(teacher.taught_lesson, games=300, reuse=4, memory=2_000_000, rate=8e-3),
    "mixture": Method(None, games=300, reuse=3, memory=2_000_000, rate=2e-3, pruning_share=0.1),
}


@dataclass(frozen=True)
class Stage:
    """One run's entry in the recipe of a weights file. It is unfinished while `spent` is below `minutes`.

    Minutes are the processor's, so that a busy or sleeping computer does not cut the schedule short.
    """

    game: str
    method: str
    minutes: float
    rate: float
    seed: int
    spent: float = 0.0
    games: int = 0
    error: float = 0.0


class Pupil:
    """A learner, with its latest lessons in a ring."""

    def __init__(self, network: Network, spec: Ints, memory: int) -> None:
        self.learner, self._spec, self._size = Learner(network), spec, memory
        self._memory: Lesson | None = None
        self._written = 0

    def study(self, lesson: Lesson, reuse: int, rate: float, rng: np.random.Generator) -> float:
        """Remember a lesson, and fit batches drawn from all that is remembered. Returns the mean error."""
        rolls, siblings, _ = lesson.boards.shape
        if self._memory is None:
            self._memory = Lesson._make(
                np.empty((self._size, *part.shape[1:]), part.dtype) for part in lesson
            )
        slots = (self._written + np.arange(rolls)) % self._size
        self._memory.boards[slots], self._memory.targets[slots] = lesson
        self._written += rolls
        errors = []
        for _ in range(1 + rolls * siblings * reuse // BATCH):
            slots = rng.integers(min(self._written, self._size), size=BATCH // siblings)
            boards = self._memory.boards[slots].reshape(-1, BOARD)
            targets = self._memory.targets[slots].reshape(-1, DRAW)
            errors.append(self.learner.fit(boards, features_of(self._spec, boards), targets, siblings, rate))
        return float(np.mean(errors))


def train(
    rules: RuleSet, start: Weights, stage: Stage, path: Path, teacher_file: Path | None = None
) -> Iterator[Stage]:
    """Spend the rest of the stage, yielding its progress. `path` is written often, and on any way out."""
    method = METHODS[stage.method]
    if method.lesson:
        make_lesson = method.lesson
    elif teacher_file:
        make_lesson = PureTD(teacher_file).lesson
    else:
        raise InvalidInput(f"the {stage.method} method needs --teacher FILE")
    rng = np.random.default_rng([stage.seed, len(start.recipe), stage.games])
    small = Pupil(start.small, spec_of(rules), PRUNING_MEMORY)
    large = Pupil(start.large, spec_of(rules), method.memory)

    def current() -> Weights:
        nets = small.learner.network(), large.learner.network()
        return Weights(rules.game.name, *nets, (*start.recipe, asdict(stage)), start.credit)

    # A net for a game with a ban must serve both of its reaches.
    variants = (
        [rules]
        if rules.hide_ban == "off"
        else [rule_set(rules, hide_ban=reach) for reach in ("home", "board")]
    )
    began, before, saved = time.process_time(), stage, time.monotonic()
    current().save(path)
    try:
        with threadpool_limits(1):
            while stage.spent < stage.minutes:
                evaluator = Evaluator(variants[rng.integers(len(variants))], current())
                lesson = make_lesson(evaluator, method.games, rng)
                rate = stage.rate * min(1.0, max(0.03, 1.5 * (1 - stage.spent / stage.minutes)))
                error = large.study(lesson, method.reuse, rate, rng)
                some = rng.choice(lesson.boards[:, 0], int(method.pruning_share * len(lesson.boards)))
                small.study(lessons.pruning_lesson(evaluator, some, rng), PRUNING_REUSE, rate, rng)
                stage = replace(
                    stage,
                    spent=round(before.spent + (time.process_time() - began) / 60, 4),
                    games=stage.games + method.games,
                    error=round(error, 5),
                )
                if time.monotonic() - saved > CHECKPOINT_SECONDS:
                    current().save(path)
                    saved = time.monotonic()
                yield stage
    finally:
        current().save(path)
