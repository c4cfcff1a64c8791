"""How each primitive works on a whole batch at once.

A rule takes the batch's size, the inputs and the attributes for one example. Its result's first axis is the batch.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sporec._core.autodiff.batched import Input, by_element, moved, reshaped
from sporec._core.autodiff.large import BATCH_RULES
from sporec._core.ir.graph import Primitive
from sporec._core.primitives import arrays, scalar, views
from sporec._core.tensors.tensor import Tensor, apply
from sporec._ops.array.creation import iota
from sporec._ops.array.shaping import transpose
from sporec._ops.operands import expanded
from sporec.typeinfer import sizes
from sporec.typeinfer.sizes import Dim


def _end_to_end(size: Dim, index: Input, length: Dim) -> Tensor:
    """Indices into the examples' tables, when those are joined into one."""
    return index.tensor + reshaped(iota(size) * apply(arrays.size_value, size=length), size, *[1] * len(index.shape))


def _gather(size: Dim, table: Input, index: Input, axis: int) -> Tensor:
    if not index.is_batched:
        return apply(arrays.gather, table.tensor, index.tensor, axis=axis + 1)
    source, places, shape = table.tensor, index.tensor, table.shape
    if table.is_batched:
        source = reshaped(moved(source, 0, axis), *shape[:axis], size * shape[axis], *shape[axis + 1 :])
        places = _end_to_end(size, index, shape[axis])
    return moved(apply(arrays.gather, source, places, axis=axis), axis, 0)


def _scatter(size: Dim, base: Input, index: Input, rows: Input, **attrs: Any) -> Tensor:
    (length, *rest), count = base.shape, size * sizes.product(index.shape)
    table, places = reshaped(base.full(size), size * length, *rest), reshaped(_end_to_end(size, index, length), count)
    result = apply(arrays.scatter, table, places, reshaped(rows.full(size), count, *rest), **attrs)
    return reshaped(result, size, *base.shape)


def _reduce(size: Dim, x: Input, axes: tuple[int, ...], **attrs: Any) -> Tensor:
    return apply(arrays.reduce, x.tensor, axes=tuple(axis + 1 for axis in axes), **attrs)


RULES: dict[Primitive, Callable[..., Tensor]] = {
    **BATCH_RULES,
    **{own: by_element(own) for own in vars(scalar).values() if isinstance(own, scalar.Elementwise)},
    views.reshape: lambda size, x, shape: reshaped(x.tensor, size, *shape),
    views.transpose: lambda size, x, order: transpose(x.tensor, [0, *(axis + 1 for axis in order)]),
    views.broadcast: lambda size, x, shape: expanded(x.aligned(size, len(shape)), (size, *shape)),
    views.slice_: lambda size, x, starts, steps, shape: apply(
        views.slice_, x.tensor, starts=(0, *starts), steps=(1, *steps), shape=(size, *shape)
    ),
    views.windows: lambda size, x, **attrs: apply(views.windows, x.tensor, **attrs),
    arrays.concat: lambda size, *parts, axis: apply(arrays.concat, *(x.full(size) for x in parts), axis=axis + 1),
    arrays.reduce: _reduce,
    arrays.complex_: lambda size, a, b: apply(arrays.complex_, a.full(size), b.full(size)),
    arrays.part: lambda size, z, imaginary: apply(arrays.part, z.tensor, imaginary=imaginary),
    arrays.scan: lambda size, x, kind, axis: apply(arrays.scan, x.tensor, kind=kind, axis=axis + 1),
    arrays.argsort: lambda size, x, **attrs: apply(arrays.argsort, x.tensor, **attrs),
    arrays.gather: _gather,
    arrays.update: lambda size, base, part, starts, steps: apply(
        arrays.update, base.full(size), part.full(size), starts=(0, *starts), steps=(1, *steps)
    ),
    arrays.scatter: _scatter,
    arrays.pad: lambda size, x, margins, **attrs: apply(arrays.pad, x.tensor, margins=((0, 0), *margins), **attrs),
}
