"""Primitives that only rearrange. A view says where each of its elements lies in its input, and costs no kernel."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sporec._core.ir.graph import Primitive
from sporec.errors import ShapeError
from sporec.typeinfer import sizes
from sporec.typeinfer.shapes import Requirements, Shape, TensorType, ravel, unravel
from sporec.typeinfer.sizes import Dim

Index = tuple[Dim, ...]


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class View(Primitive):
    locate: Callable[..., Index]  # (index, the input's shape, **attrs) -> the index in the input
    repeats: bool = False  # whether an input element can appear more than once


def _infer_reshape(require: Requirements, x: TensorType, shape: Shape) -> TensorType:
    require.equal(x.size, sizes.product(shape), "cannot reshape {} to {}", x, shape)
    return TensorType(x.dtype, shape)


def _locate_reshape(index: Index, source: Shape, shape: Shape) -> Index:
    # Axes that the reshape leaves alone keep their index, which spares the simplifier a division for each.
    old, new = [a for a, size in enumerate(source) if size != 1], [a for a, size in enumerate(shape) if size != 1]
    result: list[Dim] = [0] * len(source)
    for end in (0, -1):
        while old and new and source[old[end]] == shape[new[end]]:
            result[old.pop(end)] = index[new.pop(end)]
    flat = ravel([index[axis] for axis in new], tuple(shape[axis] for axis in new))
    for axis, position in zip(old, unravel(flat, tuple(source[axis] for axis in old)), strict=True):
        result[axis] = position
    return tuple(result)


reshape = View("reshape", _infer_reshape, lambda x, shape: x.reshape(shape), locate=_locate_reshape)


def _infer_transpose(require: Requirements, x: TensorType, order: tuple[int, ...]) -> TensorType:
    if sorted(order) != list(range(len(x.shape))):
        raise ShapeError(f"the order {list(order)} must name each axis of {x} once")
    return TensorType(x.dtype, tuple(x.shape[axis] for axis in order))


transpose = View(
    "transpose",
    _infer_transpose,
    lambda x, order: x.transpose(order),
    locate=lambda index, source, order: tuple(index[order.index(axis)] for axis in range(len(order))),
)


def _infer_broadcast(require: Requirements, x: TensorType, shape: Shape) -> TensorType:
    require.at_least(len(shape), len(x.shape), "cannot broadcast {} to {}", x, shape)
    for size, target in zip(reversed(x.shape), reversed(shape), strict=False):
        require.stretches(size, target, "cannot broadcast {} to {}", x, shape)
    return TensorType(x.dtype, shape)


def locate_broadcast(index: Index, source: Shape, shape: Shape) -> Index:
    skipped = len(shape) - len(source)
    aligned = zip(index[skipped:], source, shape[skipped:], strict=True)
    return tuple(i if size == target else i * sizes.nonzero(size - 1) for i, size, target in aligned)


broadcast = View("broadcast", _infer_broadcast, np.broadcast_to, locate=locate_broadcast, repeats=True)


def as_slices(starts: Sequence[int], steps: Sequence[int], shape: Sequence[int]) -> tuple[Any, ...]:
    slices = []
    for start, step, count in zip(starts, steps, shape, strict=True):
        stop = start + step * count
        slices.append(slice(start, stop if stop >= 0 else None, step) if count else slice(0, 0))
    return (*slices, ...)


def locate_slice(index: Index, source: Shape, starts: Shape, steps: tuple[int, ...], shape: Shape) -> Index:
    return tuple(start + i * step for i, start, step in zip(index, starts, steps, strict=True))


# Whoever builds a slice keeps it inside the input.
slice_ = View(
    "slice",
    lambda require, x, starts, steps, shape: TensorType(x.dtype, shape),
    lambda x, starts, steps, shape: x[as_slices(starts, steps, shape)],
    locate=locate_slice,
)

Ints = tuple[int, ...]


def _infer_windows(require: Requirements, x: TensorType, window: Ints, strides: Ints, dilation: Ints) -> TensorType:
    lead, counts = len(x.shape) - len(window), []
    for size, length, stride, gap in zip(x.shape[lead:], window, strides, dilation, strict=True):
        span = (length - 1) * gap + 1
        require.at_least(size, span, "a window of {} does not fit in {}", window, x)
        counts.append((size - span) // stride + 1)
    return TensorType(x.dtype, (*x.shape[:lead], *counts, *window))


def _windows(x: NDArray[Any], window: Ints, strides: Ints, dilation: Ints) -> Any:
    spans = tuple((length - 1) * gap + 1 for length, gap in zip(window, dilation, strict=True))
    every: Any = np.lib.stride_tricks.sliding_window_view(x, spans, tuple(range(-len(window), 0)))
    return every[(..., *(slice(None, None, step) for step in strides + dilation))]


def _locate_windows(index: Index, source: Shape, window: Ints, strides: Ints, dilation: Ints) -> Index:
    lead = len(source) - len(window)
    steps = zip(index[lead : len(source)], index[len(source) :], strides, dilation, strict=True)
    return (*index[:lead], *(place * stride + offset * gap for place, offset, stride, gap in steps))


# Slides over the last axes. The result has the window's place on those, and then an axis for each side of the window.
windows = View("windows", _infer_windows, _windows, locate=_locate_windows, repeats=True)
