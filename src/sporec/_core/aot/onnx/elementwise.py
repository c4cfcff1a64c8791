"""The elementwise primitives. Where ONNX leaves a result undefined, these spell out the one that sporec gives."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable

import numpy as np

from sporec._core.aot.onnx.builder import Inexpressible, Ref, where
from sporec._core.ir.graph import Primitive
from sporec._core.primitives import scalar
from sporec.typeinfer.dtypes import DType, bool_, float64, int32, int64, uint32, uint64


def cast(x: Ref, dtype: DType) -> Ref:
    """As `scalar.convert`."""
    if not x.dtype.is_float or not dtype.is_integer:
        return x.cast(dtype)
    x, wide = x.widened(), int64 if dtype.itemsize == 8 or dtype is uint32 else int32
    bounds = np.iinfo(wide.numpy)
    limit = -float(bounds.min)
    inside = where(abs(x) < limit, x, 0).cast(wide)
    result = where(x >= limit, bounds.max, where(x <= -limit, bounds.min, inside)).cast(dtype)
    if dtype is not uint64:
        return result
    top = where((x >= limit) & (x < 2 * limit), x, 0).cast(uint64)
    return where(x >= 2 * limit, 2**64 - 1, where(x >= limit, top, result))


def _divisor(b: Ref) -> Ref:
    """1 in place of 0 and -1, which can stop the processor."""
    return where(b.equals(0) if b.dtype is uint64 else b.equals(0) | b.equals(-1), 1, b)


def _fmod(a: Ref, b: Ref) -> Ref:
    if a.dtype.is_float:
        return a.op("Mod", b, fmod=1)
    return a - a / (divisor := _divisor(b)) * divisor


def _overshoots(rest: Ref, b: Ref) -> Ref:
    """Whether a quotient that was rounded towards zero lies above its floor."""
    return ~rest.equals(0) & ((rest < 0) ^ (b < 0))


def _remainder(a: Ref, b: Ref) -> Ref:
    return where(_overshoots(rest := _fmod(a, b), b), rest + b, rest)


def _floor_divide(a: Ref, b: Ref) -> Ref:
    step = _overshoots(rest := _fmod(a, b), b).cast(a.dtype)
    if a.dtype.is_float:
        return where(b.equals(0), a / b, ((a - rest) / b - step).op("Round"))
    divisor = _divisor(b)
    return where(divisor.equals(b), a / divisor - step, a * b)


def _power(base: Ref, exponent: Ref) -> Ref:
    if base.dtype.is_float:
        return base.op("Pow", exponent)
    # ONNX Runtime's Pow takes integers through float64, which loses digits and does not wrap.
    negative, known = exponent < 0, base.builder.arrays.get(exponent.name)
    is_small = known is not None and known.min(initial=0) >= 0
    bits = int(known.max(initial=1)).bit_length() if known is not None and is_small else 8 * base.dtype.itemsize
    left, square, result = where(negative, exponent & 1, exponent), base, base.like(1)
    for _ in range(bits):
        result = where((left & 1).equals(1), result * square, result)
        left, square = left / 2, square * square
    return where(negative & ~abs(base).equals(1), 0, result)


def _shift(direction: str) -> Callable[[Ref, Ref], Ref]:
    def rule(x: Ref, count: Ref) -> Ref:
        sign = -(x < 0).cast(x.dtype) if direction == "RIGHT" else x.like(0)
        is_inside = count.cast(uint64) < 64
        moved = (x ^ sign).cast(uint64).op("BitShift", where(is_inside, count, 0).cast(uint64), direction=direction)
        return where(is_inside, moved.cast(x.dtype), 0) ^ sign

    return rule


def _expm1(x: Ref) -> Ref:
    """Near zero, dividing by the logarithm cancels the rounding of the exponential."""
    grown = x.op("Exp")
    return where(grown.equals(1), x, where(abs(x) < 0.5, (grown - 1) * (x / grown.op("Log")), grown - 1))


def _log1p(x: Ref) -> Ref:
    logarithm = (total := x + 1).op("Log")
    return where(total.equals(1), x, where(abs(x) < 0.5, logarithm * (x / (total - 1)), logarithm))


def _function(kind: str) -> Callable[[Ref], Ref]:
    return lambda x: x.op(kind)


def _single(kind: str) -> Callable[[Ref], Ref]:
    def rule(x: Ref) -> Ref:
        if x.dtype is float64:
            raise Inexpressible(f"this in float64, for which ONNX Runtime has no {kind}")
        return x.op(kind)

    return rule


def _atan2(y: Ref, x: Ref) -> Ref:
    def has_sign(value: Ref) -> Ref:  # true of -0 too
        return (value < 0) | (value.like(1) / value < 0)

    slope = where(abs(y).equals(abs(x)), abs(y).op("Sign"), abs(y / x))  # also defined for two zeros or infinities
    angle = _single("Atan")(slope)
    angle = where(has_sign(x), x.like(math.pi) - angle, angle)
    return where(has_sign(y), -angle, angle)


_RULES: dict[Primitive, Callable[..., Ref]] = {
    scalar.add: operator.add,
    scalar.subtract: operator.sub,
    scalar.multiply: operator.mul,
    scalar.divide: operator.truediv,
    scalar.floor_divide: _floor_divide,
    scalar.remainder: _remainder,
    scalar.fmod: _fmod,
    scalar.power: _power,
    scalar.atan2: _atan2,
    scalar.maximum: lambda a, b: a.op("Max", b),
    scalar.minimum: lambda a, b: a.op("Min", b),
    scalar.negative: operator.neg,
    scalar.absolute: abs,
    scalar.equal: Ref.equals,
    scalar.not_equal: lambda a, b: ~a.equals(b),
    scalar.less: operator.lt,
    scalar.less_equal: operator.le,
    scalar.shift_left: _shift("LEFT"),
    scalar.shift_right: _shift("RIGHT"),
    scalar.trunc: lambda x: where(x < 0, x.op("Ceil"), x.op("Floor")),
    scalar.rint: _function("Round"),
    scalar.exp_nonpositive: _function("Exp"),
    scalar.expm1: _expm1,
    scalar.log1p: _log1p,
    scalar.log2: lambda x: x.op("Log") / math.log(2),
    scalar.log10: lambda x: x.op("Log") / math.log(10),
    scalar.erfc: lambda x: x.like(1) - _single("Erf")(x),
    **{getattr(scalar, kind.lower()): _function(kind) for kind in "Floor Ceil Sqrt Exp Log Sin Cos Tanh".split()},
    **{getattr(scalar, k.lower()): _single(k) for k in "Erf Tan Asin Acos Atan Sinh Cosh Asinh Acosh Atanh".split()},
}


def _in_wide_dtype(rule: Callable[..., Ref]) -> Callable[..., Ref]:
    def wrapped(*inputs: Ref) -> Ref:
        result = rule(*(x.widened() for x in inputs))
        return result if result.dtype is bool_ else result.cast(inputs[0].dtype)

    return wrapped


RULES: dict[Primitive, Callable[..., Ref]] = {
    **{primitive: _in_wide_dtype(rule) for primitive, rule in _RULES.items()},
    scalar.cast: cast,
    scalar.select: where,
    scalar.bitwise_and: operator.and_,
    scalar.bitwise_or: operator.or_,
    scalar.bitwise_xor: operator.xor,
    scalar.invert: operator.invert,
}
