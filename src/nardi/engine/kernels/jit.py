"""Decorators that compile a function with Numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from nardi.engine.cache import cache_folder

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"contract", "nsz"}, "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """Compile a function that Python calls. It may allocate, and it is cached on disk."""
    folder = cache_folder()
    # Numba reads this setting while it decorates. Restoring it keeps the host program's own kernels out of
    # our cache.
    previous = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder or "")
    try:
        return cast(F, numba.njit(cache=folder is not None, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = previous


def inner(function: F) -> F:
    """Compile a function that only kernels call. It must not allocate, so reference counting is off."""
    return cast(F, numba.njit(_nrt=False, no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: F) -> F:
    """Compile like `inner`, and force inlining. A call passes seven arguments for each array."""
    return cast(F, numba.njit(_nrt=False, no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


def allocating(function: F) -> F:
    """Compile a function that only kernels call, and that allocates."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def uncached_kernel(function: F) -> F:
    """Compile a kernel without caching it, because its source file is not part of the cache's key."""
    return cast(F, numba.njit(**_OPTIONS)(function))
