"""Adds SIMD vector types to Numba, which has none.

The code is portable LLVM, which picks the instructions for the user's processor. Operators work lane by lane,
and a scalar operand is broadcast to every lane. Integer lanes are never negative.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol, cast

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

# The most floats that can be summed at once without running out of registers.
MAX_LANES = 128 if binding.get_host_cpu_features().get("avx512f") else 64


class Vector(Protocol):
    def __add__(self, other: "Vector | float") -> "Vector": ...
    def __sub__(self, other: "Vector | float") -> "Vector": ...
    def __mul__(self, other: "Vector | float") -> "Vector": ...
    def __and__(self, other: "Vector | int") -> "Vector": ...
    def __or__(self, other: "Vector | int") -> "Vector": ...
    def __rshift__(self, other: "Vector | int") -> "Vector": ...
    def __rrshift__(self, other: int) -> "Vector": ...


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, lanes: int) -> None:
        self.dtype, self.lanes = dtype, lanes
        self.floating = isinstance(dtype, types.Float)
        self.llvm = ir.VectorType(ir.FloatType() if self.floating else ir.IntType(dtype.bitwidth), lanes)
        super().__init__(f"Vector({dtype}, {lanes})")

    def __reduce__(self) -> Any:
        return _VectorType, (self.dtype, self.lanes)


register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm))


def _address(context: Any, builder: Any, signature: Any, args: Any, kind: _VectorType) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    index = context.cast(builder, args[1], signature.args[1], types.intp)
    if context.enable_boundscheck:
        size = context.make_array(signature.args[0])(context, builder, args[0]).nitems
        for end in (index, builder.add(index, index.type(kind.lanes - 1))):
            cgutils.do_boundscheck(context, builder, end, size)
    return builder.bitcast(builder.gep(data, [index]), kind.llvm.as_pointer())


def loader(lanes: int) -> Callable[[Any, int], Vector]:
    """Return `load(array, start)`, which reads `lanes` items of a contiguous array as if it were flat."""

    def typed(_context: Any, array: Any, start: Any) -> Any:
        kind = _VectorType(array.dtype, lanes)
        return kind(array, start), lambda context, builder, signature, args: builder.load(
            _address(context, builder, signature, args, kind), align=1
        )

    return cast(Callable[[Any, int], Vector], intrinsic(typed))


def _store(_context: Any, array: Any, start: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _address(context, builder, signature, args, vector), align=1)
        return context.get_dummy_value()

    return (types.void(array, start, vector), emit) if array.dtype == vector.dtype else None


def _lanewise(emit: Callable[[Any, _VectorType, Any, Any], Any], result: Any = None) -> Any:
    def typed(_context: Any, left: Any, right: Any) -> Any:
        kind = left if isinstance(left, _VectorType) else right

        def broadcast(context: Any, builder: Any, value: Any, its_type: Any) -> Any:
            if its_type == kind:
                return value
            lane = context.cast(builder, value, its_type, kind.dtype)
            first = builder.insert_element(kind.llvm(None), lane, cgutils.int32_t(0))
            return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, kind.lanes)(None))

        def emit_broadcast(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            pair = (broadcast(context, builder, *each) for each in zip(args, signature.args, strict=True))
            return emit(builder, kind, *pair)

        return (result or kind)(left, right), emit_broadcast

    return intrinsic(typed)


def _define(function: Any, in_place: Any, on_integers: str, on_floats: str = "") -> None:
    def emit(builder: Any, kind: _VectorType, left: Any, right: Any) -> Any:
        if kind.floating:
            return getattr(builder, on_floats)(left, right, flags=["contract"])
        return getattr(builder, on_integers)(left, right)

    operation = _lanewise(emit)

    def choose(left: Any, right: Any) -> Any:
        applies = isinstance(left, _VectorType) or isinstance(right, _VectorType)
        return (lambda left, right: operation(left, right)) if applies else None

    for each in (function, in_place):
        overload(each, strict=False, jit_options={"forceinline": True, "_nrt": False})(choose)


_define(operator.add, operator.iadd, "add", "fadd")
_define(operator.sub, operator.isub, "sub", "fsub")
_define(operator.mul, operator.imul, "mul", "fmul")
_define(operator.and_, operator.iand, "and_")
_define(operator.or_, operator.ior, "or_")
_define(operator.rshift, operator.irshift, "lshr")


def _comparison(sign: str) -> Callable[[Vector, Vector | float], int]:
    def emit(builder: Any, kind: _VectorType, left: Any, right: Any) -> Any:
        truths = (builder.fcmp_ordered if kind.floating else builder.icmp_unsigned)(sign, left, right)
        return builder.zext(builder.bitcast(truths, ir.IntType(kind.lanes)), ir.IntType(64))

    return cast(Callable[[Vector, Vector | float], int], _lanewise(emit, types.int64))


def _call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args)


def _suffix(kind: _VectorType) -> str:
    return f"v{kind.lanes}{'f' if kind.floating else 'i'}{kind.dtype.bitwidth}"


def _total(_context: Any, vector: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        value, lanes = args[0], vector.lanes
        while lanes > 1:
            lanes //= 2
            halves = (
                builder.shuffle_vector(
                    value, value, ir.VectorType(cgutils.int32_t, lanes)(list(range(start, start + lanes)))
                )
                for start in (0, lanes)
            )
            value = (builder.fadd if vector.floating else builder.add)(*halves)
        return builder.extract_element(value, cgutils.int32_t(0))

    return vector.dtype(vector), emit


def _counter(name: str, *flags: Any) -> Callable[[Vector], Vector]:
    def typed(_context: Any, vector: Any) -> Any:
        return vector(vector), lambda _context, builder, _signature, args: _call(
            builder, f"llvm.{name}.{_suffix(vector)}", vector.llvm, args[0], *flags
        )

    return cast(Callable[[Vector], Vector], intrinsic(typed))


store = cast(Callable[[Any, int, Vector], None], intrinsic(_store))
total = cast(Callable[[Vector], Any], intrinsic(_total))
lanes_above = _comparison(">")
"""Returns a bit mask of the lanes in which the first operand is greater than the second."""
lanes_unequal = _comparison("!=")


def _chooser(sign: str) -> Callable[[Vector, Vector | float], Vector]:
    def emit(builder: Any, _kind: _VectorType, left: Any, right: Any) -> Any:
        return builder.select(builder.fcmp_ordered(sign, left, right), left, right)

    return cast(Callable[[Vector, Vector | float], Vector], _lanewise(emit))


at_least, at_most = _chooser(">"), _chooser("<")
leading_zeros = _counter("ctlz", cgutils.false_bit)
trailing_zeros = _counter("cttz", cgutils.false_bit)
where_any = cast(
    Callable[[Vector, Vector], Vector],
    _lanewise(
        lambda builder, kind, test, value: builder.select(
            builder.icmp_unsigned("!=", test, kind.llvm(None)), value, kind.llvm(None)
        )
    ),
)
"""Returns the second operand in the lanes where the first is not zero, and zero in the others."""
