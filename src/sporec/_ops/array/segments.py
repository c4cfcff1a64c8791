"""Totals over the rows that share a segment number."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from sporec._core.primitives import arrays
from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor, apply
from sporec._ops.array.creation import full, zeros
from sporec._ops.array.indexing import gather
from sporec._ops.array.scattering import scatter_update
from sporec._ops.array.shaping import concat, ravel, reshape, sliced
from sporec._ops.math.arithmetic import clamp, truncate_div, where
from sporec._ops.math.reductions import reduce
from sporec._ops.operands import as_dim, as_shape, as_tensor, dims, expanded, require_shape
from sporec._ops.registry import operator, operator_class
from sporec._ops.requirements import check_all
from sporec._ops.spellings import renaming
from sporec.errors import DTypeError, ShapeError
from sporec.typeinfer import dtypes
from sporec.typeinfer.promotion import promote
from sporec.typeinfer.sizes import Dim

_COMBINED_BY = {"sum": "add", "prod": "multiply", "max": "maximum", "min": "minimum"}


def _numbers(ids: Tensor) -> Tensor:
    if not ids.dtype.is_integer:
        raise DTypeError(f"segment numbers must be integers, got {ids._type}")
    return as_tensor(ids, dtypes.int64)


def count_of(ids: Tensor) -> Dim:
    """One more than the largest number, and 0 if there is none."""
    return as_dim(clamp(reduce("max", _numbers(ids) + 1, None, False), 0), signed=False)


def by_segment(kind: str, x: Tensor, ids: Tensor, count: Dim) -> Tensor:
    """The "sum", "prod", "max" or "min" of each segment. `ids` covers the first axes, and a negative one is skipped."""
    ids, rest = require_shape(_numbers(ids), dims(x)[: ids.ndim], "the segment numbers"), dims(x)[ids.ndim :]
    check_all(ids < from_dim(count), IndexError, "a segment number is out of range for {} segments", count)
    wide = promote([x.dtype, dtypes.float32]) if x.dtype.is_float else x.dtype
    slots = ravel(where(ids < 0, from_dim(count), ids))  # one more row takes what is skipped
    base = full((count + 1, *rest), arrays.identity(kind, wide), dtype=wide)
    rows = as_tensor(x, wide)
    totals = apply(arrays.scatter, base, slots, reshape(rows, dims(slots) + rest), combine=_COMBINED_BY[kind])
    return as_tensor(sliced(totals, 0, 0, count), x.dtype)


def _populations(ids: Tensor, count: Dim, rank: int) -> Tensor:
    """How many rows each segment has, shaped to broadcast against the totals."""
    return reshape(by_segment("sum", expanded(as_tensor(1), dims(ids)), ids, count), (count,) + (1,) * (rank - 1))


def _unsorted(kind: str) -> Callable[[Tensor, Tensor, Any], Tensor]:
    def function(x: Tensor, segment_ids: Tensor, num_segments: Any) -> Tensor:
        (count,) = as_shape(num_segments)
        totals = by_segment(kind, x, segment_ids, count)
        if kind in ("sum", "prod") or not x.dtype.is_float:
            return totals
        largest = float(x.dtype.limits.max)
        return where(_populations(segment_ids, count, totals.ndim) > 0, totals, -largest if kind == "max" else largest)

    function.__name__ = function.__qualname__ = f"unsorted_segment_{kind}"
    function.__doc__ = f"The {kind} of each segment's rows. A negative number is skipped; an empty segment is finite."
    return operator(f"UnsortedSegment{kind.capitalize()}")(renaming(input_x="x")(function))


unsorted_segment_sum, unsorted_segment_prod, unsorted_segment_max, unsorted_segment_min = map(_unsorted, _COMBINED_BY)


def in_order(kind: str, x: Tensor, ids: Tensor, count: Any = None) -> Tensor:
    """Like `by_segment` for ascending numbers, and also "mean" or "sqrtn". An empty segment is 0, or 1 for "prod"."""
    if ids.ndim != 1:
        raise ShapeError(f"the segment numbers must be a vector, got {ids._type}")
    check_all(concat([ids[:1] >= 0, ids[1:] >= ids[:-1]]), ValueError, "segment numbers must ascend from 0 or more")
    count = count_of(ids) if count is None else as_shape(count)[0]
    totals = by_segment(kind if kind in _COMBINED_BY else "sum", x, ids, count)
    if kind in ("sum", "prod"):
        return totals
    members = _populations(ids, count, x.ndim)
    if kind in ("max", "min"):
        return where(members > 0, totals, 0)
    divisor = as_tensor(clamp(members, 1), x.dtype) ** (0.5 if kind == "sqrtn" else 1)
    return totals / divisor if x.dtype.kind in "fc" else truncate_div(totals, divisor)


def _define_sorted(kind: str) -> None:
    @operator_class(f"Segment{kind.capitalize()}")
    def total(input_x: Tensor, segment_ids: Tensor) -> Tensor:
        """A total over the rows of each segment, whose numbers ascend."""
        return in_order(kind, input_x, segment_ids)


def _define_sparse(name: str) -> None:
    @operator_class(f"SparseSegment{name}", f"SparseSegment{name}WithNumSegments")
    def total(x: Tensor, indices: Tensor, segment_ids: Tensor, num_segments: Any = None) -> Tensor:
        """A total for each segment, over the rows of `x` at `indices`."""
        return in_order(name.lower(), gather(x, indices, 0), segment_ids, num_segments)


for _kind in (*_COMBINED_BY, "mean"):
    _define_sorted(_kind)
for _kind in ("Sum", "Mean", "SqrtN"):
    _define_sparse(_kind)


@operator(as_method=False)
def sparse_segment_mean(x: Tensor, indices: Tensor, segment_ids: Tensor) -> Tensor:
    """The mean for each segment, over the rows of `x` at `indices`."""
    return in_order("mean", gather(x, indices, 0), segment_ids)


@operator_class("DynamicStitch")
def _stitch(indices: Sequence[Tensor], data: Sequence[Tensor]) -> Tensor:
    """The rows of several tensors, each at its index. The last wins, and a row that none names is zero."""
    pairs = list(zip(indices, data, strict=True))
    places = concat([ravel(index) for index, _ in pairs])
    rows = concat([reshape(x, (index._type.size, *dims(x)[index.ndim :])) for index, x in pairs])
    return scatter_update(zeros((count_of(places), *dims(rows)[1:]), rows.dtype), places, rows)
