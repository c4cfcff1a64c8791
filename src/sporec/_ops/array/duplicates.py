"""Equal values and equal slices: dropping the repeats, and counting them."""

from __future__ import annotations

from typing import Any

from sporec._core.checks import check_bool
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.arranging import movedim
from sporec._ops.array.creation import iota, zeros
from sporec._ops.array.indexing import along_axis
from sporec._ops.array.searching import index_dtype, insertion_places, totals
from sporec._ops.array.shaping import copy, padded, ravel, reshape, sliced
from sporec._ops.array.sorting import order_of, placed, taken
from sporec._ops.math.arithmetic import where
from sporec._ops.math.reductions import reduce
from sporec._ops.math.scans import running, true_places
from sporec._ops.operands import Operand, as_tensor, dims
from sporec._ops.registry import method, operator, operator_class
from sporec._ops.spellings import renaming
from sporec.errors import ShapeError
from sporec.typeinfer import dtypes, sizes


def grouped(x: Tensor, axis: int | None, sort: bool) -> tuple[Tensor, Tensor, Tensor]:
    """One of each run of equal slices, or elements, after sorting if wanted; the run of each; and the runs' lengths."""
    slices = ravel(x) if axis is None else movedim(x, axis, 0)
    length, *rest = dims(slices)
    rows = reshape(slices, (length, sizes.product(rest)))
    order = iota(length)
    for column in reversed(range(rows.shape[1] if sort else 0)):
        order = taken(order, order_of(taken(rows[:, column], order)))
    rows = taken(rows, order) if sort else rows
    before = sliced(padded(rows, [(1, 0), (0, 0)], 0), 0, 0, length)
    starts = reduce("max", rows != before, 1, False) | (iota(length) == 0)
    firsts = true_places(starts)
    runs = running("sum", as_tensor(starts, dtypes.int64), 0) - 1
    values = taken(slices, taken(order, firsts))
    inverse = placed(runs, order) if sort else runs
    counts = totals(runs, as_tensor(1), dims(firsts)[0])
    return (values, reshape(inverse, dims(x)), counts) if axis is None else (movedim(values, 0, axis), inverse, counts)


def _wanted(results: tuple[Tensor, ...], inverse: bool, counts: bool) -> Any:
    choices = True, check_bool("return_inverse", inverse), check_bool("return_counts", counts)
    return (
        tuple(x for x, is_wanted in zip(results, choices, strict=True) if is_wanted)
        if inverse or counts
        else results[0]
    )


@operator()
@renaming(return_idx="return_inverse", axis="dim")
def unique_consecutive(
    input: Tensor, return_inverse: bool = False, return_counts: bool = False, dim: int | None = None
) -> Any:
    """One of each run of equal elements, or slices; and if wanted the run of each, and the runs' lengths."""
    return _wanted(grouped(input, dim, sort=False), return_inverse, return_counts)


@operator_class("UniqueConsecutive")
def _unique_consecutive(
    x: Tensor, *, return_inverse: bool = False, return_counts: bool = False, dim: int | None = None
) -> tuple[Tensor, Tensor, Tensor]:
    """As `unique_consecutive`, but what is not wanted comes as an empty tensor."""
    values, inverse, counts = grouped(x, dim, sort=False)
    nothing = zeros(0, dtypes.int64)
    return values, inverse if return_inverse else nothing, counts if return_counts else nothing


@method("unique")
def _unique(
    self: Tensor, sorted: bool = True, return_inverse: bool = False, return_counts: bool = False, dim: int | None = None
) -> Any:
    """The distinct elements or slices, in order even if not `sorted`; and if wanted which each is, and their counts."""
    check_bool("sorted", sorted)
    return _wanted(grouped(self, dim, sort=True), return_inverse, return_counts)


@operator("UniqueWithPad")
def unique_with_pad(x: Tensor, pad_num: Operand) -> tuple[Tensor, Tensor]:
    """`unique` along the last axis, with the distinct values filled up to its length."""
    if not x.ndim:
        raise ShapeError("unique_with_pad needs a tensor of at least one dimension")
    places = iota(dims(x)[-1])
    order = order_of(x)
    firsts = along_axis(order, insertion_places(along_axis(x, order, -1), x), -1)
    is_first = firsts == places
    numbers = running("sum", as_tensor(is_first, dtypes.int64), -1) - 1
    values = where(places <= numbers[..., -1:], along_axis(x, order_of(~is_first), -1), as_tensor(pad_num, x.dtype))
    return values, as_tensor(along_axis(numbers, firsts, -1), dtypes.int64 if x.dtype is dtypes.int64 else dtypes.int32)


@operator_class("ListDiff")
def _list_diff(x: Tensor, y: Tensor, *, out_idx: Any = dtypes.int32) -> tuple[Tensor, Tensor]:
    """The values of one vector that the other lacks, and their positions."""
    if (x.ndim, y.ndim) != (1, 1):
        raise ShapeError(f"ListDiff needs two vectors, got {x._type} and {y._type}")
    table = taken(y, order_of(y))
    places = true_places(insertion_places(table, x) == insertion_places(table, x, right=True))
    return taken(x, places), copy(as_tensor(places, index_dtype(out_idx)))
