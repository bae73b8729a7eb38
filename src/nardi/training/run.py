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
from nardi.engine.layout import BOARD, DRAW
from nardi.engine.network import Weights
from nardi.rules.presets import rule_set
from nardi.rules.ruleset import RuleSet
from nardi.training import selfplay, teacher
from nardi.training.kernels import features_of
from nardi.training.learner import Learner
from nardi.training.selfplay import Lesson

BATCH = 1024
CHECKPOINT_SECONDS = 30


class Method(NamedTuple):
    lesson: Callable[[Evaluator, int, np.random.Generator], Lesson]
    games: int
    """Played between two spells of fitting."""
    reuse: int
    """How often each target is fitted, on average."""
    memory: int
    """How many rolls' targets are kept. A teacher's never go stale."""
    rate: float


METHODS = {
    "sampled": Method(selfplay.sampled_lesson, games=96, reuse=2, memory=60_000, rate=2e-3),
    "exact": Method(selfplay.exact_lesson, games=32, reuse=12, memory=300_000, rate=5e-4),
    "teacher": Method(teacher.taught_lesson, games=300, reuse=4, memory=2_000_000, rate=6e-3),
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


class Memory:
    """The latest lessons, in a ring."""

    def __init__(self, size: int, siblings: int) -> None:
        self._boards = np.empty((size, siblings, BOARD), np.uint8)
        self._targets = np.empty((size, siblings, DRAW), np.float32)
        self._written = 0

    def add(self, lesson: Lesson) -> None:
        slots = (self._written + np.arange(len(lesson.boards))) % len(self._boards)
        self._boards[slots], self._targets[slots] = lesson
        self._written += len(slots)

    def batch(self, rng: np.random.Generator) -> Lesson:
        size, siblings, _ = self._boards.shape
        slots = rng.integers(min(self._written, size), size=BATCH // siblings)
        return Lesson(self._boards[slots].reshape(-1, BOARD), self._targets[slots].reshape(-1, DRAW))


def train(rules: RuleSet, start: Weights, stage: Stage, path: Path) -> Iterator[Stage]:
    """Spend the rest of the stage, yielding its progress. `path` is written often, and on any way out."""
    method = METHODS[stage.method]
    rng = np.random.default_rng([stage.seed, len(start.recipe), stage.games])
    small, large = Learner(start.small), Learner(start.large)

    def current() -> Weights:
        return Weights(
            rules.game.name, small.network(), large.network(), (*start.recipe, asdict(stage)), start.credit
        )

    # A net for a game with a ban must serve both of its reaches.
    variants = (
        [rules]
        if rules.hide_ban == "off"
        else [rule_set(rules, hide_ban=reach) for reach in ("home", "board")]
    )
    spec, memory = spec_of(rules), None
    began, before, saved = time.process_time(), stage, time.monotonic()
    current().save(path)
    try:
        with threadpool_limits(1):
            while stage.spent < stage.minutes:
                lesson = method.lesson(
                    Evaluator(variants[rng.integers(len(variants))], current()), method.games, rng
                )
                rolls, siblings, _ = lesson.boards.shape
                memory = memory or Memory(method.memory, siblings)
                memory.add(lesson)
                rate = stage.rate * min(1.0, max(0.03, 1.5 * (1 - stage.spent / stage.minutes)))
                errors = []
                for _ in range(1 + rolls * siblings * method.reuse // BATCH):
                    boards, targets = memory.batch(rng)
                    features = features_of(spec, boards)
                    small.fit(boards, features, targets, siblings, rate)
                    errors.append(large.fit(boards, features, targets, siblings, rate))
                stage = replace(
                    stage,
                    spent=round(before.spent + (time.process_time() - began) / 60, 4),
                    games=stage.games + method.games,
                    error=round(float(np.mean(errors)), 5),
                )
                if time.monotonic() - saved > CHECKPOINT_SECONDS:
                    current().save(path)
                    saved = time.monotonic()
                yield stage
    finally:
        current().save(path)
