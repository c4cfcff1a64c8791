"""Primitives that only rearrange. A view says where each of its elements lies in its input, and costs no kernel."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sporec._core.ir.graph import Primitive
from sporec.typeinfer import sizes
from sporec.typeinfer.rules import views as rules
from sporec.typeinfer.shapes import Shape, ravel, unravel
from sporec.typeinfer.sizes import Dim

Index = tuple[Dim, ...]


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class View(Primitive):
    locate: Callable[..., Index]  # (index, the input's shape, **attrs) -> the index in the input
    repeats: bool = False  # whether an input element can appear more than once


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


reshape = View("reshape", rules.reshape, lambda x, shape: x.reshape(shape), locate=_locate_reshape)


transpose = View(
    "transpose",
    rules.transpose,
    lambda x, order: x.transpose(order),
    locate=lambda index, source, order: tuple(index[order.index(axis)] for axis in range(len(order))),
)


def locate_broadcast(index: Index, source: Shape, shape: Shape) -> Index:
    skipped = len(shape) - len(source)
    aligned = zip(index[skipped:], source, shape[skipped:], strict=True)
    return tuple(i if size == target else i * sizes.nonzero(size - 1) for i, size, target in aligned)


broadcast = View("broadcast", rules.broadcast, np.broadcast_to, locate=locate_broadcast, repeats=True)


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
    rules.slice_,
    lambda x, starts, steps, shape: x[as_slices(starts, steps, shape)],
    locate=locate_slice,
)

Ints = tuple[int, ...]


def _windows(x: NDArray[Any], window: Ints, strides: Ints, dilation: Ints) -> Any:
    spans = tuple((length - 1) * gap + 1 for length, gap in zip(window, dilation, strict=True))
    every: Any = np.lib.stride_tricks.sliding_window_view(x, spans, tuple(range(-len(window), 0)))
    return every[(..., *(slice(None, None, step) for step in strides + dilation))]


def _locate_windows(index: Index, source: Shape, window: Ints, strides: Ints, dilation: Ints) -> Index:
    lead = len(source) - len(window)
    steps = zip(index[lead : len(source)], index[len(source) :], strides, dilation, strict=True)
    return (*index[:lead], *(place * stride + offset * gap for place, offset, stride, gap in steps))


# Slides over the last axes. The result has the window's place on those, and then an axis for each side of the window.
windows = View("windows", rules.windows, _windows, locate=_locate_windows, repeats=True)
