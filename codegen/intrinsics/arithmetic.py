"""Arithmetic and conversions on vectors, with the results that the primitives define for every input."""

from __future__ import annotations

import math

from numba.core import cgutils

from sporec.codegen.intrinsics.lanes import I64, Lanes
from sporec.typeinfer import dtypes
from sporec.typeinfer.dtypes import DType


def _keep_nan(result: Lanes, a: Lanes) -> Lanes:
    if not a.dtype.is_float:
        return result
    bits = result.bits()  # all ones is a NaN, and `or` is cheaper than a blend
    return (bits | a.differs(a).recast("sext", bits.dtype)).recast("bitcast", a.dtype)


def maximum(a: Lanes, b: Lanes) -> Lanes:
    return _keep_nan(b.where(b > a, a), b)


def minimum(a: Lanes, b: Lanes) -> Lanes:
    return _keep_nan(b.where(b < a, a), b)


def peak(a: Lanes, b: Lanes) -> Lanes:
    """The larger; `a` if `b` is NaN."""
    return b.where(b > a, a)


def _is_trap(b: Lanes) -> Lanes:
    """Divisors on which the processor can trap."""
    return b.equals(0) | b.equals(-1) if b.dtype.kind == "i" else b.equals(0)


def _single_fmod(a: Lanes, b: Lanes) -> Lanes:
    """Exact in float64 while the quotient has no more digits than a float32. The rest goes to the C library."""
    wide_a, wide_b = convert(a, dtypes.float64), convert(b, dtypes.float64)
    quotient = (wide_a / wide_b).llvm("trunc")
    rest = convert(wide_a - quotient * wide_b, dtypes.float32).llvm("copysign", a)
    slot, is_easy = cgutils.alloca_once_value(a.builder, rest.value), (abs(a) < abs(b) * 2.0**24) & (abs(b) < math.inf)
    with a.builder.if_then((~is_easy).any(), likely=False):
        a.builder.store((a % b).value, slot)
    return a.with_value(a.builder.load(slot))


def fmod(a: Lanes, b: Lanes) -> Lanes:
    if a.dtype is dtypes.float32 and not a.has_fast_libm:
        return _single_fmod(a, b)
    return a % b if a.dtype.is_float else a % b.replace(_is_trap(b), 1)


def _points_away(rest: Lanes, b: Lanes) -> Lanes:
    return rest.differs(0) & ((rest < 0) ^ (b < 0))


def remainder(a: Lanes, b: Lanes) -> Lanes:
    rest = fmod(a, b)
    result = rest.replace(_points_away(rest, b), rest + b)
    return result.replace(rest.equals(0), a.like(0).llvm("copysign", b)) if a.dtype.is_float else result


def floor_divide(a: Lanes, b: Lanes) -> Lanes:
    rest = fmod(a, b)
    quotient = (a - rest) / b if a.dtype.is_float else a / b.replace(_is_trap(b), 1)
    quotient = quotient.replace(_points_away(rest, b), quotient - 1)
    if not a.dtype.is_float:
        return quotient.replace(_is_trap(b), a * b)  # 0, or -a
    whole = quotient.llvm("floor")
    whole = whole.replace(quotient - whole > 0.5, whole + 1)
    return whole.replace(quotient.equals(0), a.like(0).llvm("copysign", a / b)).replace(b.equals(0), a / b)


def power(base: Lanes, exponent: Lanes) -> Lanes:
    if base.dtype.is_float:
        return base.libm("pow", exponent)
    builder = base.builder
    state = [cgutils.alloca_once_value(builder, x.value) for x in (base.like(1), base, exponent)]
    with cgutils.for_range(builder, I64(8 * base.dtype.itemsize)) as loop:
        result, square, bits = (base.with_value(builder.load(slot)) for slot in state)
        with builder.if_then(builder.not_(bits.differs(0).any())):
            loop.do_break()
        result = result.replace((bits & 1).equals(1), result * square)
        for slot, value in zip(state, (result, square * square, bits >> 1), strict=True):
            builder.store(value.value, slot)
    return base.with_value(builder.load(state[0])).replace((exponent < 0) & abs(base).differs(1), 0)


def shift_left(a: Lanes, count: Lanes) -> Lanes:
    return (a << count).where((count >= 0) & (count < 8 * a.dtype.itemsize), 0)


def shift_right(a: Lanes, count: Lanes) -> Lanes:
    return (a >> count).where((count >= 0) & (count < 8 * a.dtype.itemsize), a.like(-1).where(a < 0, 0))


def _float_to_integer(x: Lanes, dtype: DType) -> Lanes:
    wide = dtypes.int64 if dtype.itemsize == 8 or dtype is dtypes.uint32 else dtypes.int32
    limit = 1 << (8 * wide.itemsize - 1)
    inside = x.recast("fptosi", wide).where(x > -limit, -limit).replace(x >= limit, limit - 1).where(x.equals(x), 0)
    result = convert(inside, dtype)
    if dtype is dtypes.uint64:
        return result.replace(x >= limit, x.recast("fptoui", dtype)).replace(x >= 2 * limit, -1)
    return result


def convert(x: Lanes, dtype: DType) -> Lanes:
    """A float of 16 bits is held as a float32, so converting to it only rounds."""
    if dtype in CODECS:
        to_bits, from_bits = CODECS[dtype]
        return from_bits(to_bits(_single_for_rounding(x)))
    if dtype is x.dtype:
        return x
    if dtype is dtypes.bool_:
        return x.differs(0)
    grows = dtype.itemsize > x.dtype.itemsize or x.dtype is dtypes.bool_
    if x.dtype.is_float:
        return x.recast("fpext" if grows else "fptrunc", dtype) if dtype.is_float else _float_to_integer(x, dtype)
    if dtype.is_float:
        return x.recast("sitofp" if x.dtype.kind == "i" else "uitofp", dtype)
    return x.recast(("sext" if x.dtype.kind == "i" else "zext") if grows else "trunc", dtype)


def _single_for_rounding(x: Lanes) -> Lanes:
    """A float32 that rounds to the same float16 as `x`. Rounding to odd avoids rounding twice."""
    single = convert(x, dtypes.float32)
    if x.dtype is not dtypes.float64:
        return single
    back, bits = convert(single, dtypes.float64), single.bits()
    bits = bits.replace(abs(back) > abs(x), bits - 1)
    return bits.replace(back.differs(x), bits | 1).recast("bitcast", dtypes.float32)


def to_half_bits(x: Lanes) -> Lanes:
    if x.target.converts_half:
        return x.to_half_bits()
    size = abs(x)
    bits = size.bits()
    normal = (bits + (0xFFF - (112 << 23)) + ((bits >> 13) & 1)) >> 13  # to nearest even
    tiny = (size + 0.5).bits() - 0x3F000000  # the addition rounds to units of 2**-24
    half = normal.replace(size < 2.0**-14, tiny).replace(size >= 65536, 0x7C00).replace(x.differs(x), 0x7E00)
    return (half | ((x.bits() >> 16) & 0x8000)).recast("trunc", dtypes.uint16)


def from_half_bits(half: Lanes) -> Lanes:
    if half.target.converts_half:
        return half.from_half_bits()
    wide = half.recast("zext", dtypes.int32)
    shifted = (wide & 0x7FFF) << 13
    bits = (shifted.recast("bitcast", dtypes.float32) * 2.0**112).bits()
    bits = bits.replace((wide & 0x7C00).equals(0x7C00), shifted | 0x7F800000)
    return (bits | ((wide & 0x8000) << 16)).recast("bitcast", dtypes.float32)


def _to_bfloat_bits(x: Lanes) -> Lanes:
    bits = x.bits()
    nearest_even = (bits + 0x7FFF + ((bits >> 16) & 1)) >> 16
    return nearest_even.replace(x.differs(x), 0x7FC0).recast("trunc", dtypes.uint16)


def _from_bfloat_bits(bits: Lanes) -> Lanes:
    return (bits.recast("zext", dtypes.int32) << 16).recast("bitcast", dtypes.float32)


CODECS = {dtypes.float16: (to_half_bits, from_half_bits), dtypes.bfloat16: (_to_bfloat_bits, _from_bfloat_bits)}


def rounding_error(a: Lanes, b: Lanes) -> Lanes:
    """What `a + b` loses to rounding, exactly; 0 where the sum is not finite."""
    total = a + b
    part = total - a
    error = (a - (total - part)) + (b - part)
    return error.where(error.equals(error), 0)
