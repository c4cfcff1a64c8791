"""Finding where values belong among sorted ones, and counting them by bin."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from sporec._core.checks import check_bool, check_int, one_of
from sporec._core.primitives import arrays
from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor, apply
from sporec._core.tensors.trace import call, followed
from sporec._ops.array.creation import iota, zeros
from sporec._ops.array.indexing import gather_elements
from sporec._ops.array.shaping import copy, ravel, reshape, sliced
from sporec._ops.array.sorting import taken
from sporec._ops.math.arithmetic import clamp, stop_gradient, where
from sporec._ops.math.reductions import reduce
from sporec._ops.operands import as_dim, as_float, as_shape, as_tensor, dims, expanded, promoted, require_shape
from sporec._ops.registry import method, operator, operator_class
from sporec._ops.requirements import check_all
from sporec.errors import DTypeError, ShapeError
from sporec.typeinfer import dtypes, sizes
from sporec.typeinfer.sizes import Dim


def _advanced(table: Tensor, values: Tensor, first: Tensor, step: int, right: bool) -> Tensor:
    last = taken(table, first + (step - 1))
    passes = (last <= values) | (values != values) if right else ~(last >= values) & (last == last)  # NaN sorts last
    return where(passes, first + step, first)


@followed
def _bisect(table: Tensor, values: Tensor, first: Tensor, choices: int, right: bool) -> Tensor:
    """Each value belongs at one of `choices` places from `first`. All values take the same number of steps."""
    while choices > 1:
        first = _advanced(table, values, first, choices // 2, right)
        choices -= choices // 2
    return first


def insertion_places(table: Tensor, values: Any, right: bool = False) -> Tensor:
    """The int64 places in the sorted last axis of `table`. Its other axes, if any, pair up with those of `values`."""
    table, values = stop_gradient(promoted(table, values))
    if not table.ndim:
        raise ShapeError("the sorted values need at least one dimension")
    *batch, _ = dims(table)
    length = table.shape[-1]
    start = as_tensor(0)
    if batch:
        values = require_shape(values, (*batch, *dims(values)[-1:]), "the values")
        start = reshape(iota(sizes.product(batch)), (*batch, 1)) * length
    arguments = ravel(table), values, copy(expanded(start, dims(values))), length + 1, right
    found: Tensor = _bisect(*arguments) if isinstance(length, int) else call(_bisect, *arguments)
    return found - start


@operator(as_method=False)
def searchsorted(
    sorted_sequence: Tensor,
    values: Any,
    *,
    out_int32: bool = False,
    right: bool = False,
    side: str | None = None,
    sorter: Tensor | None = None,
) -> Tensor:
    """Where each value would go in a sorted last axis: before its equals, or with `right` after them."""
    if one_of("side", side, None, "left", "right") == "left" and right:
        raise ValueError("side='left' contradicts right=True")
    if sorter is not None:
        sorted_sequence = gather_elements(sorted_sequence, -1, require_shape(sorter, dims(sorted_sequence), "sorter"))
    places = insertion_places(sorted_sequence, values, check_bool("right", right) or side == "right")
    return as_tensor(places, dtypes.int32 if check_bool("out_int32", out_int32) else dtypes.int64)


@method("searchsorted")
def _searchsorted_method(self: Tensor, v: Any, side: str = "left", sorter: Any = None) -> Tensor:
    """Where each of `v` would go in this sorted tensor."""
    return searchsorted(self, v, side=side, sorter=None if sorter is None else as_tensor(sorter), out_int32=True)


def index_dtype(dtype: Any) -> dtypes.DType:
    if dtype not in (dtypes.int32, dtypes.int64):
        raise DTypeError(f"positions are int32 or int64, got {dtype}")
    return dtypes.as_dtype(dtype)


@operator_class("SearchSorted")
def _searchsorted(
    sorted_sequence: Tensor,
    values: Tensor,
    sorter: Tensor | None = None,
    *,
    dtype: Any = dtypes.int64,
    right: bool = False,
    out_int32: bool = False,
) -> Tensor:
    """Where each value would go in a sorted last axis. MindSpore 1.x has `out_int32` in place of `dtype`."""
    narrow = out_int32 or (dtype if isinstance(dtype, bool) else index_dtype(dtype) is dtypes.int32)
    return searchsorted(sorted_sequence, values, out_int32=narrow, right=right, sorter=sorter)


def _define_bound(name: str, right: bool) -> None:
    @operator_class(name)
    def bound(sorted_x: Tensor, values: Tensor, *, out_type: Any = dtypes.int32) -> Tensor:
        """Where each value would go in its sorted row: before its equals for LowerBound, after for UpperBound."""
        return as_tensor(insertion_places(sorted_x, values, right), index_dtype(out_type))


_define_bound("LowerBound", False)
_define_bound("UpperBound", True)


@operator(as_method=False)
def bucketize(input: Tensor, boundaries: Sequence[float] | Tensor, *, right: bool = False) -> Tensor:
    """How many of the sorted boundaries lie below each value, or with `right` at or below it."""
    if not isinstance(boundaries, Tensor):
        if list(boundaries) != sorted(boundaries):
            raise ValueError(f"the boundaries must be sorted, got {boundaries}")
        boundaries = Tensor(list(boundaries), input.dtype if input.dtype.is_float else dtypes.float64)
    return searchsorted(boundaries, input, right=right, out_int32=True)


@operator_class("Bucketize")
def _bucketize(input: Tensor, *, boundaries: Sequence[float]) -> Tensor:
    """How many of the sorted boundaries lie at or below each value."""
    return bucketize(input, boundaries, right=True)


def totals(bins: Tensor, weights: Tensor, count: Dim) -> Tensor:
    """The sum of the weights in each of `count` bins. What names no such bin is left out."""
    bins = as_tensor(bins, dtypes.int64)
    wide = arrays.accumulator_dtype("sum", weights.dtype)
    slots = ravel(where((bins >= 0) & (bins < from_dim(count)), bins, from_dim(count)))
    rows = ravel(expanded(as_tensor(weights, wide), dims(bins)))
    sums = apply(arrays.scatter, zeros([count + 1], wide), slots, rows, combine="add")
    return as_tensor(sliced(sums, 0, 0, count), weights.dtype)


def _require_bins(bins: Tensor) -> None:
    if not bins.dtype.is_integer:
        raise DTypeError(f"bincount needs integers, got {bins._type}")
    check_all(bins >= 0, ValueError, "bincount cannot count a negative value")


def occurrences(input: Tensor, weights: Tensor | None = None, minlength: int = 0) -> Tensor:
    """`bincount` in int64, or in the dtype of the weights."""
    if input.ndim != 1:
        raise ShapeError(f"bincount needs a vector, got {input._type}")
    _require_bins(input)
    needed = clamp(reduce("max", as_tensor(input, dtypes.int64) + 1, 0, False), check_int("minlength", minlength, 0))
    each = as_tensor(1) if weights is None else require_shape(weights, dims(input), "weights")
    return totals(input, each, as_dim(needed, signed=False))


@operator()
def bincount(input: Tensor, weights: Tensor | None = None, minlength: int = 0) -> Tensor:
    """How often each of 0, 1, 2 ... occurs in a vector, or the sum of its weights, as floats."""
    return as_float(occurrences(input, weights, minlength))


@operator_class("Bincount")
def _bincount(array: Tensor, size: Any, weights: Tensor) -> Tensor:
    """The sum of the weights of each value below `size`. Empty weights count as ones."""
    _require_bins(array)
    each = as_tensor(1, weights.dtype) if weights._type.size == 0 else require_shape(weights, dims(array), "weights")
    return totals(array, each, as_shape(size)[0])
