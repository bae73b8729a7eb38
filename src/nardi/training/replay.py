"""Holds the latest targets for fitting, and keeps them on disk for later runs."""

from pathlib import Path

import numpy as np

from nardi.engine.layout import BOARD, CHECKERS, DRAW, ENEMY
from nardi.engine.network import load_arrays, save_arrays
from nardi.rules.errors import InvalidInput, NardiError
from nardi.training.sparse_layers import GROUP
from nardi.training.targets import Batch


class ReplayBuffer:
    """The latest `size` rolls' targets. With a folder, it starts from those there, and saves each batch."""

    def __init__(self, size: int, folder: Path | None = None) -> None:
        self._size, self._folder = size, folder
        self._held: Batch | None = None
        self._written = self._next_file = 0
        if folder:
            self._load(folder)

    def add(self, batch: Batch) -> None:
        self._hold(batch)
        if self._folder:
            save_arrays(self._folder / f"{self._next_file:06}.npz", batch._asdict(), compressed=False)
            self._next_file += 1

    def draw(self, boards: int, rng: np.random.Generator) -> Batch:
        """Return about this many boards, a multiple of GROUP, in whole rolls chosen at random."""
        assert self._held is not None
        rolls = boards // GROUP * GROUP // self._held.boards.shape[1]
        slots = rng.integers(min(self._written, self._size), size=rolls)
        return Batch._make(part.take(slots, axis=0) for part in self._held)

    def _hold(self, batch: Batch) -> None:
        if self._held is None:
            self._held = Batch._make(np.empty((self._size, *part.shape[1:]), part.dtype) for part in batch)
        slots = (self._written + np.arange(len(batch.boards))) % self._size
        self._held.boards[slots], self._held.targets[slots] = batch
        self._written += len(slots)

    def _load(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise NardiError(f"cannot write {folder}: {error.strerror or error}") from error
        files = sorted(folder.glob("[0-9]" * 6 + ".npz"))
        self._next_file = int(files[-1].stem) + 1 if files else 0
        latest: list[Batch] = []
        rolls = 0
        while files and rolls < self._size:
            latest.append(_read_batch(files.pop()))
            rolls += len(latest[-1].boards)
        while latest:
            self._hold(latest.pop())


def _read_batch(path: Path) -> Batch:
    arrays = load_arrays(path)
    boards, targets = (arrays.get(name, np.zeros(0)) for name in Batch._fields)
    # The kernels index by the checker counts without checking them.
    if (
        (boards.dtype, boards.shape[2:]) != (np.uint8, (BOARD,))
        or (targets.dtype, targets.shape) != (np.float32, (*boards.shape[:2], DRAW))
        or (boards.reshape(-1, ENEMY).sum(1) != CHECKERS).any()
        or not np.isfinite(targets).all()
    ):
        raise InvalidInput(f"{path} does not hold training targets")
    return Batch(boards, targets)
