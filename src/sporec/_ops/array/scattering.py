"""Changing chosen rows or elements of a tensor, in place or in a copy.

Where an index repeats, every update counts, and of plain replacements the last wins. Nothing races, so `use_locking`
always holds.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sporec._core.checks import check_bool, one_of
from sporec._core.primitives import arrays
from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor, apply
from sporec._ops.array.creation import ones, zeros
from sporec._ops.array.indexing import checked_positions, combine_at, element_key, index_vectors
from sporec._ops.array.shaping import copy, reshape
from sporec._ops.math.arithmetic import assign, truncate_div
from sporec._ops.operands import Operand, as_tensor, dims, require_shape
from sporec._ops.registry import method, operator, operator_class
from sporec._ops.spellings import as_class, renaming
from sporec.errors import DTypeError, ShapeError
from sporec.typeinfer import dtypes, sizes
from sporec.typeinfer.shapes import normalize_axis

# MindSpore's name for each way to update: the primitive's name for it, and what it does in words.
_WAYS = {
    "update": ("", "replaced by"),
    "add": ("add", "increased by"),
    "sub": ("add", "decreased by"),
    "mul": ("multiply", "multiplied by"),
    "div": ("multiply", "divided by"),
    "max": ("maximum", "raised to at least"),
    "min": ("minimum", "lowered to at most"),
}


def _updated(x: Tensor, key: tuple[Tensor, ...], updates: Tensor, way: str) -> Tensor:
    """A copy of `x` with `updates` applied at `key`, which holds indices of one shape for the first axes."""
    if not key or len(key) > x.ndim:
        raise ShapeError(f"cannot scatter along {len(key)} axes of {x._type}")
    if key[0].dtype not in (dtypes.int32, dtypes.int64):
        raise DTypeError(f"indices must be integers of 32 or 64 bits, got {key[0]._type}")
    if way == "div":  # by the product of a place's divisors, which is wide so that it does not overflow
        wide = dtypes.as_dtype({"f": "f8", "c": "c16", "u": "u8"}.get(x.dtype.kind, "i8"))
        divisors = _updated(ones(dims(x), wide), key, as_tensor(updates, x.dtype), "mul")
        return as_tensor(x / divisors if wide.kind in "fc" else truncate_div(as_tensor(x, wide), divisors), x.dtype)
    rest, count, flat = dims(x)[len(key) :], key[0]._type.size, as_tensor(0)
    rows = as_tensor(require_shape(updates, dims(key[0]) + rest, "the updates"), x.dtype)
    for axis, (index, size) in enumerate(zip(key, dims(x), strict=False)):
        flat = flat * from_dim(size) + checked_positions(index, size, axis)
    table = reshape(x, (sizes.product(dims(x)[: len(key)]), *rest))
    rows = reshape(-rows if way == "sub" else rows, (count, *rest))
    return reshape(apply(arrays.scatter, table, reshape(flat, [count]), rows, combine=_WAYS[way][0]), dims(x))


def _define(way: str) -> tuple[Callable[..., Tensor], ...]:
    def rows(input_x: Tensor, indices: Tensor, updates: Tensor, *, use_locking: bool = False) -> Tensor:
        return assign(input_x, _updated(input_x, (indices,), updates, way))

    def in_copy(input_x: Tensor, indices: Tensor, updates: Tensor) -> Tensor:
        return _updated(input_x, index_vectors(indices, input_x.ndim), updates, way)

    def in_place(input_x: Tensor, indices: Tensor, updates: Tensor, use_locking: bool = False) -> Tensor:
        check_bool("use_locking", use_locking)
        return assign(input_x, in_copy(input_x, indices, updates))

    change, title = f"{_WAYS[way][1]} `updates`", way.capitalize()
    for function, name, doc in [
        (rows, "scatter", f"The rows at `indices` are {change}, in place."),
        (in_place, "scatter_nd", f"The slices that the last axis of `indices` spells are {change}, in place."),
        (in_copy, "tensor_scatter", f"A copy in which the slices that the last axis of `indices` spells are {change}."),
    ]:
        function.__name__ = function.__qualname__ = f"{name}_{way}"
        function.__doc__ = doc
    operator(f"Scatter{title}", as_method=False)(rows)
    operator(as_method=False)(as_class(f"ScatterNd{title}", "use_locking")(in_place))
    operator(f"TensorScatter{title}", as_method=False)(in_copy)
    method(*[f"scatter_{way}"] * (way not in ("update", "add")))(in_copy)
    return rows, in_place, in_copy


scatter_update, scatter_nd_update, tensor_scatter_update = _define("update")
scatter_add, scatter_nd_add, tensor_scatter_add = _define("add")
scatter_sub, scatter_nd_sub, tensor_scatter_sub = _define("sub")
scatter_mul, scatter_nd_mul, tensor_scatter_mul = _define("mul")
scatter_div, scatter_nd_div, tensor_scatter_div = _define("div")
scatter_max, scatter_nd_max, tensor_scatter_max = _define("max")
scatter_min, scatter_nd_min, tensor_scatter_min = _define("min")
operator_class("ScatterNonAliasingAdd")(tensor_scatter_add)


def scatter_elements(x: Tensor, axis: int, index: Tensor, source: Operand, combine: str = "") -> Tensor:
    """A copy of `x` with each element of `source` at the position of `axis` that `index` gives for it.

    `source` is a number, or at least as large as `index`. `combine` is as for `combine_at`.
    """
    if not x.ndim:
        return reshape(
            scatter_elements(x[None], axis, reshape(index, [1]), reshape(as_tensor(source), [1]), combine), ()
        )
    key, values = element_key(index, axis, x), as_tensor(source, x.dtype)
    if values.ndim:
        values = require_shape(values[tuple(map(slice, index.shape))], dims(index), "the part of the source in use")
    return combine_at(copy(x), key, values, combine)


@as_class("TensorScatterElements", "axis", "reduction")
@operator(as_method=False)
def tensor_scatter_elements(
    input_x: Tensor, indices: Tensor, updates: Tensor, axis: int = 0, reduction: str = "none"
) -> Tensor:
    """A copy with each of `updates` put, or with "add" added, at the position of `axis` that `indices` gives."""
    combine = "add" if one_of("reduction", reduction, "none", "add") == "add" else ""
    return scatter_elements(input_x, axis, indices, require_shape(updates, dims(indices), "the updates"), combine)


@operator_class("ScatterAddWithAxis")
def _scatter_add_with_axis(input_x: Tensor, indices: Tensor, updates: Tensor, *, axis: int = 0) -> Tensor:
    """A copy with each of `updates` added at the position of `axis` that `indices` gives."""
    return tensor_scatter_elements(input_x, indices, updates, axis, "add")


@operator(as_method=False)
def scatter(input: Tensor, axis: int, index: Tensor, src: Operand) -> Tensor:
    """A copy with each element of `src` at the position of `axis` that `index` gives for it."""
    return scatter_elements(input, axis, index, src)


@method("scatter")
@renaming(axis="dim", value="src")
def scatter_method(self: Tensor, dim: int, index: Tensor, src: Operand, *, reduce: str | None = None) -> Tensor:
    """A copy with each element of `src` put at, or by "add" or "multiply" combined with, its position of `dim`."""
    return scatter_elements(self, dim, index, src, one_of("reduce", reduce, None, "add", "multiply") or "")


@method("scatter_add")
@renaming(indices="dim", updates="index")
def scatter_add_method(self: Tensor, dim: Any, index: Tensor, src: Tensor | None = None) -> Tensor:
    """A copy with each element of `src` added at its position of `dim`. With two arguments, `tensor_scatter_add`."""
    return tensor_scatter_add(self, dim, index) if src is None else scatter_elements(self, dim, index, src, "add")


@operator("ScatterNd", as_method=False)
def scatter_nd(indices: Tensor, updates: Tensor, shape: Any) -> Tensor:
    """Zeros of the given shape, with `updates` added at the positions that the last axis of `indices` spells."""
    base = zeros(shape, updates.dtype)
    key = index_vectors(indices, base.ndim)
    require_shape(updates, dims(indices)[:-1] + dims(base)[len(key) :], "the updates")
    return combine_at(base, key, updates, "add")


@as_class("IndexAdd", "axis", "use_lock", "check_index_bound")
@operator(as_method=False)
def index_add(
    x: Tensor, indices: Tensor, y: Tensor, axis: int, use_lock: bool = True, check_index_bound: bool = True
) -> Tensor:
    """Add the slices of `y` to those of `x` at `indices`, in place. Nothing races, and all bounds are checked."""
    check_bool("use_lock", use_lock), check_bool("check_index_bound", check_index_bound)
    axis = normalize_axis(axis, x.ndim)
    if indices.ndim != 1 or not x.ndim:
        raise ShapeError(f"index_add needs a vector of indices into an axis, got {indices._type} for {x._type}")
    if y.dtype is not x.dtype or not indices.dtype.is_integer:
        raise DTypeError(f"index_add cannot add {y._type} to {x._type} at {indices._type}")
    require_shape(y, (*dims(x)[:axis], *dims(indices), *dims(x)[axis + 1 :]), "y")
    return combine_at(x, (*[slice(None)] * axis, indices), y, "add")
