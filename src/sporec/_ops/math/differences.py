"""Differences and sums of neighbours along an axis."""

from __future__ import annotations

import math
from typing import Any

from sporec._core import checks
from sporec._core.primitives import arrays
from sporec._core.tensors.tensor import Tensor, apply
from sporec._core.tensors.trace import call, followed
from sporec._ops.array.creation import iota
from sporec._ops.array.shaping import concat, copy, flip, padded, reshape, sliced, swapaxes
from sporec._ops.math.arithmetic import maximum, where
from sporec._ops.math.formulas import logaddexp
from sporec._ops.math.reductions import reduce
from sporec._ops.math.scans import running
from sporec._ops.operands import Operand, as_dim, as_float, as_tensor, dims, expanded, widened
from sporec._ops.registry import operator, operator_class
from sporec.errors import ShapeError
from sporec.typeinfer import dtypes, sizes
from sporec.typeinfer.shapes import normalize_axis


def _neighbours(x: Tensor, axis: int) -> tuple[Tensor, Tensor]:
    """`x` without its last position, and without its first."""
    if not x.ndim:
        raise ShapeError(f"expected at least one dimension, got {x._type}")
    axis = normalize_axis(axis, x.ndim)
    count = sizes.relu(dims(x)[axis] - 1)
    return sliced(x, axis, 0, count), sliced(x, axis, dims(x)[axis] - count, count)


@operator()
def diff(x: Tensor, n: int = 1, axis: int = -1, prepend: Any = None, append: Any = None) -> Tensor:
    """Each value minus the one before it, `n` times over; for bools, whether they differ."""
    axis = normalize_axis(axis, x.ndim)
    edge = tuple(1 if at == axis else size for at, size in enumerate(dims(x)))
    if prepend is not None or append is not None:
        parts = [as_tensor(part) for part in (prepend, x, append) if part is not None]
        x = concat([part if part.ndim else expanded(part, edge) for part in parts], axis)
    for _ in range(checks.check_int("n", n, 0)):
        before, after = _neighbours(x, axis)
        x = after != before if x.dtype is dtypes.bool_ else after - before
    return x if n else copy(x)


@operator(as_method=False)
def trapz(y: Tensor, x: Tensor | None = None, *, dx: Operand = 1.0, dim: int = -1) -> Tensor:
    """The integral along an axis by the trapezoid rule, over the points `x` or at a spacing of `dx`."""
    before, after = _neighbours(as_float(y), dim)
    axis = normalize_axis(dim, y.ndim) - y.ndim
    if x is not None:
        dx = diff(reshape(x, dims(x) + (1,) * (-1 - axis)) if x.ndim == 1 else x, 1, axis)
    return reduce("sum", (before + after) * dx, axis, False) / 2


def _with_earlier(totals: Tensor, distance: Any) -> Tensor:
    places = iota(dims(totals)[-1]) - distance
    earlier = apply(arrays.gather, totals, maximum(places, 0), axis=totals.ndim - 1)
    return where(places >= 0, logaddexp(totals, earlier), totals)


@followed
def _doubling(totals: Tensor) -> Tensor:
    """Each step doubles the span that a total covers. One shift for the whole axis would let early terms underflow."""
    distance = 1
    while distance < totals.shape[-1]:
        totals = _with_earlier(totals, distance)
        distance *= 2
    return totals


@operator()
def logcumsumexp(input: Tensor, axis: int) -> Tensor:
    """log(cumsum(exp(input))), without overflow."""
    x, dtype = widened(input)
    at = normalize_axis(axis, x.ndim)
    return copy(as_tensor(swapaxes(call(_doubling, swapaxes(x, at, -1)), at, -1) if x.ndim else x, dtype))


@operator_class("CumulativeLogsumexp")
def _cumulative_logsumexp(x: Tensor, axis: Any, *, exclusive: bool = False, reverse: bool = False) -> Tensor:
    """`logcumsumexp`, from the back with `reverse`, and with `exclusive` without each place's own value."""
    at = normalize_axis(as_dim(axis), x.ndim)
    x = swapaxes(flip(x, at) if reverse else x, at, -1)
    totals = logcumsumexp(padded(x, [(1, 0)], -math.inf)[..., :-1] if exclusive else x, -1)
    return swapaxes(flip(totals, -1) if reverse else totals, at, -1)


@operator(as_method=False)
def vander(x: Tensor, N: int | None = None) -> Tensor:
    """For each value of a vector, a row of its powers from N - 1 down to 0."""
    if x.ndim != 1:
        raise ShapeError(f"vander needs a vector, got {x._type}")
    powers = iota(dims(x)[0] if N is None else checks.check_int("N", N))
    bases = as_tensor(x, x.dtype if x.dtype.kind in "fc" else dtypes.int64)[:, None]
    return flip(running("prod", where(powers == 0, 1, bases), 1), 1)
