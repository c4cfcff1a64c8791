"""Indexing and index assignment, by NumPy's rules. An index out of range is always an error."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from sporec.errors import DTypeError, ShapeError, UnknownValueError
from sporec.ops.arithmetic import assign, where
from sporec.ops.creation import iota
from sporec.ops.operands import as_dim, as_dims, as_tensor, dims, expanded
from sporec.ops.registry import method, operator, primitive
from sporec.ops.shaping import copy, reshape, transpose
from sporec.primitives import arrays, views
from sporec.tensors.number import from_dim, kind_of
from sporec.tensors.tensor import Tensor, apply, value_of
from sporec.tensors.trace import current, require
from sporec.typeinfer import dtypes, sizes
from sporec.typeinfer.shapes import Complaint, broadcast_shapes, normalize_axis
from sporec.typeinfer.sizes import Dim


def _position(index: Any, size: Dim, axis: int) -> Dim:
    given = as_dim(index)
    complaint = f"index {{}} is out of range for axis {axis}, of size {{}}", given, size
    require().at_least(given, -size, *complaint, kind=IndexError)
    require().at_least(size - 1, given, *complaint, kind=IndexError)
    return given + size * sizes.is_negative(given)


def checked_positions(index: Tensor, size: Dim, axis: int) -> Tensor:
    """Checked int64 indices, counted from the front."""
    if not index.dtype.is_integer:
        raise (IndexError if index.dtype.is_float else DTypeError)(f"indices must be integers, got {index._type}")
    wide = as_tensor(index, dtypes.int64)
    inside = (wide >= (0 if index.dtype.kind == "u" else from_dim(-size))) & (wide < from_dim(size))
    complaint = Complaint(IndexError, f"an index is out of range for axis {axis}, of size {{}}", (size,))
    # A GPU runs on after a failed check, with its indices clamped, which is safe only if there is something to read.
    empty = sizes.nonzero(index._type.size) * (1 - sizes.nonzero(size))
    require().zero(empty, complaint.template, size, kind=IndexError)
    if trace := current():
        trace.check(value_of(trace, inside), complaint)
    elif not inside.all():
        raise IndexError(complaint.message())
    return where(wide < 0, wide + from_dim(size), wide)


def _range(part: slice, size: Dim) -> tuple[Dim, int, Dim]:
    """The start, step and length of a slice."""
    step = 1 if part.step is None else part.step.__index__()
    if step == 0:
        raise ValueError("the step of a slice cannot be zero")
    low, high = (0, size) if step > 0 else (-1, size - 1)

    def bound(given: Any, default: Dim) -> Dim:
        if given is None:
            return default
        at = as_dim(given)
        at = min(max(at, -(1 << 62)), 1 << 62) if isinstance(at, int) else at
        if sizes.is_nonnegative(at):
            return sizes.minimum(at, high)
        counted = sizes.maximum(at + size * sizes.is_negative(at), low)
        return counted if isinstance(at, int) else sizes.minimum(counted, high)

    start, stop = bound(part.start, low if step > 0 else high), bound(part.stop, high if step > 0 else low)
    return start, step, sizes.ceildiv(sizes.relu(stop - start if step > 0 else start - stop), abs(step))


@dataclass
class _Selection:
    view: Tensor  # after the ints, slices and Nones
    picks: dict[int, Tensor]  # the tensor indices, by axis of `view`
    adjacent: bool  # whether they stood together in the key

    def rows(self) -> tuple[Tensor, Tensor, list[int]]:
        """`view` with the picked axes first; one index into those; and where the result's axes go."""
        others = [axis for axis in range(self.view.ndim) if axis not in self.picks]
        try:
            shape = broadcast_shapes(require(), "indexing", [index._type for index in self.picks.values()])
        except ShapeError as error:
            raise IndexError(str(error)) from None
        flat = as_tensor(0)
        for axis, index in self.picks.items():
            flat = flat * self.view.shape[axis] + index
        order = list(range(len(shape), len(shape) + len(others)))
        at = min(self.picks) if self.adjacent else 0
        order[at:at] = range(len(shape))
        return transpose(self.view, [*self.picks, *others]), flat, order


def _items(key: Any) -> list[Any]:
    items: list[Any] = []
    for item in key if isinstance(key, tuple) else [key]:
        if isinstance(item, list | tuple | np.ndarray | range):
            item = Tensor(item if isinstance(item, np.ndarray) else list(item) or np.empty(0, np.int64))
        if isinstance(item, Tensor) and item.dtype is dtypes.bool_ and item.ndim:
            try:
                found = np.nonzero(item.asnumpy())
            except UnknownValueError:
                raise UnknownValueError("the shape of x[mask] depends on data; use ops.where instead") from None
            items += [(Tensor(part), size) for part, size in zip(found, item.shape, strict=True)]
        elif kind_of(item) in (bool, float) or not (kind_of(item) or isinstance(item, _INDEX_TYPES)):
            raise IndexError(f"a tensor cannot be indexed by a {(kind_of(item) or type(item)).__name__}")
        else:
            items.append(item)
    return items


_INDEX_TYPES = (Tensor, slice, type(None), type(...))


def _select(x: Tensor, key: Any) -> _Selection:
    items = _items(key)
    used = sum(item is not None and item is not ... for item in items)
    if used > x.ndim or sum(item is ... for item in items) > 1:
        raise IndexError(f"too many indices for {x._type}")
    advanced = [at for at, item in enumerate(items) if isinstance(item, Tensor | tuple) or kind_of(item)]
    adjacent = not advanced or advanced[-1] - advanced[0] < len(advanced)
    at = next((at for at, item in enumerate(items) if item is ...), len(items))
    items[at : at + 1] = [slice(None)] * (x.ndim - used)

    ranges: list[tuple[Dim, int, Dim]] = []
    shape: list[Dim] = []
    picks = {}
    for item in items:
        if item is None:
            shape.append(1)
            continue
        axis, size = len(ranges), dims(x)[len(ranges)]
        if kind_of(item):
            ranges.append((_position(item, size, axis), 1, 1))
            continue
        if isinstance(item, tuple):
            item, masked = item
            require().zero(size - masked, "a mask of size {} does not fit {}", masked, x._type, kind=IndexError)
        if isinstance(item, Tensor):
            picks[len(shape)] = checked_positions(item, size, axis)
        ranges.append(_range(item, size) if isinstance(item, slice) else (0, 1, size))
        shape.append(ranges[-1][2])
    starts, steps, counts = zip(*ranges, strict=True) if ranges else ((), (), ())
    view = apply(views.slice_, x, starts=starts, steps=steps, shape=counts)
    return _Selection(apply(views.reshape, view, shape=tuple(shape)), picks, adjacent)


def _as_table(moved: Tensor, picked: int) -> Tensor:
    return reshape(moved, (sizes.product(dims(moved)[:picked]), *dims(moved)[picked:]))


@method("__getitem__")
def getitem(self: Tensor, key: Any) -> Tensor:
    selection = _select(self, key)
    if not selection.picks:
        return selection.view
    moved, flat, order = selection.rows()
    return copy(transpose(apply(arrays.gather, _as_table(moved, len(selection.picks)), flat, axis=0), order))


def _is_signed_scalar(index: Any) -> bool:
    return isinstance(index, Tensor) and index.ndim == 0 and index.dtype.kind == "i"


def _fitted(value: Any, dtype: dtypes.DType, shape: tuple[Dim, ...]) -> Tensor:
    source = as_tensor(value, dtype)
    while source.ndim > len(shape) and dims(source)[0] == 1:
        source = source[0]
    return expanded(source, shape)


@method("__setitem__")
def setitem(self: Tensor, key: Any, value: Any) -> None:
    if isinstance(key, Tensor) and key.dtype is dtypes.bool_ and key.ndim + as_tensor(value).ndim <= self.ndim:
        for mine, theirs in zip(dims(self), dims(key), strict=False):
            require().zero(mine - theirs, "the mask {} does not fit {}", key._type, self._type, kind=IndexError)
        mask = reshape(key, dims(key) + (1,) * (self.ndim - key.ndim))
        assign(self, where(mask, as_tensor(value, self.dtype), self))
        return
    # A scalar tensor acts as an int here, which makes the write a slice that can be done in place.
    parts = key if isinstance(key, tuple) else (key,)
    selection = _select(self, tuple(part.item() if _is_signed_scalar(part) else part for part in parts))
    if not selection.picks:
        assign(selection.view, _fitted(value, self.dtype, dims(selection.view)))
        return
    moved, flat, order = selection.rows()
    table = _as_table(moved, len(selection.picks))
    shape = dims(flat) + dims(table)[1:]
    rows = transpose(_fitted(value, self.dtype, tuple(shape[axis] for axis in order)), np.argsort(order).tolist())
    count = flat._type.size
    result = apply(arrays.scatter, table, reshape(flat, [count]), reshape(rows, (count, *dims(table)[1:])))
    assign(moved, reshape(result, dims(moved)))


@operator()
def gather(input_params: Tensor, input_indices: Tensor, axis: int, batch_dims: int = 0) -> Tensor:
    """The slices at the given positions of an axis. The first `batch_dims` axes pair up with those of the indices."""
    index, axis = as_tensor(input_indices), normalize_axis(axis, input_params.ndim)
    if not input_params.ndim:
        raise ShapeError("gather needs a tensor of at least one dimension")
    positions = checked_positions(index, dims(input_params)[axis], axis)
    if batch_dims == 0:
        return apply(arrays.gather, input_params, positions, axis=axis)
    batch = batch_dims + index.ndim * (batch_dims < 0)
    if not 0 <= batch <= min(axis, index.ndim):
        raise ShapeError(f"batch_dims {batch_dims} must lie within the indices' axes, and before axis {axis}")
    for mine, theirs in zip(dims(input_params)[:batch], dims(index), strict=False):
        require().equal(mine, theirs, "the batch axes of {} and {} differ", input_params._type, index._type)
    spaced = reshape(positions, dims(index)[:batch] + (1,) * (axis - batch) + dims(index)[batch:])
    return input_params[(*_grid(dims(input_params)[:axis], spaced.ndim), spaced)]


def _grid(shape: tuple[Dim, ...], rank: int) -> list[Tensor]:
    """For each axis its positions, shaped to broadcast against a tensor of `rank` dimensions."""
    return [reshape(iota(size), (size,) + (1,) * (rank - axis - 1)) for axis, size in enumerate(shape)]


@primitive("Gather", "GatherV2")
def _gather(input_params: Tensor, input_indices: Tensor, axis: int, *, batch_dims: int = 0) -> Tensor:
    """The slices at the given positions of an axis."""
    return gather(input_params, input_indices, axis, batch_dims)


@operator()
def index_select(input: Tensor, axis: int, index: Tensor) -> Tensor:
    """The slices at the given positions of an axis."""
    return gather(input, index, axis)


@operator("GatherD", "gather_d")
def gather_elements(input: Tensor, dim: int, index: Tensor) -> Tensor:
    """For each element of `index`, the input's element at that position of axis `dim`."""
    if index.ndim != input.ndim:
        raise ShapeError(f"the indices {index._type} need as many dimensions as the input {input._type}")
    key = _grid(dims(index), index.ndim)
    key[normalize_axis(dim, input.ndim)] = index
    return input[tuple(key)]


@operator(as_method=False)
def strided_slice(
    input_x: Tensor,
    begin: Any,
    end: Any,
    strides: Any,
    begin_mask: int = 0,
    end_mask: int = 0,
    ellipsis_mask: int = 0,
    new_axis_mask: int = 0,
    shrink_axis_mask: int = 0,
) -> Tensor:
    """A slice given as tuples. A bit of a mask opens that bound, or makes that entry `...`, None or an int."""
    key: list[Any] = []
    for at, bounds in enumerate(zip(as_dims(begin), as_dims(end), as_dims(strides), strict=True)):
        start, stop, step = map(from_dim, bounds)
        part = slice(None if begin_mask >> at & 1 else start, None if end_mask >> at & 1 else stop, step)
        choices = ((ellipsis_mask, ...), (new_axis_mask, None), (shrink_axis_mask, start))
        key.append(next((item for mask, item in choices if mask >> at & 1), part))
    return input_x[tuple(key)]


@primitive("StridedSlice")
def _strided_slice(
    input_x: Tensor,
    begin: Any,
    end: Any,
    strides: Any,
    *,
    begin_mask: int = 0,
    end_mask: int = 0,
    ellipsis_mask: int = 0,
    new_axis_mask: int = 0,
    shrink_axis_mask: int = 0,
) -> Tensor:
    """A slice given as tuples."""
    masks = begin_mask, end_mask, ellipsis_mask, new_axis_mask, shrink_axis_mask
    return strided_slice(input_x, begin, end, strides, *masks)
