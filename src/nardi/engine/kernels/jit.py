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
    return _called_by_kernels(function, _nrt=False)


def inlined(function: F) -> F:
    """Compile like `inner`, and force inlining. A call passes seven arguments for each array."""
    return _called_by_kernels(function, _nrt=False, forceinline=True)


def allocating(function: F) -> F:
    """Compile a function that only kernels call, and that allocates."""
    return _called_by_kernels(function)


def _called_by_kernels(function: F, **options: bool) -> F:
    dispatcher = numba.njit(no_cpython_wrapper=True, **options, **_OPTIONS)(function)
    template_for = dispatcher.get_call_template
    # Numba gives each constant argument a type of its own, and would compile the function again for each.
    dispatcher.get_call_template = lambda args, kws: template_for(
        tuple(map(numba.types.unliteral, args)), kws
    )
    return cast(F, dispatcher)


def uncached_kernel(function: F) -> F:
    """Compile a kernel without caching it, because its source file is not part of the cache's key."""
    return cast(F, numba.njit(**_OPTIONS)(function))
