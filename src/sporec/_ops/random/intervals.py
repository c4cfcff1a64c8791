"""Rounding a random draw to its dtype, without leaving the interval that it was drawn from."""

from __future__ import annotations

import math

from sporec._core.tensors.tensor import Tensor
from sporec._ops.math.arithmetic import clamp, where
from sporec._ops.math.formulas import nextafter
from sporec._ops.operands import Operand, as_tensor
from sporec.typeinfer.dtypes import DType, float64


def float_below(bound: Operand, dtype: DType) -> Tensor:
    """The float before `bound`, once that is rounded to the dtype. It closes an interval that is open at `bound`."""
    return nextafter(as_tensor(bound, dtype), as_tensor(-math.inf, dtype))


def _rounded_up(bound: Tensor, dtype: DType) -> Tensor:
    nearest = as_tensor(bound, dtype)
    return where(nearest < bound, nextafter(nearest, as_tensor(math.inf, dtype)), nearest)


def rounded_within(draws: Tensor, low: Operand, high: Operand, dtype: DType) -> Tensor:
    """The nearest floats from `low` to `high`, both included. If the dtype has none there, simply the nearest."""
    least = _rounded_up(as_tensor(low, float64), dtype)
    greatest = -_rounded_up(-as_tensor(high, float64), dtype)
    has_room = least <= greatest
    return clamp(as_tensor(draws, dtype), where(has_room, least, -math.inf), where(has_room, greatest, math.inf))


def rounded_finite(draws: Tensor, dtype: DType) -> Tensor:
    """For a distribution with long tails: a draw that is too large for the dtype becomes its largest float."""
    if not dtype.is_float:
        return as_tensor(draws, dtype)
    largest = float(dtype.limits.max)
    return clamp(as_tensor(draws, dtype), -largest, largest)


def rounded_positive(draws: Tensor, dtype: DType) -> Tensor:
    """For a distribution over the positive numbers: neither zero nor infinite, so that the logarithm is finite."""
    rounded = rounded_finite(draws, dtype)
    return clamp(rounded, float(dtype.limits.smallest_subnormal)) if dtype.is_float else rounded
