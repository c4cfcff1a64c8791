"""What a GPU thread does with its registers, and with those of its warp."""

from __future__ import annotations

from typing import Any

from llvmlite import ir
from numba.core import types

from sporec.codegen.cuda.intrinsics.nvvm import is_emulated
from sporec.codegen.intrinsics.arithmetic import convert
from sporec.codegen.intrinsics.lanes import I32, I64, call, lanes_for
from sporec.codegen.intrinsics.vectors import Vector, as_lanes
from sporec.runtime.cuda import emulated
from sporec.runtime.extending import Emission, intrinsic, target_of
from sporec.typeinfer import dtypes

_BUTTERFLY, _WHOLE_WARP = 3, -1


@intrinsic
def shuffle_xor(value: Vector, mask: Any) -> Emission:
    """The value of the thread whose number differs in the bits of `mask`. All 32 of a warp have to call it."""

    def emit(context: Any, builder: Any, own: Any, bits: Any) -> Any:
        def exchange(word: Any) -> Any:
            if is_emulated(context):
                return emulated.exchange(builder, word, bits)
            args = I32(_WHOLE_WARP), I32(_BUTTERFLY), word, builder.trunc(bits, I32), I32(31)
            pair = call(builder, "llvm.nvvm.shfl.sync.i32", ir.LiteralStructType([I32, ir.IntType(1)]), *args)
            return builder.extract_value(pair, 0)

        x = as_lanes(context, builder, value, own)
        wide = convert(x, dtypes.int32) if x.dtype.itemsize < 4 else x
        raw = builder.bitcast(wide.value, ir.VectorType(I32, wide.dtype.itemsize // 4))
        words = x.with_value(raw, dtypes.int32).mapped(exchange, dtypes.int32)
        return convert(wide.with_value(builder.bitcast(words.value, wide.value.type)), x.dtype).value

    return value, emit


@intrinsic
def small_quotient(a: Any, b: Any) -> Emission:
    """`a // b`, for numbers that are not negative and fit in 32 bits."""

    def emit(context: Any, builder: Any, *args: Any) -> Any:
        return builder.zext(builder.udiv(*(builder.trunc(arg, I32) for arg in args)), I64)

    return types.int64, emit


def _picking(value: Vector, picks: list[int]) -> Emission:
    def emit(context: Any, builder: Any, x: Any, _: Any) -> Any:
        return as_lanes(context, builder, value, x).pick(picks).value

    return Vector(value.element, len(picks)), emit


@intrinsic
def lane(value: Vector, at: Any) -> Emission:
    return _picking(value, [at.literal_value])


@intrinsic
def first_lanes(value: Vector, count: Any) -> Emission:
    return _picking(value, list(range(count.literal_value)))


@intrinsic
def rotate(value: Vector, count: Any) -> Emission:
    """The first `count` lanes go to the end."""
    return _picking(value, [(at + count.literal_value) % value.lanes for at in range(value.lanes)])


@intrinsic
def add_outer_product(sums: Vector, a: Vector, b: Vector) -> Emission:
    """`sums[i * len(b) + j] + a[i] * b[j]`, with one rounding."""

    def emit(context: Any, builder: Any, *args: Any) -> Any:
        total, left, right = (lanes_for(builder, target_of(context), arg, sums.element) for arg in args)
        left, right = left.pick(at // b.lanes for at in range(sums.lanes)), right.pick([*range(b.lanes)] * a.lanes)
        return (left.times_plus(right, total) if sums.element.is_float else left * right + total).value

    return sums, emit
