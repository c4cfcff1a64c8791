"""Transcendental functions on float32 and float64 vectors.

Each polynomial is a weighted minimax fit (Lawson's iteration) of the function that its comment names, lowest power
first. tests/test_vector_math.py holds the results to their bounds.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from numba.core import cgutils

from sporec.codegen.intrinsics.arithmetic import convert
from sporec.codegen.intrinsics.lanes import Lanes
from sporec.typeinfer import dtypes


@dataclass(frozen=True)
class Format:
    digits: int  # stored bits of the significand
    bias: int
    ln2: tuple[float, float]  # a head with few digits, so that its multiples are exact, and the rest
    exp_range: tuple[float, float]  # beyond it, exp is 0 or infinite
    saturation: float  # beyond it, tanh is 1
    erf_saturation: float
    exp: Sequence[float]  # (exp(r) - 1 - r) / r**2, for |r| <= ln(2) / 2
    log: Sequence[float]  # (2 * atanh(s) / s - 2) / s**2 in s**2, for |s| <= 0.1716


# fmt: off
_FORMATS = {
    dtypes.float32: Format(
        23, 127, (0.693359375, -2.1219444005469057e-4), (-104, 89), 10, 4,
        exp=(0.5, 0.166665427, 0.0416662811, 0.00836663138, 0.00139465305),
        log=(0.666667765, 0.399775216, 0.298723108),
    ),
    dtypes.float64: Format(
        52, 1023, (0.6931471803691238, 1.9082149292705877e-10), (-746, 710), 20, 6,
        exp=(0.5, 0.16666666666666677, 0.0416666666666667, 0.008333333333321563, 0.0013888888888866737,
             0.00019841269886328576, 2.4801587360783243e-05, 2.755724397868391e-06, 2.7557242550507424e-07,
             2.510912566237461e-08, 2.0924511337565055e-09),
        log=(0.6666666666666735, 0.3999999999941313, 0.2857142874276629, 0.22222198531114987, 0.18183566669809934,
             0.15313986765292975, 0.14796624526315436),
    ),
}
# -log(erfc(x)) / x - 1, up to the saturation of float32
_LOG_ERFC = (0.128379177, 0.636618919, 0.102783855, -0.0191816192, -9.66511833e-05, 0.00159265817, -0.000586444553,
             0.000103061087, -7.45138619e-06)
# erf(x) / x - 1 in x**2, for |x| <= 1
_ERF_NEAR = (0.12837916709551256, -0.3761263890318355, 0.11283791670945252, -0.02686617064327603,
             0.005223977607422264, -0.0008548325989652211, 0.00012055295319493351, -1.4924744649486482e-05,
             1.644751756330585e-06, -1.6209175401624014e-07, 1.3722975417583498e-08, -7.801189466303451e-10)
# log(erfc(1 + t)), up to the saturation of float64
_ERF_FAR = (-1.8496055099332485, -2.638967514234744, -0.8431072563611005, -0.041561097990676144,
            0.010033824821859647, -0.001977899035805726, 0.00023730793653727435, 2.6318636116562465e-05,
            -2.7239762588951555e-05, 9.724382199865573e-06, -2.181333705160405e-06, 2.3773117839507389e-07,
            4.260679048987301e-08, -2.8565033436996472e-08, 7.630599837527176e-09, -1.2731184948549095e-09,
            1.3650090204800647e-10, -8.643613301938469e-12, 2.4633303663832484e-13)
# (sin(r) / r - 1) / r**2 in r**2, for |r| <= pi / 2, good for float32 results
_SINE = (-0.16666666631636326, 0.0083333313187961, -0.00019840893400726347, 2.752657882301418e-06,
         -2.3908480132982898e-08)
_SHORT_EXP = (1, 0.999999705, 0.499991461, 0.166676401, 0.0418983901, 0.0082902293)  # exp(r), to 1e-7
# fmt: on
_PI = (3.1415926534682512, 1.2154201013012384e-10)  # a head and the rest, like `ln2`


def polynomial(x: Lanes, factors: Sequence[float]) -> Lanes:
    result = x.like(factors[-1])
    for factor in reversed(factors[:-1]):
        result = result.times_plus(x, factor)
    return result


def _reduce(x: Lanes, offset: int, rough: bool = False) -> tuple[Lanes, Lanes]:
    """Write `x` as `n * ln(2) + r`. Returns r, and integers whose low bits are `n + offset`."""
    form = _FORMATS[x.dtype]
    magic = 1.5 * 2.0**form.digits + offset  # adding it rounds to a whole number
    shifted = x.times_plus(1 / math.log(2), magic)
    n = shifted - magic
    if rough:
        return n.times_plus(-math.log(2), x), shifted.bits()
    return n.times_plus(-form.ln2[1], n.times_plus(-form.ln2[0], x)), shifted.bits()


def _power_of_two(exponent_field: Lanes, like: Lanes) -> Lanes:
    return (exponent_field << _FORMATS[like.dtype].digits).recast("bitcast", like.dtype)


def exp(x: Lanes, halved: bool = False) -> Lanes:
    """With `halved` it is half of that, which overflows later."""
    form = _FORMATS[x.dtype]
    low, high = form.exp_range
    r, n = _reduce(x.clamp(low, high + halved), 2 * form.bias - halved)
    half = n >> 1  # scaling in two steps reaches both the subnormals and infinity
    return polynomial(r, (1, 1, *form.exp)) * _power_of_two(half, x) * _power_of_two(n - half, x)


def one_plus_exp(x: Lanes) -> Lanes:
    """A sigmoid's denominator. The sum hides all that is tiny, so half of the power takes one step of scaling."""
    form, single = _FORMATS[x.dtype], x.dtype is dtypes.float32
    if x.has_fast_libm:
        return x.libm("exp") + 1
    r, n = _reduce(x.clamp(-form.digits, form.exp_range[1]), form.bias - 1)
    factors = _SHORT_EXP if single else (1, 1, *form.exp)
    return polynomial(r, [2 * factor for factor in factors]).times_plus(_power_of_two(n, x), 1)


def exp_nonpositive(x: Lanes) -> Lanes:
    """For softmax, whose `x` is a rounded difference: a rough reduction errs by less than that rounding.

    Half of the range takes one step of scaling, if the polynomial makes up for an offset in it.
    """
    form, offset, single = _FORMATS[x.dtype], 64, x.dtype is dtypes.float32
    low = x.like(form.exp_range[0])
    r, n = _reduce(low.where(low > x, x), form.bias + offset, rough=single and x.target.has_fma)
    factors = _SHORT_EXP if single else (1, 1, *form.exp)
    return polynomial(r, [factor * 2.0**-offset for factor in factors]) * _power_of_two(n, x)


def _bounded_expm1(x: Lanes, rough: bool = False) -> Lanes:
    form = _FORMATS[x.dtype]
    r, n = _reduce(x, form.bias, rough)
    scale = _power_of_two(n, x)
    return scale.times_plus((r * r).times_plus(polynomial(r, form.exp), r), scale - 1)


def expm1(x: Lanes) -> Lanes:
    bound = 2 * _FORMATS[x.dtype].saturation
    return _bounded_expm1(x.clamp(-bound, bound)).replace(x > bound, exp(x)).llvm("copysign", x)


def tanh(x: Lanes) -> Lanes:
    size = abs(x).clamp(None, _FORMATS[x.dtype].saturation)
    grown = _bounded_expm1(size + size)
    return (grown / (grown + 2)).llvm("copysign", x)


def log_parts(x: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    """log(x) as n * ln(2) + f + small, if x is finite and above 0."""
    form = _FORMATS[x.dtype]
    subnormal = x < 2.0 ** (1 - form.bias)
    bits = x.replace(subnormal, x * 2.0**form.digits).bits()
    exponent = (bits - x.like(math.sqrt(0.5)).bits()) >> form.digits  # x = 2**exponent * (1 + f), with f near 0
    f = (bits - (exponent << form.digits)).recast("bitcast", x.dtype) - 1
    n = convert(convert(exponent.replace(subnormal, exponent - form.digits), dtypes.int32), x.dtype)
    s = f / (f + 2)
    return n, f, (s * s).times_plus(polynomial(s * s, form.log), -f) * s


def with_log_limits(result: Lanes, x: Lanes) -> Lanes:
    return result.where(x < math.inf, x).replace(x < 0, math.nan).replace(x.equals(0), -math.inf)


def log(x: Lanes) -> Lanes:
    (n, f, small), ln2 = log_parts(x), _FORMATS[x.dtype].ln2
    return with_log_limits(n.times_plus(ln2[0], f + n.times_plus(ln2[1], small)), x)


def log1p(x: Lanes) -> Lanes:
    rounded = x + 1
    correction = ((x - (rounded - 1)) / rounded).where((rounded > 0) & (x < math.inf), 0)
    return (log(rounded) + correction).replace(rounded.equals(1), x)


def erf(x: Lanes) -> Lanes:
    form = _FORMATS[x.dtype]
    size = abs(x).clamp(None, form.erf_saturation)
    if x.dtype is dtypes.float32:  # one polynomial is enough
        decay = size.times_plus(polynomial(size, _LOG_ERFC), size)
        return _bounded_expm1(-decay, rough=True).llvm("copysign", x)
    near = size.times_plus(polynomial(size * size, _ERF_NEAR), size)
    r, n = _reduce(polynomial(size - 1, _ERF_FAR), form.bias)
    far = (-_power_of_two(n, x)).times_plus(polynomial(r, (1, 1, *form.exp)), 1)
    return near.replace(size > 1, far).llvm("copysign", x)


def _sine(x: Lanes, name: str, phase: float) -> Lanes:
    """sin(x + phase * pi). float32 is reduced in float64; huge arguments, and float64, go to the C library."""
    if x.dtype is dtypes.float64:
        return x.libm(name)
    wide, magic = convert(x, dtypes.float64), 1.5 * 2.0**52
    shifted = wide.times_plus(1 / math.pi, phase) + magic
    turns = shifted - magic - phase
    r = turns.times_plus(-_PI[1], turns.times_plus(-_PI[0], wide))
    sine = r * polynomial(r * r, (1, *_SINE))
    result = convert((sine.bits() ^ (shifted.bits() << 63)).recast("bitcast", dtypes.float64), x.dtype)
    slot, huge = cgutils.alloca_once_value(x.builder, result.value), abs(x) > 1e5
    with x.builder.if_then(huge.any(), likely=False):
        x.builder.store(result.replace(huge, x.libm(name)).value, slot)
    return x.with_value(x.builder.load(slot))


def sin(x: Lanes) -> Lanes:
    return _sine(x, "sin", 0)


def cos(x: Lanes) -> Lanes:
    return _sine(x, "cos", 0.5)
