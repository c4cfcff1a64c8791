"""Adding the cotangent of a slice or a gather to that of the whole tensor, at a cost that only the part decides."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from sporec._core.ir.graph import Node
from sporec._core.primitives import arrays, control, scalar, views
from sporec._core.primitives.boxes import box_of, is_small
from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor, apply
from sporec._ops.array.creation import iota
from sporec._ops.array.positions import compiling, flat_positions
from sporec._ops.array.shaping import transpose
from sporec._ops.operands import as_tensor, dims, expanded
from sporec.typeinfer import sizes
from sporec.typeinfer.shapes import Shape

Write = Callable[..., Tensor]  # `apply`, or `apply_in_place`


def is_identity(node: Node) -> bool:
    """Whether its only result is its only input."""
    if len(node.inputs) != 1 or len(node.outputs) != 1 or node.inputs[0].type != node.outputs[0].type:
        return False
    if node.primitive is views.slice_:
        return set(node.attrs["steps"]) <= {1}
    if node.primitive is views.transpose:
        return list(node.attrs["order"]) == sorted(node.attrs["order"])
    if node.primitive is control.custom_vjp:
        return bool(node.attrs["flows"])
    return node.primitive in (views.reshape, scalar.cast)


def writes_part(node: Node) -> bool:
    """Whether it is an update, or a scatter whose gradient needs neither the old tensor nor the new one."""
    return node.primitive in (arrays.update, arrays.scatter) and node.attrs.get("combine", "") in ("", "add")


def is_view(node: Node) -> bool:
    """Whether its result is made of elements of its input, none of them twice."""
    return node.primitive in (views.slice_, views.reshape, views.transpose) or is_identity(node)


def reshaped(x: Tensor, shape: Any) -> Tensor:
    return x if dims(x) == tuple(shape) else apply(views.reshape, x, shape=tuple(shape))


def _transposed(x: Tensor, order: Sequence[int]) -> Tensor:
    return x if list(order) == sorted(order) else transpose(x, order)


def add_selected(total: Tensor, chain: Sequence[Node], g: Tensor, index: Tensor | None, write: Write) -> Tensor:
    """`total`, with `g` added where `chain` has read it: views, of which the last may be a gather by `index`."""
    steps, shape = [node for node in chain if not is_identity(node)], dims(total)
    while steps and steps[0].primitive is views.reshape:
        shape = steps.pop(0).outputs[0].type.shape
    table = reshaped(total, shape)
    if index is None and (box := box_of(shape, [(node.primitive, node.attrs) for node in steps])):
        old = apply(views.slice_, table, starts=box.starts, steps=box.steps, shape=box.counts)
        part = old + _transposed(reshaped(g, box.viewed), box.order)
        table = write(arrays.update, table, part, starts=box.starts, steps=box.steps)
    elif index is not None and len(steps) == 1 and steps[0].attrs["axis"] != 0 and compiling():
        table = _add_within(table, index, g, steps[0].attrs["axis"])
    elif (
        index is not None
        and len(steps) == 1
        and (steps[0].attrs["axis"] == 0 or not is_small(g._type.size, table._type.size))
    ):
        table = _add_rows(table, index, g, steps[0].attrs["axis"], write)
    else:
        places = reshaped(expanded(_places(steps, index), dims(g)), [g._type.size])
        flat = reshaped(table, [table._type.size])
        table = write(arrays.scatter, flat, places, reshaped(g, [g._type.size]), combine="add")
    return reshaped(table, dims(total))


def _add_rows(table: Tensor, index: Tensor, g: Tensor, axis: int, write: Write) -> Tensor:
    order, count = [axis, *(other for other in range(table.ndim) if other != axis)], index._type.size
    rows = _transposed(reshaped(g, (*dims(table)[:axis], count, *dims(table)[axis + 1 :])), order)
    summed = write(arrays.scatter, _transposed(table, order), reshaped(index, [count]), rows, combine="add")
    return _transposed(summed, np.argsort(order).tolist())


def _add_within(table: Tensor, index: Tensor, g: Tensor, axis: int) -> Tensor:
    """A kernel needs no transposes for an inner axis: those before it are part of each row's position."""
    before, length, after = sizes.product(dims(table)[:axis]), dims(table)[axis], dims(table)[axis + 1 :]
    count = before * index._type.size
    places = flat_positions(
        [reshaped(iota(before), (before, 1)), reshaped(index, [index._type.size])], (before, length)
    )
    rows = reshaped(table, (before * length, *after))
    return apply(arrays.scatter, rows, reshaped(places, [count]), reshaped(g, (count, *after)), combine="add")


def _places(chain: Sequence[Node], index: Tensor | None) -> Tensor:
    """For each element of the chain's result, its place in the flattened input. It may still need broadcasting."""
    shape = chain[-1].outputs[0].type.shape
    at = [reshaped(iota(size), (size,) + (1,) * (len(shape) - axis - 1)) for axis, size in enumerate(shape)]
    for node in reversed(chain):
        if node.primitive is arrays.gather:
            assert index is not None
            axis = node.attrs["axis"]
            after = at[axis + index.ndim :]
            at = [*at[:axis], reshaped(index, dims(index) + (1,) * len(after)), *after]
        elif node.primitive is views.slice_:
            bounds = zip(at, node.attrs["starts"], node.attrs["steps"], strict=True)
            at = [place * from_dim(step) + from_dim(start) for place, start, step in bounds]
        elif node.primitive is views.transpose:
            at = [at[axis] for axis in np.argsort(node.attrs["order"])]
        else:
            at = _unravelled(_ravelled(at, node.outputs[0].type.shape), node.inputs[0].type.shape)
    return _ravelled(at, chain[0].inputs[0].type.shape)


def _ravelled(places: Sequence[Tensor], shape: Shape) -> Tensor:
    flat = as_tensor(0)
    for place, size in zip(places, shape, strict=True):
        flat = flat * from_dim(size) + place
    return flat


def _unravelled(flat: Tensor, shape: Shape) -> list[Tensor]:
    places: list[Tensor] = []
    for size in reversed(shape):
        divisor = from_dim(sizes.maximum(size, 1))
        places.insert(0, flat % divisor)
        flat = flat // divisor
    return places
