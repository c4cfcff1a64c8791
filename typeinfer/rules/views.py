"""Type rules of the primitives that only rearrange."""

from __future__ import annotations

from sporec.errors import ShapeError
from sporec.typeinfer import sizes
from sporec.typeinfer.shapes import Requirements, Shape, TensorType

Ints = tuple[int, ...]


def reshape(require: Requirements, x: TensorType, shape: Shape) -> TensorType:
    require.equal(x.size, sizes.product(shape), "cannot reshape {} to {}", x, shape)
    return TensorType(x.dtype, shape)


def transpose(require: Requirements, x: TensorType, order: Ints) -> TensorType:
    if sorted(order) != list(range(len(x.shape))):
        raise ShapeError(f"the order {list(order)} must name each axis of {x} once")
    return TensorType(x.dtype, tuple(x.shape[axis] for axis in order))


def broadcast(require: Requirements, x: TensorType, shape: Shape) -> TensorType:
    require.at_least(len(shape), len(x.shape), "cannot broadcast {} to {}", x, shape)
    for size, target in zip(reversed(x.shape), reversed(shape), strict=False):
        require.stretches(size, target, "cannot broadcast {} to {}", x, shape)
    return TensorType(x.dtype, shape)


def slice_(require: Requirements, x: TensorType, starts: Shape, steps: Ints, shape: Shape) -> TensorType:
    return TensorType(x.dtype, shape)


def windows(require: Requirements, x: TensorType, window: Ints, strides: Ints, dilation: Ints) -> TensorType:
    lead = len(x.shape) - len(window)
    counts = []
    for size, length, stride, gap in zip(x.shape[lead:], window, strides, dilation, strict=True):
        span = (length - 1) * gap + 1
        require.at_least(size, span, "a window of {} does not fit in {}", window, x)
        counts.append((size - span) // stride + 1)
    return TensorType(x.dtype, (*x.shape[:lead], *counts, *window))
