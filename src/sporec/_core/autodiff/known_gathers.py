"""The cotangent of a gather whose positions are known while compiling, as those of resizing and pooling are.

Each place of the table then gathers its own few shares. Unlike a scatter, that runs in vectors and on every core.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sporec._core.ir.graph import Value
from sporec._core.primitives import arrays, control, views
from sporec._core.tensors.tensor import Tensor, apply, value_of
from sporec._ops.array.positions import compiling, laid_out
from sporec._ops.math.arithmetic import where
from sporec._ops.operands import as_tensor, dims
from sporec.typeinfer import sizes

MOST_NODES, MOST_POSITIONS = 100, 1 << 14  # that are evaluated to know the positions
MOST_SHARES = 10  # of one place
MOST_READS_PER_SHARE = 6  # every place reads as many as the fullest


def _evaluated(value: Value, known: dict[Value, Any]) -> NDArray[Any] | None:
    """None if it depends on the call, or is too much work."""
    node = value.node
    if value in known or node is None or len(known) > MOST_NODES:
        return known.get(value)
    known[value] = None
    if node.primitive is control.custom_vjp:
        known[value] = _evaluated(node.inputs[node.outputs.index(value)], known)
    elif node.primitive.evaluate and sizes.is_static(value.type, *node.attrs.values()):
        if node.primitive not in (arrays.gather, arrays.scatter) and sizes.likely(value.type.size) <= MOST_POSITIONS:
            inputs = [_evaluated(x, known) for x in node.inputs]
            if all(x is not None for x in inputs):
                with np.errstate(all="ignore"):
                    known[value] = np.asarray(node.primitive.evaluate(*inputs, **node.attrs))
    return known.get(value)


def _sources(positions: NDArray[Any], length: int) -> NDArray[Any] | None:
    """Row n has, for each place, the nth of the positions that name it, or -1."""
    if not positions.size or positions.min() < 0 or positions.max() >= length:  # a check will refuse those
        return None
    counts = np.bincount(positions, minlength=length)
    if counts.max() > MOST_SHARES or counts.max() * length > MOST_READS_PER_SHARE * positions.size:
        return None
    order = np.argsort(positions, kind="stable")
    sources = np.full((counts.max(), length), -1)
    sources[np.arange(positions.size) - np.repeat(counts.cumsum() - counts, counts), positions[order]] = order
    return sources


def gathered_back(g: Tensor, index: Tensor, shape: Any, axis: int) -> Tensor | None:
    """The cotangent of a table of this shape, from that of its gather by `index`. None if a scatter has to do it."""
    trace, length = compiling(), shape[axis]
    if trace is None or not isinstance(length, int) or not g.dtype.is_float or g.dtype.itemsize < 4:
        return None
    positions = _evaluated(value_of(trace, index), {})
    if positions is None or length > MOST_POSITIONS or (sources := _sources(positions.ravel(), length)) is None:
        return None
    flat = apply(views.reshape, g, shape=(*shape[:axis], positions.size, *shape[axis + 1 :]))
    flat = laid_out(flat) if positions.ndim > 1 else flat  # or each place that is looked up would have to be divided
    # A place that has no such share reads where a neighbour does, so that the reads of a vector stay close together.
    nearby = sources[0, np.maximum.accumulate(np.where(sources[0] < 0, np.argmax(sources[0] >= 0), np.arange(length)))]
    parts = []
    for row in sources:
        part = apply(arrays.gather, flat, as_tensor(np.where(row < 0, nearby, row)), axis=axis)
        has_share = (row >= 0).reshape(length, *[1] * (len(dims(flat)) - axis - 1))
        parts.append(part if has_share.all() else where(as_tensor(has_share), part, 0))
    return sum(parts[1:], parts[0])
