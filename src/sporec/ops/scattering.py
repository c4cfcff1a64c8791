"""Changing chosen rows of a variable in place."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sporec.checks import flag
from sporec.errors import DTypeError, ShapeError
from sporec.ops.arithmetic import assign
from sporec.ops.creation import zeros
from sporec.ops.indexing import checked_positions, combine_at, index_vectors
from sporec.ops.operands import as_tensor, dims, require_shape
from sporec.ops.registry import operator, primitive
from sporec.ops.shaping import reshape
from sporec.primitives import arrays
from sporec.tensors.tensor import Tensor, apply
from sporec.tensors.trace import require
from sporec.typeinfer.shapes import normalize_axis


def _scattering(name: str, combine: str, doc: str, negates: bool = False) -> Callable[..., Tensor]:
    def function(input_x: Tensor, indices: Tensor, updates: Tensor) -> Tensor:
        if not input_x.ndim:
            raise ShapeError(f"{function.__name__} needs a tensor of at least one dimension")
        (length, *rest), count = dims(input_x), indices._type.size
        wanted = (*dims(indices), *rest)
        complaint = "the updates need the shape {}, got {}", wanted, updates._type
        require().equal(len(wanted), updates.ndim, *complaint)
        for size, own in zip(wanted, dims(updates), strict=True):
            require().equal(size, own, *complaint)
        index, rows = reshape(checked_positions(indices, length, 0), (count,)), as_tensor(updates, input_x.dtype)
        rows = reshape(-rows if negates else rows, (count, *rest))
        return assign(input_x, apply(arrays.scatter, input_x, index, rows, combine=combine))

    function.__name__ = function.__qualname__ = f"scatter_{name}"
    function.__doc__ = doc
    return operator(f"Scatter{name.capitalize()}", as_method=False)(function)


scatter_update = _scattering("update", "", "Replace the rows at `indices`. Where an index repeats, the last wins.")
scatter_add = _scattering("add", "add", "Add `updates` to the rows at `indices`.")
scatter_sub = _scattering("sub", "add", "Subtract `updates` from the rows at `indices`.", negates=True)
scatter_mul = _scattering("mul", "multiply", "Multiply the rows at `indices` by `updates`.")
scatter_max = _scattering("max", "maximum", "Raise the rows at `indices` to at least `updates`.")
scatter_min = _scattering("min", "minimum", "Lower the rows at `indices` to at most `updates`.")


@operator("ScatterNd", as_method=False)
def scatter_nd(indices: Tensor, updates: Tensor, shape: Any) -> Tensor:
    """Zeros of the given shape, with `updates` added at the positions that the last axis of `indices` spells."""
    base = zeros(shape, updates.dtype)
    key = index_vectors(indices, base.ndim)
    require_shape(updates, dims(indices)[:-1] + dims(base)[len(key) :], "the updates")
    return combine_at(base, key, updates, "add")


@operator()
def index_add(
    x: Tensor, indices: Tensor, y: Tensor, axis: int, use_lock: bool = True, check_index_bound: bool = True
) -> Tensor:
    """Add the slices of `y` to those of `x` at `indices`, in place. Nothing races, and all bounds are checked."""
    flag("use_lock", use_lock), flag("check_index_bound", check_index_bound)
    axis = normalize_axis(axis, x.ndim)
    if indices.ndim != 1 or not x.ndim:
        raise ShapeError(f"index_add needs a vector of indices into an axis, got {indices._type} for {x._type}")
    if y.dtype is not x.dtype or not indices.dtype.is_integer:
        raise DTypeError(f"index_add cannot add {y._type} to {x._type} at {indices._type}")
    require_shape(y, (*dims(x)[:axis], *dims(indices), *dims(x)[axis + 1 :]), "y")
    return combine_at(x, (*[slice(None)] * axis, indices), y, "add")


@primitive("IndexAdd")
def _index_add(
    x: Tensor, indices: Tensor, y: Tensor, *, axis: int, use_lock: bool = True, check_index_bound: bool = True
) -> Tensor:
    """Add the slices of `y` to those of `x` at `indices`, in place."""
    return index_add(x, indices, y, axis, use_lock, check_index_bound)
