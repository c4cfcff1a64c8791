"""How a merged kernel uses the numbers that it is passed in place of literals."""

from __future__ import annotations

from typing import Any

from llvmlite import ir
from numba.core import types

from sporec.codegen.cpu.reciprocals import NUMERATOR_BITS, SHIFT_BITS
from sporec.codegen.intrinsics.lanes import I64
from sporec.runtime.extending import Emission, intrinsic

_I128 = ir.IntType(128)


@intrinsic
def quotient(numerator: Any, reciprocal: Any) -> Emission:
    """`numerator // divisor`, given `reciprocal(divisor)`. The numerator must not be negative."""

    def emit(context: Any, builder: Any, n: Any, packed: Any) -> Any:
        multiplier = builder.lshr(packed, I64(SHIFT_BITS))
        shift = builder.and_(packed, I64((1 << SHIFT_BITS) - 1))
        scaled = builder.shl(n, I64(64 - NUMERATOR_BITS))
        product = builder.mul(builder.zext(scaled, _I128), builder.zext(multiplier, _I128))
        return builder.lshr(builder.trunc(builder.lshr(product, _I128(64)), I64), shift)

    return types.int64, emit


@intrinsic
def float_from_bits(bits: Any) -> Emission:
    return types.float64, lambda context, builder, word: builder.bitcast(word, ir.DoubleType())
