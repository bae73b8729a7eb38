"""Reads bytes and counts bits. Each count is one instruction on processors that have it."""

from collections.abc import Callable
from typing import Any, cast

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from nardi.engine.kernels.jit import inlined
from nardi.engine.layout import UInt8Array


@inlined
def byte_at(array: UInt8Array, index: int) -> int:
    """Return a byte as a signed integer. Numba's `int` leaves it unsigned, and mixed signs give floats."""
    return array[index] + 0  # type: ignore[no-any-return]


def _bit_counter(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_context: Any, _bits: Any) -> Any:
        return types.int64(types.int64), lambda _context, builder, _signature, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(typed))


count_bits = _bit_counter(lambda builder, bits: builder.ctpop(bits))
lowest_bit = _bit_counter(lambda builder, bits: builder.cttz(bits, cgutils.false_bit))
"""The index of the lowest set bit, or 64 if none is set."""
highest_bit = _bit_counter(
    lambda builder, bits: builder.sub(bits.type(63), builder.ctlz(bits, cgutils.false_bit))
)
"""The index of the highest set bit, or -1 if none is set."""
