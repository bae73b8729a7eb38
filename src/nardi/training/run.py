"""Runs training: plays, fits and saves in a loop until the time is spent."""

import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from nardi.engine.arrays import spec_of
from nardi.engine.evaluator import Evaluator
from nardi.engine.layout import BOARD, DRAW, Int64Array
from nardi.engine.network import Network, Weights
from nardi.rules.errors import InvalidInput
from nardi.rules.presets import rule_set
from nardi.rules.ruleset import RuleSet
from nardi.training import targets, teacher
from nardi.training.kernels import features_of
from nardi.training.optimizer import MINIBATCH_SIZE, Optimizer
from nardi.training.puretd import PureTD
from nardi.training.targets import Batch

SMALL_NET_BUFFER_SIZE = 500_000
SMALL_NET_REUSE = 3
CHECKPOINT_SECONDS = 30


class Method(NamedTuple):
    """A way of making targets, with its hyperparameters."""

    make_batch: Callable[[Evaluator, int, np.random.Generator], Batch] | None
    """None if the targets come from a teacher's file."""
    games: int
    """How many games are played in each iteration, before fitting."""
    reuse: int
    """How often each target is fitted, on average."""
    buffer_size: int
    """How many rolls the replay buffer holds. A teacher's targets never go stale, so it holds more."""
    rate: float
    small_net_share: float = 0.25
    """How many rolls the small net learns from, for each of the large net's."""


METHODS = {
    "sampled": Method(targets.sampled_batch, games=96, reuse=2, buffer_size=60_000, rate=4e-3),
    "spread": Method(
        targets.stratified_batch, games=192, reuse=6, buffer_size=150_000, rate=2e-3, small_net_share=1
    ),
    "exact": Method(
        targets.exact_batch, games=192, reuse=4, buffer_size=400_000, rate=2e-3, small_net_share=2
    ),
    "teacher": Method(teacher.teacher_batch, games=300, reuse=4, buffer_size=2_000_000, rate=8e-3),
    "mixture": Method(None, games=300, reuse=3, buffer_size=2_000_000, rate=2e-3, small_net_share=0.1),
}


@dataclass(frozen=True)
class TrainingRun:
    """One run's entry in a weights file's recipe. It is unfinished while `spent` is below `minutes`.

    Minutes are processor time, so that a busy or sleeping computer does not cut the schedule short. Weights
    files store these fields by name.
    """

    game: str
    method: str
    minutes: float
    rate: float
    seed: int
    spent: float = 0.0
    games: int = 0
    error: float = 0.0


class Trainer:
    """Trains one network from a replay buffer of its latest targets."""

    def __init__(self, network: Network, spec: Int64Array, buffer_size: int) -> None:
        self.optimizer, self._spec, self._size = Optimizer(network), spec, buffer_size
        self._buffer: Batch | None = None
        self._written = 0

    def fit(self, batch: Batch, reuse: int, rate: float, rng: np.random.Generator) -> float:
        """Add a batch to the replay buffer, fit minibatches drawn from it, and return the mean error."""
        rolls, siblings, _ = batch.boards.shape
        if self._buffer is None:
            self._buffer = Batch._make(np.empty((self._size, *part.shape[1:]), part.dtype) for part in batch)
        slots = (self._written + np.arange(rolls)) % self._size
        self._buffer.boards[slots], self._buffer.targets[slots] = batch
        self._written += rolls
        errors = []
        for _ in range(1 + rolls * siblings * reuse // MINIBATCH_SIZE):
            slots = rng.integers(min(self._written, self._size), size=MINIBATCH_SIZE // siblings)
            boards = self._buffer.boards[slots].reshape(-1, BOARD)
            chances = self._buffer.targets[slots].reshape(-1, DRAW)
            errors.append(
                self.optimizer.step(boards, features_of(self._spec, boards), chances, siblings, rate)
            )
        return float(np.mean(errors))


def train(
    rules: RuleSet, start: Weights, run: TrainingRun, path: Path, teacher_file: Path | None = None
) -> Iterator[TrainingRun]:
    """Train for the rest of the run, yielding its progress. `path` is saved often, and on any exit."""
    method = METHODS[run.method]
    if method.make_batch:
        make_batch = method.make_batch
    elif teacher_file:
        make_batch = PureTD(teacher_file).make_batch
    else:
        raise InvalidInput(f"the {run.method} method needs --teacher FILE")
    rng = np.random.default_rng([run.seed, len(start.recipe), run.games])
    small = Trainer(start.small, spec_of(rules), SMALL_NET_BUFFER_SIZE)
    large = Trainer(start.large, spec_of(rules), method.buffer_size)

    def current() -> Weights:
        nets = small.optimizer.network(), large.optimizer.network()
        return Weights(rules.game.name, *nets, (*start.recipe, asdict(run)), start.credit)

    # One net plays under both settings of the hide ban, so it is trained on both.
    variants = (
        [rules]
        if rules.hide_ban == "off"
        else [rule_set(rules, hide_ban=reach) for reach in ("home", "board")]
    )
    began, before, saved = time.process_time(), run, time.monotonic()
    current().save(path)
    try:
        with threadpool_limits(1):
            while run.spent < run.minutes:
                evaluator = Evaluator(variants[rng.integers(len(variants))], current())
                batch = make_batch(evaluator, method.games, rng)
                rate = run.rate * min(1.0, max(0.03, 1.5 * (1 - run.spent / run.minutes)))
                error = large.fit(batch, method.reuse, rate, rng)
                some = rng.choice(batch.boards[:, 0], int(method.small_net_share * len(batch.boards)))
                small.fit(targets.distillation_batch(evaluator, some, rng), SMALL_NET_REUSE, rate, rng)
                run = replace(
                    run,
                    spent=round(before.spent + (time.process_time() - began) / 60, 4),
                    games=run.games + method.games,
                    error=round(error, 5),
                )
                if time.monotonic() - saved > CHECKPOINT_SECONDS:
                    current().save(path)
                    saved = time.monotonic()
                yield run
    finally:
        current().save(path)
