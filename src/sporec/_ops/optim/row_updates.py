"""Updating only some rows of a table, at a cost that its other rows do not add to."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from sporec._core.ir.graph import Node, Value
from sporec._core.primitives import arrays, scalar, views
from sporec._core.tensors.tensor import Tensor, apply, from_value, value_of
from sporec._core.tensors.trace import Trace
from sporec._ops.array.creation import iota
from sporec._ops.array.positions import compiling
from sporec._ops.array.shaping import concat, copy
from sporec._ops.array.sorting import order_of, placed, run_starts, taken
from sporec._ops.math.arithmetic import assign, where
from sporec._ops.math.reductions import reduce
from sporec._ops.math.scans import running
from sporec._ops.operands import as_tensor, dims, widened, zeros_of
from sporec.typeinfer import sizes
from sporec.typeinfer.shapes import TensorType
from sporec.typeinfer.sizes import Dim

LEAST_ROWS_PER_LOOKUP = 2  # a table with fewer is updated sooner as a whole

Rows = tuple[Tensor, Tensor]  # int64 places in a table, and a row for each


def summed_rows(length: Dim, places: Tensor, rows: Tensor) -> Tensor:
    """A table of zeros, with the rows added at their places."""
    table = zeros_of(TensorType(rows.dtype, (length, *dims(rows)[1:])))
    return apply(arrays.scatter, table, places, rows, combine="add")


def merged_rows(places: Tensor, rows: Tensor) -> Tensor:
    """Each repeat of a place gets the sum of their rows, so that all of them write the same."""
    order, count = order_of(places), dims(places)[0]
    firsts = placed(running("max", where(run_starts(taken(places, order)), iota(count), 0), 0), order)
    return taken(summed_rows(count, firsts, rows), firsts)


def _number(value: Value) -> float | None:
    """What all its elements are, if that is known while compiling."""
    while value.node and isinstance(value.node.primitive, views.View):
        value = value.node.inputs[0]
    if value.node and value.node.primitive is arrays.constant and value.type.size == 1:
        return float(value.node.attrs["array"].item())
    return None


def _is_copy(node: Node) -> bool:
    return node.primitive in (views.reshape, scalar.cast) and node.inputs[0].type == node.outputs[0].type


def _lookups(trace: Trace, gradient: Value) -> list[Rows] | None:
    """The gradients of lookups that `gradient` is the sum of, if it is nothing else."""
    found: list[Rows] = []
    while node := gradient.node:
        if node.primitive is arrays.scatter and node.attrs.get("combine") == "add":
            found.insert(0, (from_value(trace, node.inputs[1]), from_value(trace, node.inputs[2])))
        elif not _is_copy(node):
            break
        gradient = node.inputs[0]
    return found if _number(gradient) == 0 else None


def _nonzero_rows(trace: Trace, gradient: Value) -> Rows | None:
    node = gradient.node
    while node and _is_copy(node):
        node = node.inputs[0].node
    if node and node.primitive in (scalar.multiply, scalar.divide) and node.inputs[0].type == gradient.type:
        factor = _number(node.inputs[1])
        if factor and np.isfinite(factor) and (found := _nonzero_rows(trace, node.inputs[0])):  # zeros stay zeros
            return found[0], apply(node.primitive, found[1], as_tensor(factor, gradient.type.dtype))
    if not (lookups := _lookups(trace, gradient)):
        return None
    places, rows = (parts[0] if len(parts) == 1 else concat(parts) for parts in zip(*lookups, strict=True))
    if LEAST_ROWS_PER_LOOKUP * sizes.likely(dims(places)[0]) > sizes.likely(gradient.type.shape[0]):
        return None
    return places, merged_rows(places, rows)


def nonzero_rows(gradient: Tensor) -> Rows | None:
    """A few rows, outside of which the graph that is being compiled shows a gradient to be zero."""
    trace = compiling()
    if trace is None or not gradient.ndim:
        return None
    return _nonzero_rows(trace, value_of(trace, gradient))


def update_nonzero_rows(
    update: Callable[[Tensor, Sequence[Tensor | None]], None],
    state: Sequence[Tensor | None],
    gradient: Tensor,
    known: Rows | None,
) -> None:
    """`update(gradient, state)`, but a row whose gradient is all zeros stays as it is.

    That depends on values alone, so eager and compiled code agree. The `known` rows only save work.
    """
    places, rows = known or (None, gradient)
    olds = [x if x is None or places is None else taken(x, places) for x in state]
    news = [None if old is None else copy(old) for old in olds]
    update(widened(rows)[0], news)
    is_changed = reduce("max", rows != 0, tuple(range(1, rows.ndim)), True)
    for whole, old, new in zip(state, olds, news, strict=True):
        if whole is not None and old is not None and new is not None:
            result = where(is_changed, new, old)
            assign(whole, result if places is None else apply(arrays.scatter, whole, places, result))
