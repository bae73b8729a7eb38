"""Locates the folder in which compiled kernels are cached between runs."""

import hashlib
import importlib.util
import os
import platform
import sys
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

_READY = "ready"


@cache
def cache_folder() -> Path | None:
    """Return the cache folder for this version of the kernels, or None if it cannot be written.

    Numba's own cache misses a change to a function in another file, and does not tell bounds-checked code
    from unchecked code. So the folder's name is a hash of all the kernels' sources and settings.
    """
    engine = Path(__file__).parent
    numba = importlib.util.find_spec("numba")
    installed = Path(numba.origin).stat().st_mtime_ns if numba and numba.origin else 0
    facts = (engine, sys.version, platform.machine(), installed, os.environ.get("NUMBA_BOUNDSCHECK"))
    key = hashlib.sha256(repr(facts).encode())
    for source in (engine / "layout.py", engine / "bear_off.py", *sorted((engine / "kernels").glob("*.py"))):
        key.update(source.read_bytes())
    folder = (
        Path(os.environ.get("NARDI_CACHE") or user_cache_path("nardi", appauthor=False))
        / key.hexdigest()[:16]
    )
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


def is_compiled() -> bool:
    """Return whether the engine will start without compiling."""
    folder = cache_folder()
    return folder is not None and (folder / _READY).exists()


def mark_compiled() -> None:
    if folder := cache_folder():
        (folder / _READY).touch()
