"""The ways that a function is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from nardi.engine.cache import cache_folder

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"contract", "nsz"}, "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """For a function that Python calls. It may allocate, and is cached on disk."""
    folder = cache_folder()
    # Numba reads its setting as it decorates. Put it back, for the host program's own kernels.
    previous = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder or "")
    try:
        return cast(F, numba.njit(cache=folder is not None, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = previous


def inner(function: F) -> F:
    """For a function that only kernels call. It allocates nothing, so it counts no references."""
    return cast(F, numba.njit(_nrt=False, no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: F) -> F:
    """For an inner function that would cost more to call than to run: each array is seven arguments."""
    return cast(F, numba.njit(_nrt=False, no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


def allocating(function: F) -> F:
    """For a function that only kernels call, and that allocates."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def uncached_kernel(function: F) -> F:
    """For a kernel whose source lies outside the cache's key."""
    return cast(F, numba.njit(**_OPTIONS)(function))
