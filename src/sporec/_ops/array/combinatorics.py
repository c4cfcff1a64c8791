"""Tables of positions, and of the combinations of elements."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from sporec._core.checks import check_bool, check_int
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.arranging import atleast_1d, atleast_2d, meshgrid, run_bounds, runs_of
from sporec._ops.array.creation import iota
from sporec._ops.array.padding import with_margins
from sporec._ops.array.searching import index_dtype
from sporec._ops.array.segments import count_of
from sporec._ops.array.shaping import concat, flip, ravel, stack
from sporec._ops.array.sorting import taken
from sporec._ops.math.arithmetic import clamp
from sporec._ops.math.scans import running, true_indices
from sporec._ops.operands import as_dim, as_shape, as_tensor, dims, expanded, promoted, require_shape
from sporec._ops.registry import operator, operator_class
from sporec._ops.requirements import check_all
from sporec.errors import DTypeError, ShapeError
from sporec.typeinfer import dtypes, sizes


def _length(vector: Tensor) -> Any:
    if vector.ndim != 1:
        raise ShapeError(f"expected a vector, got {vector._type}")
    return vector.shape[0]


def _triangle(name: str, side: int) -> Callable[..., Tensor]:
    def function(row: int, col: int, offset: int = 0, *, dtype: Any = dtypes.int64) -> Tensor:
        rows, columns = as_shape((row, col))
        inside = (iota(columns) - iota(rows)[:, None] - offset) * side >= 0
        places = stack(true_indices(inside))
        if sizes.is_static(rows, columns, as_dim(offset)):  # then so is the number of places
            count = int(((np.arange(col) - np.arange(row)[:, None] - offset) * side >= 0).sum())
            places = require_shape(places, (2, count), "the places")
        return as_tensor(places, index_dtype(dtype))

    @operator_class(f"{name.capitalize()}Indices")
    def in_int32(*, row: int, col: int, offset: int = 0, dtype: Any = dtypes.int32) -> Tensor:
        """The rows and the columns of a triangle's elements."""
        return function(row, col, offset, dtype=dtype)

    function.__name__ = function.__qualname__ = f"{name}_indices"
    function.__doc__ = f"The rows and the columns of the elements that `{name}` keeps."
    return operator(as_method=False)(function)


tril_indices = _triangle("tril", -1)
triu_indices = _triangle("triu", 1)


@operator("SequenceMask", as_method=False)
def sequence_mask(lengths: Tensor, maxlen: Any = None) -> Tensor:
    """A new last axis that is true before each length. It is as long as the longest, unless `maxlen` says."""
    if not lengths.dtype.is_integer:
        raise DTypeError(f"the lengths must be integers, got {lengths._type}")
    return (
        iota(count_of(as_tensor(lengths, dtypes.int64) - 1) if maxlen is None else as_shape(maxlen)[0])
        < lengths[..., None]
    )


@operator_class("RaggedRange")
def _ragged_range(starts: Tensor, limits: Tensor, deltas: Tensor, *, Tsplits: Any) -> tuple[Tensor, Tensor]:
    """Several ranges in one vector; and before that, where each starts and where the last one ends."""
    first, last, step = atleast_1d([starts, limits, deltas])
    check_all(step != 0, ValueError, "a step must not be zero")
    counts = clamp(as_tensor(-((first - last) // step), dtypes.int64), 0)
    which, turn = runs_of(require_shape(counts, dims(counts)[:1], "the bounds"))
    first, step = (taken(expanded(x, dims(counts)), which) for x in (first, step))
    return as_tensor(run_bounds(counts), index_dtype(Tsplits)), first + as_tensor(turn, first.dtype) * step


@operator_class("UnravelIndex")
def unravel_index(indices: Tensor, dims: Tensor) -> Tensor:
    """For positions in a flattened tensor of the shape `dims`, a row of indices for each axis."""
    shape = as_tensor(dims, dtypes.int64)[(slice(_length(dims)), *[None] * indices.ndim)]
    spans = flip(running("prod", flip(shape, 0), 0), 0)
    check_all((indices >= 0) & (indices < spans[0]), ValueError, "a position lies outside the shape")
    return as_tensor(indices % spans // (spans // shape), indices.dtype)


@operator_class("InvertPermutation")
def _invert_permutation(input_x: Sequence[int]) -> tuple[int, ...]:
    """For each of 0, 1, 2 ..., its position in a tuple."""
    if not isinstance(input_x, tuple | list):
        raise TypeError(f"InvertPermutation needs a tuple or a list, got {type(input_x).__name__}")
    if sorted(input_x) != list(range(len(input_x))):
        raise ValueError(f"{input_x} is not a permutation")
    return tuple(map(input_x.index, range(len(input_x))))


@operator(as_method=False)
def cartesian_prod(*inputs: Tensor) -> Tensor:
    """A row for each way to take one element from every vector."""
    return stack([ravel(grid) for grid in meshgrid(*inputs, indexing="ij")], 1)


@operator(as_method=False)
def combinations(input: Tensor, r: int = 2, with_replacement: bool = False) -> Tensor:
    """A row for each way to take `r` elements of a vector, whose length must be known while compiling."""
    repeats = check_bool("with_replacement", with_replacement)
    ways = itertools.combinations_with_replacement if repeats else itertools.combinations
    rows = list(ways(range(_length(input)), check_int("r", r, 0)))
    return taken(input, Tensor(np.array(rows, np.int64).reshape((len(rows), r) if r else 0)))


@operator(as_method=False)
def block_diag(*inputs: Tensor) -> Tensor:
    """A matrix with the given ones along its diagonal, and zeros elsewhere."""
    blocks = atleast_2d(promoted(*inputs))
    if any(block.ndim != 2 for block in blocks):
        raise ShapeError(f"a block has at most two dimensions, got {', '.join(str(x._type) for x in blocks)}")
    widths = [dims(block)[1] for block in blocks]
    return concat([with_margins(x, [(sum(widths[:at]), sum(widths[at + 1 :]))]) for at, x in enumerate(blocks)])
