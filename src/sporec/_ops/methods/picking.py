"""Tensor's methods that pick values, and those from NumPy's arrays that make a tensor anew."""

from __future__ import annotations

import math
from typing import Any

from sporec._core.checks import one_of
from sporec._core.tensors.number import kind_of
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import require
from sporec._ops.array.creation import full_like
from sporec._ops.array.indexing import along_axis, gather, gather_elements
from sporec._ops.array.shaping import copy, padded, ravel, reshape, sliced, stack
from sporec._ops.math.arithmetic import clamp, where
from sporec._ops.operands import Operand, as_shape, as_tensor, dims, expanded, promoted, unpacked
from sporec._ops.registry import add_functions, method, operator_class
from sporec._ops.requirements import check_all
from sporec._ops.spellings import renaming
from sporec.errors import DTypeError
from sporec.typeinfer import dtypes, sizes
from sporec.typeinfer.shapes import broadcast_shapes, normalize_axis


def bounded(indices: Any, size: Any, mode: str) -> Tensor:
    """int64 positions below `size`. Others "wrap" round, "clip" to the nearer end, or "raise" an error."""
    given = as_tensor(indices)
    if given.dtype.kind not in "biu":
        raise DTypeError(f"indices must be integers, got {given._type}")
    places = as_tensor(given, dtypes.int64)
    if one_of("mode", mode, "clip", "wrap", "raise") == "raise":
        check_all((places >= 0) & (places < size), ValueError, "an index is out of range")
    return places % size if mode == "wrap" else clamp(places, 0, size - 1)


@method("gather")
def _gather(self: Tensor, *args: Any, **named: Any) -> Tensor:
    """`(dim, index)` is `ops.gather_elements`, and `(input_indices, axis, batch_dims=0)` is `ops.gather`."""
    by_element = isinstance(args[0], int) if args else "dim" in named
    return gather_elements(self, *args, **named) if by_element else gather(self, *args, **named)


@operator_class("SelectView")
@method("select")
@renaming(condition="dim", y="index")
def _select(self: Tensor, dim: Any, index: Any) -> Tensor:
    """A view of one position of an axis. `(condition, y)` is this tensor where the condition holds, else `y`."""
    if isinstance(dim, Tensor):
        return where(dim, self, index)
    return self[(*[slice(None)] * normalize_axis(dim, self.ndim), index)]


def _take_flat(input: Tensor, index: Tensor) -> Tensor:
    """The elements at the given positions of the flattened input."""
    return gather(ravel(input), index, 0)


add_functions(take=_take_flat)


@method("take")
def take(self: Tensor, indices: Any, axis: int | None = None, mode: str = "clip") -> Tensor:
    """The slices at positions of an axis, or of the flattened tensor. A negative one counts from the end."""
    x, axis = (ravel(self), 0) if axis is None else (self, normalize_axis(axis, self.ndim))
    if mode == "raise":
        return gather(x, indices, axis)
    places = as_tensor(indices)
    places = (
        where(places < 0, as_tensor(places, dtypes.int64) + x.shape[axis], places)
        if places.dtype.kind == "i"
        else places
    )
    return gather(x, bounded(places, x.shape[axis], mode), axis)


@method("choose")
def choose(self: Tensor, choices: Any, mode: str = "clip") -> Tensor:
    """For each element, the value at its place in the choice that it names. All of them broadcast."""
    options = promoted(*choices)
    shape = broadcast_shapes(require(), "choose", [x._type for x in (self, *options)])
    table = stack([expanded(x, shape) for x in options])
    return along_axis(table, expanded(bounded(self, len(options), mode), shape)[None], 0)[0]


@method("resize")
def _resize(self: Tensor, *new_shape: Any) -> Tensor:
    """A copy in another shape, for which the elements are cut short or followed by zeros."""
    shape = as_shape(unpacked(new_shape)) if new_shape else dims(self)
    total = sizes.product(shape)
    return reshape(copy(sliced(padded(ravel(self), [(0, sizes.relu(total - self._type.size))], 0), 0, 0, total)), shape)


@method("fill")
def _fill(self: Tensor, value: Operand | None) -> Tensor:
    """A tensor of this shape and dtype, filled with one value. For floats, None stands for NaN."""
    value = math.nan if value is None and self.dtype.is_float else value
    if value is None or not (kind_of(value) or isinstance(value, Tensor)):
        raise TypeError(f"the value must be a number, got {type(value).__name__}")
    return full_like(self, value)


@method("clip")
@renaming(xmin="min", xmax="max")
def _clip(self: Tensor, min: Operand | None = None, max: Operand | None = None, dtype: Any = None) -> Tensor:
    """The values, kept between two bounds."""
    return as_tensor(clamp(self, min, max), None if dtype is None else dtypes.as_dtype(dtype))
