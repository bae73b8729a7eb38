"""Makes targets for short nardi from a mixture of Alexander Strehl's PureTD network and the shipped net.

The two were trained separately and make different errors, so their mixture is a better teacher than either.
PureTD's evaluations are used as data only.
"""

from pathlib import Path

import numpy as np

from nardi.engine.arrays import swap_chances
from nardi.engine.evaluator import Evaluator, evaluator_for
from nardi.engine.layout import (
    BAR,
    CHECKERS,
    DRAW,
    ENEMY,
    HEAD,
    HOME,
    OFF,
    OUTCOMES,
    Float32Array,
    UInt8Array,
)
from nardi.engine.network import load_arrays
from nardi.rules.errors import InvalidInput
from nardi.rules.presets import rule_set
from nardi.training.loss import POINTS
from nardi.training.targets import Batch
from nardi.training.teacher import labelled_batch, outcomes_of

CREDIT = (
    "Fitted in part to evaluations made by Alexander Strehl's PureTD network "
    "(alexstrehl/backgammon-ai-engine on GitHub, MIT)."
)
INPUTS, OUTPUTS = 196, 5
SHARE = 0.7
# PureTD learnt from plain self-play, which seldom reaches a back game. So a board gets no target if a side
# has this many checkers in the other's home or on the bar, or if the two nets differ by this much equity.
BACK_GAME_CHECKERS, MAX_DISAGREEMENT = 6, 0.15
_CHUNK = 1024
_POINT_INPUTS = np.array(
    [(count >= 1, count >= 2, count >= 3, max(count - 3, 0) / 2) for count in range(CHECKERS + 1)], np.float32
)


class PureTD:
    """The PureTD network, read from a NumPy archive of layers `w0`, `b0`, `w1`…, each `x @ w + b`."""

    def __init__(self, path: Path) -> None:
        arrays = load_arrays(path)
        try:
            self._layers = [
                (arrays[f"w{index}"].astype(np.float32), arrays[f"b{index}"].astype(np.float32))
                for index in range(len(arrays) // 2)
            ]
            if self._logits(np.zeros((1, INPUTS), np.float32)).shape != (1, OUTPUTS):
                raise ValueError
        except (KeyError, IndexError, ValueError) as error:
            raise InvalidInput(
                f"{path} is not a PureTD network: it needs layers w0, b0, w1… "
                f"from {INPUTS} inputs to {OUTPUTS} outputs"
            ) from error

    def make_batch(self, evaluator: Evaluator, games: int, rng: np.random.Generator) -> Batch:
        """Let the net in training play, and label its best few plays of each roll with the mixture."""
        batch = labelled_batch(evaluator, games, rng, self.mixture)
        trusted = ~np.isnan(batch.targets).any((1, 2))
        return Batch._make(part[trusted] for part in batch)

    def mixture(self, boards: UInt8Array) -> Float32Array:
        """Return the mixed chances of boards whose opponent is on roll, or NaN where they are not trusted."""
        ours, theirs = evaluator_for(rule_set()).chances(boards)[:, :DRAW], self.chances(boards)
        # The shipped net gives exactly 0 to a result that can no longer happen; PureTD gives it a little.
        theirs *= ours > 0
        theirs /= np.maximum(theirs.sum(1, keepdims=True), 1e-9)
        back = boards.reshape(-1, 2, ENEMY)[..., HEAD - HOME + 1 : BAR + 1].sum(-1).max(-1)
        mixed: Float32Array = (SHARE * theirs + (1 - SHARE) * ours).astype(np.float32)
        mixed /= mixed.sum(1, keepdims=True)
        mixed[(back >= BACK_GAME_CHECKERS) | (np.abs((theirs - ours) @ POINTS) > MAX_DISAGREEMENT)] = np.nan
        return mixed

    def chances(self, boards: UInt8Array) -> Float32Array:
        """Return PureTD's own chances of boards whose opponent is on roll."""
        parts = np.array_split(boards, len(boards) // _CHUNK + 1)
        logits = np.vstack([self._logits(_inputs(part)) for part in parts])
        on_roll = np.zeros((len(boards), OUTCOMES))
        on_roll[:, :DRAW] = outcomes_of(0.5 + 0.5 * np.tanh(logits / 2))
        return swap_chances(on_roll)[:, :DRAW].astype(np.float32)

    def _logits(self, inputs: Float32Array) -> Float32Array:
        for weights, bias in self._layers[:-1]:
            inputs = inputs @ weights
            np.maximum(np.add(inputs, bias, out=inputs), 0, out=inputs)
        weights, bias = self._layers[-1]
        logits: Float32Array = inputs @ weights + bias
        return logits


def _inputs(boards: UInt8Array) -> Float32Array:
    """Encode the side on roll and then the other, both in the numbering of the side on roll."""
    halves: list[Float32Array] = []
    for side, points in ((ENEMY, boards[:, ENEMY + 1 : ENEMY + BAR]), (0, boards[:, HEAD:0:-1])):
        halves += [
            _POINT_INPUTS[points].reshape(len(boards), -1),
            np.divide(boards[:, side + BAR, None], 2, dtype=np.float32),
            np.divide(boards[:, side + OFF, None], CHECKERS, dtype=np.float32),
        ]
    return np.hstack(halves)
