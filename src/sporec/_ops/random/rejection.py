"""Draws that are repeated until they are accepted: gamma, Poisson and truncated normal values."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from sporec._core.tensors.custom_vjp import custom_vjp
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import call, followed
from sporec._ops.array.creation import zeros_like
from sporec._ops.array.shaping import copy, reshape
from sporec._ops.math.arithmetic import abs_, clamp, maximum, minimum, stop_gradient, where
from sporec._ops.math.elementary import erf, exp, expm1, floor, log, log1p, rsqrt, sqrt
from sporec._ops.math.gamma import erfinv, igamma, igammac, lgamma
from sporec._ops.operands import Operand, as_float, as_shape, as_tensor, dims, expanded
from sporec._ops.random.distributions import Seed, dtype_of, stretched
from sporec._ops.random.intervals import rounded_positive, rounded_within
from sporec._ops.random.streams import drawing, open_uniform, stream_for, unit_normal
from sporec._ops.registry import operator, operator_class
from sporec._ops.requirements import check_all
from sporec.errors import DTypeError, ShapeError
from sporec.typeinfer.dtypes import as_dtype, float32, float64, int32, int64
from sporec.typeinfer.shapes import Shape

_SMALL_RATE = 10  # Hörmann's bounds hold from here on
_TAIL = 2  # from so many deviations on, most exponential proposals are accepted


@followed
def _first_accepted(propose: Callable[[], tuple[Tensor, Tensor]]) -> Tensor:
    values, accepted = propose()
    while not accepted.all():
        fresh, is_good = propose()
        values = where(accepted, values, fresh)
        accepted = accepted | is_good
    return values


def _parameter(value: Operand, shape: Shape) -> Tensor:
    return expanded(stop_gradient(as_tensor(value, float64)), shape)


@operator_class("RandomGammaGrad")
def _gamma_slope(alpha: Tensor, sample: Tensor) -> Tensor:
    """The derivative by `alpha` of a gamma draw whose quantile stays the same."""
    a, x = as_tensor(alpha, float64), as_tensor(sample, float64)
    step = 1e-5 * minimum(a, sqrt(a))
    # Each tail is taken from its own side, where the difference does not cancel.
    rise = where(x < a, igamma(a - step, x) - igamma(a + step, x), igammac(a + step, x) - igammac(a - step, x))
    return as_tensor(where(x > 0, rise / (2 * step) * exp(x + lgamma(a) - (a - 1) * log(x)), 0), sample.dtype)


@custom_vjp(lambda g, y, alpha, x: g * _gamma_slope(alpha, x), lambda g, y, alpha, x: g, by_lane=True)
def _drawn_with(alpha: Tensor, sample: Tensor) -> Tensor:
    return copy(sample)


def _unit_gamma(alpha: Operand, shape: Shape, stream: Tensor) -> Tensor:
    """In float64, by Marsaglia and Tsang's method."""
    a = _parameter(alpha, shape)
    check_all((a > 0) & (a < math.inf), ValueError, "alpha must be positive and finite")
    d = where(a < 1, a + 1, a) - 1 / 3

    def propose() -> tuple[Tensor, Tensor]:
        z = unit_normal(shape, float64, stream)
        u = open_uniform(shape, float64, stream)
        v = (1 + z * rsqrt(9 * d)) ** 3
        return d * v, ~((v <= 0) | (log(u) >= z * z / 2 + d * (1 - v + log(v))))

    sample = call(_first_accepted, propose) * where(a < 1, open_uniform(shape, float64, stream) ** (1 / a), 1)
    return _drawn_with(expanded(as_tensor(alpha, float64), shape), sample)


@operator(as_method=False)
def random_gamma(shape: Any, alpha: Tensor, seed: Seed = None) -> Tensor:
    """For each `alpha`, values of the gamma distribution of scale 1. The axes of `shape` come first."""
    return _random_gamma(shape, alpha, seed=seed)


@drawing("RandomGamma")
def _random_gamma(shape: Any, alpha: Tensor, *, seed: Any = 0, seed2: int = 0) -> Tensor:
    """For each `alpha`, values of the gamma distribution of scale 1. The axes of `shape` come first."""
    if not alpha.dtype.is_float:
        raise DTypeError(f"alpha must hold floats, got {alpha._type}")
    return rounded_positive(_unit_gamma(alpha, as_shape(shape) + dims(alpha), stream_for(seed, seed2)), alpha.dtype)


@operator(as_method=False)
def gamma(shape: Any, alpha: Operand, beta: Operand, seed: Seed = None) -> Tensor:
    """Values of the gamma distribution of the scale `beta`. The parameters broadcast against `shape`."""
    return _gamma(shape, alpha, beta, seed=seed)


@drawing("Gamma")
def _gamma(shape: Any, alpha: Operand, beta: Operand, *, seed: Any = 0, seed2: int = 0) -> Tensor:
    """Values of the gamma distribution of the scale `beta`. The parameters broadcast against `shape`."""
    check_all(as_tensor(beta) > 0, ValueError, "beta must be positive")
    return rounded_positive(_unit_gamma(alpha, stretched(shape, alpha, beta), stream_for(seed, seed2)) * beta, float32)


@followed
def _by_inversion(rate: Tensor, u: Tensor) -> Tensor:
    count = zeros_like(rate)
    chance = exp(-rate)
    left = u - chance
    while ((left > 0) & (chance > 0)).any():
        count = where(left > 0, count + 1, count)
        chance = chance * rate / maximum(count, 1)
        left = left - chance
    return count


def _counts(rate: Operand, shape: Shape, stream: Tensor) -> Tensor:
    """In float64. Large rates use Hörmann's transformed rejection."""
    rates = _parameter(rate, shape)
    check_all((rates >= 0) & (rates < math.inf), ValueError, "a rate must be finite and not negative")
    is_small = rates < _SMALL_RATE
    large = maximum(rates, _SMALL_RATE)
    b = 0.931 + 2.53 * sqrt(large)
    a = 0.02483 * b - 0.059

    def propose() -> tuple[Tensor, Tensor]:
        u = open_uniform(shape, float64, stream) - 0.5
        v = open_uniform(shape, float64, stream)
        edge = 0.5 - abs_(u)
        k = floor((2 * a / edge + b) * u + large + 0.43)
        height = log(v * (1.1239 + 1.1328 / (b - 3.4)) / (a / (edge * edge) + b))
        is_sure = (edge >= 0.07) & (v <= 0.9277 - 3.6224 / (b - 2))
        return k, is_small | is_sure | ~((k < 0) | (height > k * log(large) - large - lgamma(k + 1)))

    few = call(_by_inversion, where(is_small, rates, 0), open_uniform(shape, float64, stream))
    return where(is_small, few, call(_first_accepted, propose))


@operator(as_method=False)
def random_poisson(shape: Any, rate: Tensor, seed: Seed = None, dtype: Any = float32) -> Tensor:
    """For each `rate`, values of the Poisson distribution. The axes of `shape` come first."""
    return _random_poisson(shape, rate, seed=seed, dtype=dtype)


@drawing("RandomPoisson")
def _random_poisson(shape: Any, rate: Tensor, *, seed: Any = 0, seed2: int = 0, dtype: Any = int64) -> Tensor:
    """For each `rate`, values of the Poisson distribution. The axes of `shape` come first."""
    return as_tensor(_counts(rate, as_shape(shape) + dims(rate), stream_for(seed, seed2)), as_dtype(dtype))


@operator(as_method=False)
def poisson(shape: Any, mean: Operand, seed: Seed = None) -> Tensor:
    """int32 values of the Poisson distribution, whose mean broadcasts against `shape`."""
    return _poisson(shape, mean, seed=seed)


@drawing("Poisson")
def _poisson(shape: Any, mean: Operand, *, seed: Any = 0, seed2: int = 0) -> Tensor:
    """int32 values of the Poisson distribution, whose mean broadcasts against `shape`."""
    return as_tensor(_counts(mean, stretched(shape, mean), stream_for(seed, seed2)), int32)


def _normal_between(lower: Operand, upper: Operand, shape: Shape, stream: Tensor) -> Tensor:
    """In float64. Near the middle by inversion; in a tail, where that has too few digits, by Robert's method."""
    first, last = _parameter(lower, shape), _parameter(upper, shape)
    check_all(first < last, ValueError, "the lower bound of the draws must be below the upper one")
    is_mirrored = last < -first
    low, high = where(is_mirrored, -last, first), where(is_mirrored, -first, last)
    start, end = erf(low / 2**0.5), erf(high / 2**0.5)

    def propose() -> tuple[Tensor, Tensor]:
        u, v = open_uniform(shape, float64, stream), open_uniform(shape, float64, stream)
        beyond = -log1p(u * expm1(low * (low - high))) / low
        z = where(low < _TAIL, erfinv(start + u * (end - start)) * 2**0.5, low + beyond)
        return z, ~((low >= _TAIL) & (log(v) > -beyond * beyond / 2))

    z = clamp(call(_first_accepted, propose), low, high)
    return where(is_mirrored, -z, z)


@drawing("TruncatedNormal")
def _truncated_normal(shape: Any, *, dtype: Any = float32, seed: int = 0, seed2: int = 0) -> Tensor:
    """Values of the standard normal distribution, cut off at 2 deviations."""
    z = _normal_between(-2.0, 2.0, as_shape(shape), stream_for(seed, seed2))
    return as_tensor(z, dtype_of("float", dtype, float32))


@drawing("ParameterizedTruncatedNormal")
def _bounded_normal(
    shape: Any, mean: Tensor, stdevs: Tensor, min: Tensor, max: Tensor, *, seed: int = 0, seed2: int = 0
) -> Tensor:
    """Normal values between bounds. A parameter is one number, or one for each entry of the first axis."""
    shape = as_shape(shape)
    given = (mean, stdevs, min, max)
    if not shape or any(x.ndim > 1 for x in given):
        raise ShapeError("the draws need at least one axis, and their parameters at most one")
    middle, spread, low, high = (_parameter(reshape(x, (-1,) + (1,) * (len(shape) - 1)), shape) for x in given)
    check_all(spread > 0, ValueError, "stdevs must be positive")
    z = _normal_between((low - middle) / spread, (high - middle) / spread, shape, stream_for(seed, seed2))
    return rounded_within(z * spread + middle, low, high, as_float(mean).dtype)
