"""Picking values by index or condition, finding where values lie, and treating tensors as sets."""

from __future__ import annotations

from typing import Any

from sporec._core.checks import check_bool, one_of
from sporec._core.tensors.number import from_dim, kind_of
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import require
from sporec._ops.array import searching, sorting
from sporec._ops.array.indexing import gather_elements
from sporec._ops.math import arithmetic, scans
from sporec._ops.math.reductions import any_
from sporec._ops.methods import picking
from sporec._ops.methods.picking import bounded
from sporec._ops.operands import as_shape, as_tensor, dims, expanded, promoted
from sporec._ops.requirements import check_all
from sporec.errors import ShapeError
from sporec.numpy._conversion import asarray, flat, public
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import bool_, int32
from sporec.typeinfer.promotion import promote
from sporec.typeinfer.shapes import Shape, TensorType, broadcast_shapes, dense_strides, normalize_axis


@public
def where(condition: Tensor, x: Any = None, y: Any = None) -> Any:
    """`x` where the condition holds, and `y` elsewhere. Without them, the indices at which it holds."""
    if x is None and y is None:
        return scans.nonzero(condition, as_tuple=True)
    if x is None or y is None:
        raise ValueError("where needs both x and y, or neither")
    arms = (arm if kind_of(arm) and not kind_of(other) else asarray(arm) for arm, other in ((x, y), (y, x)))
    return arithmetic.where(as_tensor(condition, bool_), *arms)


@public
def select(condlist: Any, choicelist: Any, default: Any = 0) -> Tensor:
    """At each place, the choice of the first condition that holds, or else `default`."""
    if not len(condlist) == len(choicelist) > 0:
        raise ValueError(f"select needs a choice for each condition, got {len(choicelist)} for {len(condlist)}")
    result: Tensor = default
    for condition, choice in reversed(list(zip(condlist, choicelist, strict=True))):
        result = where(condition, choice, result)
    return result


@public
def choose(a: Tensor, choices: Any, mode: str = "clip") -> Tensor:
    """For each element of `a`, the value at its place in the choice that it names."""
    return picking.choose(a, [asarray(choice) for choice in choices], mode)


@public
def take(a: Tensor, indices: Tensor, axis: int | None = None, mode: str = "clip") -> Tensor:
    """The slices at positions of an axis, or of the flattened tensor."""
    return picking.take(a, indices, axis, mode)


@public
def take_along_axis(arr: Tensor, indices: Tensor, axis: int | None) -> Tensor:
    """For each element of `indices`, the value at that position of an axis. The other axes broadcast."""
    arr, axis = (flat(arr), 0) if axis is None else (arr, normalize_axis(axis, arr.ndim))
    if arr.ndim != indices.ndim:
        raise ShapeError(f"the indices {indices._type} need as many dimensions as {arr._type}")
    others = [TensorType(x.dtype, (*dims(x)[:axis], 1, *dims(x)[axis + 1 :])) for x in (arr, indices)]
    shape = broadcast_shapes(require(), "take_along_axis", others)
    arr, indices = (expanded(x, (*shape[:axis], dims(x)[axis], *shape[axis + 1 :])) for x in (arr, indices))
    return gather_elements(arr, axis, indices)


def _strides(shape: Shape, order: str) -> list[Any]:
    steps = dense_strides(shape) if one_of("order", order, "C", "F") == "C" else dense_strides(shape[::-1])[::-1]
    return [from_dim(step) for step in steps]


@public
def unravel_index(indices: Tensor, shape: Any, order: str = "C") -> tuple[Tensor, ...]:
    """Flat positions as a position for each axis. Those beyond the shape count as its last."""
    shape = as_shape(shape)
    places = bounded(indices, from_dim(sizes.product(shape)), "clip")
    steps = zip(_strides(shape, order), map(from_dim, shape), strict=True)
    return tuple(as_tensor(places // step % size, indices.dtype) for step, size in steps)


@public
def ravel_multi_index(multi_index: Any, dims: Any, mode: Any = "clip", order: str = "C") -> Tensor:
    """A position for each axis as one flat position."""
    shape, indices = as_shape(dims), promoted(*map(asarray, multi_index))
    modes = [mode] * len(shape) if isinstance(mode, str) else mode
    if not len(indices) == len(shape) == len(modes):
        raise ShapeError(f"the shape {list(shape)} needs an index and a mode for each axis")
    places = map(bounded, indices, map(from_dim, shape), modes)
    total = sum(place * step for place, step in zip(places, _strides(shape, order), strict=True))
    return as_tensor(total, promote([indices[0].dtype, int32]))


@public
def argwhere(a: Tensor) -> Any:
    """The indices of the values that are not zero, a row for each."""
    return scans.argwhere(a)


@public
def searchsorted(a: Tensor, v: Tensor, side: str = "left", sorter: Tensor | None = None) -> Tensor:
    """Where each of `v` would go in a sorted vector: on the "left" or the "right" of its equals."""
    if a.ndim != 1:
        raise ShapeError(f"searchsorted needs a sorted vector, got {a._type}")
    return searching.searchsorted(a, v, side=side, sorter=sorter, out_int32=True)


@public
def digitize(x: Tensor, bins: Tensor, right: bool = False) -> Tensor:
    """The bin of each value, among edges that rise or fall. With `right`, a bin includes its larger edge."""
    if bins.ndim != 1:
        raise ShapeError(f"the edges of bins must be a vector, got {bins._type}")
    falls = any_(bins[1:] < bins[:-1])
    check_all(~(falls & any_(bins[1:] > bins[:-1])), ValueError, "the edges of bins must either rise or fall")
    places = searchsorted(
        arithmetic.where(falls, bins[::-1], bins), x, "left" if check_bool("right", right) else "right"
    )
    return arithmetic.where(falls, bins.size - places, places)


@public
def isin(element: Tensor, test_elements: Tensor, invert: bool = False) -> Tensor:
    """Whether each element is among `test_elements`."""
    table = sorting.sort(flat(test_elements))[0]
    found = (searchsorted(table, element) < searchsorted(table, element, "right")) & (element == element)
    return ~found if check_bool("invert", invert) else found


@public
def in1d(ar1: Tensor, ar2: Tensor, invert: bool = False) -> Tensor:
    """Whether each element of the flattened `ar1` is in `ar2`."""
    return isin(flat(ar1), ar2, invert)


@public
def unique(x: Tensor, return_inverse: bool = False) -> Any:
    """The distinct values in the order in which they first occur; and perhaps each element's position among them."""
    found = sorting.unique(flat(x))
    return found if check_bool("return_inverse", return_inverse) else found[0]


@public
def intersect1d(ar1: Tensor, ar2: Tensor, assume_unique: bool = False, return_indices: bool = False) -> Any:
    """The values that are in both, in order; and perhaps where each first occurs in either."""
    a, b = promoted(flat(ar1), flat(ar2))
    firsts = sorting.order_of(a) if check_bool("assume_unique", assume_unique) else sorting.distinct(a)[0]
    firsts = firsts[isin(a[firsts], b)]
    if not check_bool("return_indices", return_indices):
        return a[firsts]
    order = sorting.order_of(b)
    return a[firsts], as_tensor(firsts, int32), as_tensor(order[searchsorted(b[order], a[firsts])], int32)


@public
def setdiff1d(ar1: Tensor, ar2: Tensor, assume_unique: bool = False) -> Tensor:
    """The distinct values of `ar1` that are not in `ar2`: sorted, or with `assume_unique` in their own order."""
    values = flat(ar1) if check_bool("assume_unique", assume_unique) else flat(ar1)[sorting.distinct(flat(ar1))[0]]
    return values[isin(values, ar2, invert=True)]
