# /// script
# dependencies = ["numpy", "pillow"]
# ///
"""Grow the board's walnut veneer: `uv run docs/images/walnut.py`.

The grain is baked into a picture because SVG noise filters are too slow on a phone.
"""

from pathlib import Path

import numpy as np
from PIL import Image

WIDTH, HEIGHT = 720, 1280
TARGET = Path(__file__).parents[2] / "src/nardi/web/static/art/walnut.webp"
DARK, MIDDLE, LIGHT = (66, 38, 22), (128, 83, 49), (173, 126, 80)

random = np.random.default_rng(11)


def noise(across, along):
    """Smooth noise of unit spread, with features about `across` by `along` pixels."""
    fx, fy = np.meshgrid(np.fft.fftfreq(WIDTH), np.fft.fftfreq(HEIGHT))
    keep = np.exp(-((fx * across) ** 2 + (fy * along) ** 2) * 4)
    field = np.fft.ifft2(np.fft.fft2(random.normal(size=(HEIGHT, WIDTH))) * keep).real
    return (field - field.mean()) / field.std()


def veneer():
    """Lightness from 0 to 1 of a flat-sawn slice through a slightly crooked trunk."""
    x, y = np.meshgrid(np.arange(WIDTH), np.arange(HEIGHT))
    sideways = x - WIDTH * 0.47 + 17 * noise(260, 330) + 2.2 * noise(40, 70)
    depth = 50 + y * 0.17 + 9 * noise(150, 260)
    radius = np.hypot(sideways, depth) + 0.7 * noise(3, 46)
    years = radius / 10.5 + 0.75 * np.sin(radius / 23) + 0.4 * np.sin(radius / 9.7)
    season = years % 1
    late_wood = season**2.5 * np.minimum(1, (1 - season) * 7)
    vigour = np.interp(years, np.arange(80), random.normal(size=80))
    streaks = np.interp(years, np.arange(0, 80, 3), random.normal(size=27))
    pores = np.clip(noise(1.5, 15) - 1.15, 0, None)
    curl = noise(150, 20) * np.clip(noise(220, 320), 0, 1.5)
    lightness = 0.62 - late_wood * (0.33 + 0.1 * vigour) + 0.045 * vigour + 0.075 * streaks
    return lightness + 0.028 * noise(3, 150) + 0.045 * noise(130, 500) - 0.12 * pores + 0.02 * curl


if __name__ == "__main__":
    wood = veneer()
    channels = [np.interp(wood, (0, 0.5, 1), shades) for shades in zip(DARK, MIDDLE, LIGHT, strict=True)]
    Image.fromarray(np.dstack(channels).astype(np.uint8)).save(TARGET, quality=84, method=6)
