"""Turns a weight matrix's gradients into steps, by SOAP (Vyas and others, 2024).

SOAP is Adam in the eigenbases of the gradient's row and column covariances. A board's inputs are strongly
correlated, and so are a layer's units, which slows plain Adam.
"""

import numpy as np

from nardi.engine.layout import Float32Array
from nardi.training import kernels

# The covariances and their eigenvectors change slowly and are costly, so they are updated at intervals.
COVARIANCE_INTERVAL, COVARIANCE_SHARE = 8, 0.05
BASIS_INTERVAL = 128
# Gradients are those of a mean loss. A direction whose gradient is below this takes smaller steps.
GRADIENT_FLOOR = 1e-8


class Adam:
    """Gives each weight a step of about unit size, in the direction of its recent gradients."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._mean, self._square = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
        self._steps = 0

    def direction(self, gradient: Float32Array) -> Float32Array:
        """Return the direction to subtract from the weights. This may overwrite `gradient`."""
        self._steps += 1
        kernels.adam_step(gradient, self._mean, self._square, self._steps, GRADIENT_FLOOR)
        return gradient


class Soap(Adam):
    def __init__(self, shape: tuple[int, ...]) -> None:
        super().__init__(shape)
        self._covariances = [np.zeros((size, size), np.float32) for size in shape]
        self._bases = [np.eye(size, dtype=np.float32) for size in shape]

    def direction(self, gradient: Float32Array) -> Float32Array:
        early = self._steps <= 32
        if early or self._steps % COVARIANCE_INTERVAL == 0:
            for covariance, side in zip(self._covariances, (gradient, gradient.T), strict=True):
                covariance += COVARIANCE_SHARE * (side @ side.T - covariance)
        if self._steps in (0, 8, 32) or self._steps % BASIS_INTERVAL == 0:
            self._update_bases()
        left, right = self._bases
        return left @ super().direction(left.T @ gradient @ right) @ right.T

    def _update_bases(self) -> None:
        """Find the new eigenvectors, and carry Adam's moments over to them."""
        bases = [np.linalg.eigh(covariance)[1] for covariance in self._covariances]
        # Unused rows give eigenvectors with subnormal entries, which are slow.
        bases = [np.where(np.abs(basis) < 1e-8, np.float32(0), basis) for basis in bases]
        left, right = (new.T @ old for new, old in zip(bases, self._bases, strict=True))
        self._mean = left @ self._mean @ right.T
        self._square = np.square(left) @ self._square @ np.square(right).T
        self._bases = bases
