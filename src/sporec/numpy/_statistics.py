"""Reductions and running totals, with and without NaN. The mean of integers is a float."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from sporec._core.checks import check_bool, check_int
from sporec._core.tensors.number import kind_of
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.creation import full
from sporec._ops.array.diagonals import diagonal
from sporec._ops.array.shaping import concat, squeeze
from sporec._ops.linalg.matmuls import matmul
from sporec._ops.math import reductions, scans
from sporec._ops.math.arithmetic import clamp, maximum, minimum, where
from sporec._ops.math.elementary import sqrt
from sporec._ops.math.reductions import reduce
from sporec._ops.math.subgradients import safe_sqrt
from sporec._ops.operands import Axes, as_float, as_tensor, dims, expanded, promoted, require_shape, widened
from sporec.errors import ShapeError
from sporec.numpy._conversion import PUBLIC, along, asarray, dtype_of, public, with_rank
from sporec.typeinfer.dtypes import bool_, int32, int64
from sporec.typeinfer.shapes import normalize_axis


def _start(initial: Any, like: Tensor) -> Tensor:
    if not kind_of(initial):
        raise TypeError(f"initial must be a number, got {type(initial).__name__}")
    return as_tensor(initial, like.dtype)


@public
def sum(a: Tensor, axis: Axes = None, dtype: Any = None, keepdims: bool = False, initial: Any = None) -> Tensor:
    """The sum, from `initial` on. Bools and most integers are summed as int64."""
    total = reductions.sum_(a, axis, keepdims, dtype=None if dtype is None else dtype_of(dtype))
    return total if initial is None else total + _start(initial, total)


def _define_extreme(kind: str, plain: Callable[[Tensor, Axes, bool], Tensor], better: Callable[..., Tensor]) -> None:
    def extreme(a: Tensor, axis: Axes = None, keepdims: bool = False, initial: Any = None, where: Any = True) -> Tensor:
        if initial is None:
            if where is not True:
                raise ValueError("where needs an initial value, for when it selects nothing")
            return plain(a, axis, keepdims)
        start = _start(initial, a)
        return better(reduce(kind, a.where(expanded(as_tensor(where, bool_), dims(a)), start), axis, keepdims), start)

    def skipping(a: Tensor, axis: Axes = None, dtype: Any = None, keepdims: bool = False) -> Tensor:
        if not a.dtype.is_float:
            return asarray(plain(a, axis, keepdims), dtype)
        best = plain(where(a != a, -math.inf if kind == "max" else math.inf, a), axis, keepdims)
        return asarray(where(reductions.any_(a == a, axis, keepdims), best, math.nan), dtype)

    def place(a: Tensor, axis: int | None = None) -> Tensor:
        return (reductions.argmax if kind == "max" else reductions.argmin)(a, axis)

    extreme.__name__, extreme.__doc__ = f"a{kind}", f"The {kind}imum of `initial` and the values that `where` selects."
    skipping.__name__, skipping.__doc__ = f"nan{kind}", f"The {kind}imum of the values that are not NaN."
    place.__name__, place.__doc__ = f"arg{kind}", f"Where the {kind}imum first occurs."
    PUBLIC[kind] = public(extreme)
    public(skipping), public(place)


_define_extreme("max", reductions.amax, maximum)
_define_extreme("min", reductions.amin, minimum)


@public
def ptp(x: Tensor, axis: Axes = None, keepdims: bool = False) -> Tensor:
    """The maximum less the minimum."""
    return reductions.amax(x, axis, keepdims) - reductions.amin(x, axis, keepdims)


@public
def sometrue(a: Tensor, axis: Axes = None, keepdims: bool = False) -> Tensor:
    """Whether some value is not zero."""
    return reductions.any_(a, axis, bool(keepdims) if isinstance(keepdims, int) else keepdims)


@public
def count_nonzero(x: Tensor, axis: Axes = None, keepdims: bool = False) -> Tensor:
    """How many values are not zero."""
    return reduce("sum", x != 0, axis, keepdims, int32)


@public
def trace(a: Tensor, offset: int = 0, axis1: int = 0, axis2: int = 1, dtype: Any = None) -> Tensor:
    """The sum of a diagonal of two axes."""
    return sum(diagonal(a, offset, axis1, axis2), -1, dtype)


@public
def mean(a: Tensor, axis: Axes = None, keepdims: bool = False, dtype: Any = None) -> Tensor:
    """The mean."""
    return reductions.mean(as_float(a) if dtype is None else asarray(a, dtype), axis, keepdims)


@public
def var(x: Tensor, axis: Axes = None, ddof: int = 0, keepdims: bool = False) -> Tensor:
    """The variance, with `ddof` fewer degrees of freedom than values."""
    return reductions.var(x, axis, ddof, keepdims)


@public
def std(x: Tensor, axis: Axes = None, ddof: int = 0, keepdims: bool = False) -> Any:
    """The standard deviation, with `ddof` fewer degrees of freedom than values."""
    return reductions.std(x, axis, ddof, keepdims)


@public
def average(x: Tensor, axis: Axes = None, weights: Tensor | None = None, returned: bool = False) -> Any:
    """The weighted mean, and with `returned` the sum of the weights."""
    if weights is not None and weights.ndim == 1 != x.ndim and isinstance(axis, int):
        at = normalize_axis(axis, x.ndim)
        weights = along(require_shape(weights, dims(x)[at : at + 1], "the weights"), at, x.ndim)
    elif weights is not None:
        weights = require_shape(weights, dims(x), "the weights")
    values, shares = promoted(x, 1 if weights is None else weights, to_float=True)
    total = sum(expanded(widened(shares)[0], dims(x)), axis)
    result = as_tensor(sum(widened(values)[0] * shares, axis) / total, values.dtype)
    return (result, as_tensor(total, values.dtype)) if check_bool("returned", returned) else result


def _zero_for_nan(a: Tensor) -> Tensor:
    return where(a != a, as_tensor(0, a.dtype), a)


@public
def nansum(a: Tensor, axis: Axes = None, dtype: Any = None, keepdims: bool = False) -> Tensor:
    """The sum of the values that are not NaN."""
    return sum(_zero_for_nan(a), axis, dtype_of(dtype, int64 if a.dtype is bool_ else a.dtype), keepdims)


@public
def nanmean(a: Tensor, axis: Axes = None, dtype: Any = None, keepdims: bool = False) -> Tensor:
    """The mean of the values that are not NaN."""
    x, own = widened(a)
    return as_tensor(nansum(x, axis, None, keepdims) / sum(x == x, axis, None, keepdims), dtype_of(dtype, own))


@public
def nanvar(a: Tensor, axis: Axes = None, dtype: Any = None, ddof: int = 0, keepdims: bool = False) -> Tensor:
    """The variance of the values that are not NaN."""
    x, own = widened(a)
    centred, freedom = where(x != x, 0, x - nanmean(x, axis, None, True)), sum(x == x, axis, None, keepdims) - ddof
    spread = sum(centred * centred, axis, None, keepdims) / freedom
    return as_tensor(where(freedom > 0, spread, math.nan), dtype_of(dtype, own))


@public
def nanstd(a: Tensor, axis: Axes = None, dtype: Any = None, ddof: int = 0, keepdims: bool = False) -> Tensor:
    """The standard deviation of the values that are not NaN."""
    x, own = widened(a)
    return as_tensor(safe_sqrt(nanvar(x, axis, None, ddof, keepdims)), dtype_of(dtype, own))


def _running_dtype(a: Tensor, dtype: Any) -> Any:
    return dtype_of(dtype, int32 if a.dtype.kind in "biu" and a.itemsize < 4 else a.dtype)


@public
def cumsum(a: Tensor, axis: int | None = None, dtype: Any = None) -> Tensor:
    """The running sum along an axis, or over the flattened tensor. Narrow integers become int32."""
    return scans.cumsum(a, axis, _running_dtype(a, dtype))


@public
def nancumsum(a: Tensor, axis: int | None = None, dtype: Any = None) -> Tensor:
    """The running sum, in which NaN counts as zero."""
    return cumsum(_zero_for_nan(a), axis, dtype)


@public
def cumprod(a: Tensor, axis: int | None = None, dtype: Any = None) -> Tensor:
    """The running product along an axis, or over the flattened tensor. Narrow integers become int32."""
    return scans.cumprod(a, axis, _running_dtype(a, dtype))


@public
def cov(
    m: Tensor,
    y: Tensor | None = None,
    rowvar: bool = True,
    bias: bool = False,
    ddof: int | None = None,
    fweights: Tensor | None = None,
    aweights: Tensor | None = None,
    dtype: Any = None,
) -> Tensor:
    """The covariances of the rows, or the columns, of `m` and `y`. Observations may have counts and weights."""
    given = [x for x in (m, y) if x is not None]
    if any(x.ndim > 2 for x in given):
        raise ShapeError(f"cov needs vectors or matrices, got {[x._type for x in given]}")
    rows, own = widened(concat([with_rank(x, 2) if check_bool("rowvar", rowvar) or x.ndim < 2 else x.T for x in given]))
    counts, trust = (
        require_shape(full(dims(rows)[1], 1) if w is None else w, dims(rows)[1:], "the weights").to(rows.dtype.part)
        for w in (fweights, aweights)
    )
    weights, lost = (
        counts * trust,
        (not check_bool("bias", bias)) if ddof is None else check_int("ddof", ddof, -(1 << 63)),
    )
    centred = rows - sum(rows * weights, 1, None, True) / sum(weights)
    freedom = maximum(sum(weights) - lost * sum(weights * trust) / sum(weights), 0)
    return as_tensor(squeeze(matmul(centred * weights, centred.conj().T) / freedom), dtype_of(dtype, own))


@public
def corrcoef(x: Tensor, y: Tensor | None = None, rowvar: bool = True, dtype: Any = None) -> Tensor:
    """Pearson's correlations of the rows, or the columns, of `x` and `y`."""
    covariances = cov(x, y, rowvar)
    if not covariances.ndim:
        return asarray(covariances / covariances, dtype)
    spread = sqrt(diagonal(covariances))
    return asarray(clamp(covariances / spread[:, None] / spread, -1, 1), dtype)
