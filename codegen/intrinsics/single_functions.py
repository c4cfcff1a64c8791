"""Functions of float32 vectors whose float64 forms are left to the C library. See `functions` for the polynomials."""

from __future__ import annotations

import math

from sporec.codegen.intrinsics.arithmetic import convert
from sporec.codegen.intrinsics.functions import cos, exp, log, log1p, log_parts, polynomial, sin, with_log_limits
from sporec.codegen.intrinsics.lanes import Lanes
from sporec.typeinfer.dtypes import float32, float64

# fmt: off
# (atan(t) / t - 1) / t**2 in t**2, for |t| <= 1
_ATAN = (-0.333331527, 0.199937728, -0.142110549, 0.106660029, -0.0755221053, 0.0432118163, -0.0163679005,
         0.00292068536)
# (asin(t) / t - 1) / t**2 in t**2, for |t| <= 1 / 2
_ASIN = (0.166667539, 0.0749524177, 0.0454770987, 0.0241476019, 0.042218565)
# erfc(x) * exp(x**2) / t in t = 2 / (2 + x), until erfc is 0 in float32
_ERFC = (0.282088520848, 0.282252400063, 0.245179128602, 0.185595143959, 0.0548772115289, 0.0354075840406,
         -0.0219628231888, -0.289589406194, 0.381418033549, -0.191032803438, 0.0357670137248)
# fmt: on
_ERFC_VANISHES = 10.2
_SINH = tuple(1 / math.factorial(n) for n in (3, 5, 7, 9))  # Taylor's, for |x| <= 1
_SQUARES_LOSE_ONE = 2.0**16  # beyond it, x**2 + 1 is x**2


def _odd(t: Lanes, square: Lanes, factors: tuple[float, ...]) -> Lanes:
    """t + t**3 * (a polynomial in t**2). The first term is added last, which keeps its digits."""
    return (t * square).times_plus(polynomial(square, factors), t)


def log2(x: Lanes) -> Lanes:
    exponent, head, rest = log_parts(x)
    return with_log_limits((head + rest).times_plus(1 / math.log(2), exponent), x)


def log10(x: Lanes) -> Lanes:
    """In float64, so that the powers of ten have whole logarithms."""
    return convert(log(convert(x, float64)) * (1 / math.log(10)), float32)


def power(base: Lanes, exponent: Lanes) -> Lanes:
    """In float64, since the exponent multiplies the error of the logarithm."""
    size = convert(exp(convert(exponent, float64) * log(convert(abs(base), float64))), float32)
    is_whole, half = exponent.llvm("trunc").equals(exponent), exponent * 0.5
    signed = size.replace(is_whole & half.llvm("trunc").differs(half), size.llvm("copysign", base))
    result = signed.replace(~is_whole & (base < 0) & (base > -math.inf), math.nan)
    is_one = exponent.equals(0) | base.equals(1) | (base.equals(-1) & abs(exponent).equals(math.inf))
    return result.replace(is_one, 1)


def tan(x: Lanes) -> Lanes:
    return sin(x) / cos(x)


def _angle(rise: Lanes, run: Lanes) -> Lanes:
    """Of sides that are not negative."""
    is_steep = rise > run
    t = run.where(is_steep, rise) / rise.where(is_steep, run)
    t = t.replace(rise.equals(run), t.like(0).where(rise.equals(0), 1))  # two zeros, or two infinities
    flat = _odd(t, t * t, _ATAN)
    return flat.replace(is_steep, flat.like(math.pi / 2) - flat)


def atan(x: Lanes) -> Lanes:
    return _angle(abs(x), x.like(1)).llvm("copysign", x)


def atan2(y: Lanes, x: Lanes) -> Lanes:
    angle = _angle(abs(y), abs(x))
    return angle.replace(x.bits() < 0, angle.like(math.pi) - angle).llvm("copysign", y)


def _small_arcsine(x: Lanes) -> tuple[Lanes, Lanes]:
    """Where |x| is above a half; and there acos(|x|) / 2, but elsewhere asin(|x|)."""
    size = abs(x)
    is_large = size > 0.5
    square = size.times_plus(-0.5, 0.5).where(is_large, size * size)
    return is_large, _odd(square.llvm("sqrt").where(is_large, size), square, _ASIN)


def asin(x: Lanes) -> Lanes:
    is_large, angle = _small_arcsine(x)
    return angle.replace(is_large, angle.times_plus(-2, math.pi / 2)).llvm("copysign", x)


def acos(x: Lanes) -> Lanes:
    is_large, angle = _small_arcsine(x)
    near_ends = angle.times_plus(-2, math.pi).where(x < 0, angle + angle)
    return near_ends.where(is_large, x.like(math.pi / 2) - angle.llvm("copysign", x))


def sinh(x: Lanes) -> Lanes:
    size = abs(x)
    half = exp(size, halved=True)
    return _odd(size, size * size, _SINH).where(size < 1, half - half.like(0.25) / half).llvm("copysign", x)


def cosh(x: Lanes) -> Lanes:
    half = exp(abs(x), halved=True)
    return half + half.like(0.25) / half


def _area(size: Lanes, excess: Lanes) -> Lanes:
    """log(1 + excess); or log(2 * size), which is the same, where the excess might overflow."""
    is_huge = size > _SQUARES_LOSE_ONE
    return log1p((size - 1).where(is_huge, excess)) + size.like(math.log(2)).where(is_huge, 0)


def asinh(x: Lanes) -> Lanes:
    size, square = abs(x), x * x
    return _area(size, size + square / ((square + 1).llvm("sqrt") + 1)).llvm("copysign", x)


def acosh(x: Lanes) -> Lanes:
    above = x - 1
    return _area(x, above + above.times_plus(above, above + above).llvm("sqrt")).replace(x < 1, math.nan)


def atanh(x: Lanes) -> Lanes:
    size = abs(x)
    area = log1p((size + size) / (size.like(1) - size)) * 0.5
    return area.llvm("copysign", x).replace(size > 1, math.nan)


def erfc(x: Lanes) -> Lanes:
    """In float64, where the square is exact."""
    size = convert(abs(x).clamp(None, _ERFC_VANISHES), float64)
    t = size.like(2) / (size + 2)
    tail = convert(t * polynomial(t, _ERFC) * exp(-(size * size)), float32)
    return tail.replace(x < 0, tail.like(2) - tail)
