"""How each primitive works on a whole batch at once.

A rule takes the batch's size, the inputs and the attributes for one example. Its result's first axis is the batch.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sporec._core.ir.graph import Primitive
from sporec._core.primitives import arrays, scalar, views
from sporec._core.tensors.tensor import Tensor, apply
from sporec._ops.array.creation import iota
from sporec._ops.array.shaping import transpose
from sporec._ops.operands import dims, expanded
from sporec.typeinfer import sizes
from sporec.typeinfer.shapes import Shape
from sporec.typeinfer.sizes import Dim


def reshaped(x: Tensor, *shape: Dim) -> Tensor:
    return x if dims(x) == shape else apply(views.reshape, x, shape=shape)


def moved(x: Tensor, source: int, target: int) -> Tensor:
    order = [axis for axis in range(x.ndim) if axis != source]
    return x if source == target else transpose(x, [*order[:target], source, *order[target:]])


@dataclass(frozen=True)
class Input:
    tensor: Tensor
    is_batched: bool  # else all examples share it

    @property
    def shape(self) -> Shape:
        """That of one example."""
        return dims(self.tensor)[self.is_batched :]

    def full(self, size: Dim) -> Tensor:
        return expanded(self.tensor, (size, *self.shape))

    def aligned(self, size: Dim, rank: int) -> Tensor:
        """Ready to broadcast with a batch of examples of this rank."""
        ones = [1] * (rank - len(self.shape))
        return reshaped(self.tensor, size, *ones, *self.shape) if self.is_batched else self.tensor


def _by_element(primitive: Primitive) -> Callable[..., Tensor]:
    def rule(size: Dim, *inputs: Input, **attrs: Any) -> Tensor:
        rank = max(len(x.shape) for x in inputs)
        return apply(primitive, *(x.aligned(size, rank) for x in inputs), **attrs)

    return rule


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


def _matmul(size: Dim, a: Input, b: Input, image: Any = None) -> Tensor:
    if not b.is_batched and len(a.shape) == len(b.shape) and set(a.shape[:-2] + b.shape[:-2]) <= {1}:
        *ones, rows, depth = a.shape  # one tall product, which packs the right side once
        tall, image = reshaped(a.tensor, *ones, size * rows, depth), image and (size * image[0], *image[1:])
        return reshaped(apply(arrays.matmul, tall, b.tensor, image=image), size, *ones, rows, b.shape[-1])
    return _by_element(arrays.matmul)(size, a, b)


def _reduce(size: Dim, x: Input, axes: tuple[int, ...], **attrs: Any) -> Tensor:
    return apply(arrays.reduce, x.tensor, axes=tuple(axis + 1 for axis in axes), **attrs)


RULES: dict[Primitive, Callable[..., Tensor]] = {
    **{own: _by_element(own) for own in vars(scalar).values() if isinstance(own, scalar.Elementwise)},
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
    arrays.matmul: _matmul,
    arrays.pad: lambda size, x, margins, **attrs: apply(arrays.pad, x.tensor, margins=((0, 0), *margins), **attrs),
}
