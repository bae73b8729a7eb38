"""What Numba cannot say by itself: bit counts, and sums held in vector registers.

All of it is portable LLVM, which picks the instructions for the user's own processor.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from nardi.engine.layout import Floats, Ints


def _bit_counter(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_context: Any, _bits: Any) -> Any:
        return types.int64(types.int64), lambda _context, builder, _signature, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(typed))


count_bits = _bit_counter(lambda builder, bits: builder.ctpop(bits))
lowest_bit = _bit_counter(lambda builder, bits: builder.cttz(bits, cgutils.false_bit))
"""64 for no bits."""
highest_bit = _bit_counter(
    lambda builder, bits: builder.sub(bits.type(63), builder.ctlz(bits, cgutils.false_bit))
)
"""-1 for no bits."""

RowAdder = Callable[[Floats, int, Floats, Ints, Floats, int], None]


def row_adder(lanes: int) -> RowAdder:
    """`add(sums, column, weights, rows, scales, count)`, which does, with no store until the end:

    for i in range(count): sums[column:][:lanes] += scales[i] * weights[rows[i] + column:][:lanes]
    """
    vector = ir.VectorType(ir.FloatType(), lanes)
    lane = ir.IntType(32)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        sums, weights, rows, scales = (
            context.make_array(signature.args[index])(context, builder, args[index]).data
            for index in (0, 2, 3, 4)
        )
        column, count = args[1], args[5]

        def vector_at(data: Any, index: Any) -> Any:
            return builder.bitcast(builder.gep(data, [index]), vector.as_pointer())

        total = cgutils.alloca_once_value(builder, builder.load(vector_at(sums, column), align=4))
        with cgutils.for_range(builder, count) as loop:
            start = builder.add(builder.load(builder.gep(rows, [loop.index])), column)
            scale = builder.insert_element(
                vector(None), builder.load(builder.gep(scales, [loop.index])), lane(0)
            )
            spread = builder.shuffle_vector(scale, scale, ir.VectorType(lane, lanes)(None))
            term = builder.fmul(builder.load(vector_at(weights, start), align=4), spread, flags=["contract"])
            builder.store(builder.fadd(builder.load(total), term, flags=["contract"]), total)
        builder.store(builder.load(total), vector_at(sums, column), align=4)
        return context.get_dummy_value()

    def typed(_context: Any, sums: Any, column: Any, weights: Any, rows: Any, scales: Any, count: Any) -> Any:
        floats, ints = types.float32[::1], types.int64[::1]
        return types.void(floats, types.int64, floats, ints, floats, types.int64), emit

    return cast(RowAdder, intrinsic(typed))
