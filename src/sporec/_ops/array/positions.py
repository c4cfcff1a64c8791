"""Positions on several axes as one, spelled so that a kernel can take them apart again.

The schedule then sees which elements lie side by side, and which of a scatter's writes cannot meet.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from sporec._core.primitives import arrays, views
from sporec._core.primitives.positions import counted_axis
from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor, apply, from_value, value_of
from sporec._core.tensors.trace import Trace, constant_of, current
from sporec._ops.operands import as_tensor, dims
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import int64
from sporec.typeinfer.shapes import TensorType
from sporec.typeinfer.sizes import Dim


def compiling() -> Trace | None:
    trace = current()
    return None if trace is None or trace.is_eager else trace


def laid_out(x: Tensor) -> Tensor:
    """The same values, which compiled code stores row by row before it goes on, and their gradient too."""
    return apply(arrays.pad, x, margins=((0, 0),) * x.ndim, fill=0, dense=True) if compiling() else x


def counts_within(index: Tensor, size: Dim) -> bool:
    """Whether the graph that is being compiled shows the positions to be 0, 1, 2 ... along one axis, below `size`."""
    if not (trace := compiling()) or index.dtype is not int64 or not sizes.is_nonnegative(size - index._type.size):
        return False
    value = value_of(trace, index)
    if (known := constant_of(value)) is not None:
        return known.size in known.shape and np.array_equal(known.ravel(), np.arange(known.size))
    return counted_axis(value) is not None


def _bounded(trace: Trace, index: Tensor, size: Dim) -> Tensor:
    """The same positions, in nodes that show their range."""

    def counting(length: Dim) -> Tensor:
        """`iota` would fold a short one into a table of numbers."""
        return from_value(trace, trace.add(arrays.iota, [], [TensorType(int64, (length,))], size=length).outputs[0])

    if counts_within(index, size):
        return apply(views.reshape, counting(index._type.size), shape=dims(index))
    return apply(arrays.gather, counting(size), index, axis=0)


def flat_positions(indices: Sequence[Tensor], shape: Sequence[Dim]) -> Tensor:
    """The places in a flattened tensor, for int64 positions on each of its axes that are in range, and broadcast."""
    trace = compiling()
    if trace and len(indices) > 1 and any(constant_of(value_of(trace, index)) is None for index in indices):
        indices = [_bounded(trace, index, size) for index, size in zip(indices, shape, strict=True)]
    flat = indices[0] if indices else as_tensor(0)
    for index, size in zip(indices[1:], shape[1:], strict=True):
        flat = flat * from_dim(size) + index
    return flat
