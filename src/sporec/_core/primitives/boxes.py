"""Touching only part of a tensor: a chain of views as one slice of the tensor that it starts from."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from sporec._core.ir.graph import Primitive
from sporec._core.primitives import views
from sporec.typeinfer import sizes
from sporec.typeinfer.shapes import Shape
from sporec.typeinfer.sizes import Dim

SMALL_SHARE = 8  # a part is small if the whole is this many times as large


def is_small(part: Dim, whole: Dim) -> bool:
    """Whether a count of elements is far below another, or may be at run time."""
    if sizes.symbols_in(whole) - sizes.symbols_in(part):
        return True
    return SMALL_SHARE * sizes.likely(part) <= sizes.likely(whole)


class Box(NamedTuple):
    """The slice. A view's elements lie as in it after a reshape to `viewed` and a transpose by `order`."""

    starts: Shape
    steps: Shape
    counts: Shape
    viewed: Shape
    order: tuple[int, ...]


def box_of(shape: Shape, chain: Iterable[tuple[Primitive, Mapping[str, Any]]]) -> Box | None:
    """For slices, transposes and reshapes of a tensor of `shape`. None if a reshape joins or splits axes."""
    starts: list[Dim] = [0] * len(shape)
    steps: list[Dim] = [1] * len(shape)
    counts = list(shape)
    axes: list[int | None] = list(range(len(shape)))  # for each axis of the view; None for one that a reshape added
    for primitive, attrs in chain:
        if primitive is views.transpose:
            axes = [axes[at] for at in attrs["order"]]
        elif primitive is views.slice_:
            for axis, start, step, count in zip(axes, attrs["starts"], attrs["steps"], attrs["shape"], strict=True):
                if axis is not None:
                    starts[axis] += start * steps[axis]
                    steps[axis] *= step
                    counts[axis] = count
                elif count != 1:
                    return None
        else:
            long_axes = [axis for axis in axes if axis is not None and counts[axis] != 1]
            if [counts[axis] for axis in long_axes] != [size for size in attrs["shape"] if size != 1]:
                return None
            axes = [None if size == 1 else long_axes.pop(0) for size in attrs["shape"]]
    moved = iter([axis for axis in axes if axis is not None and counts[axis] != 1])
    listed = [axis if count == 1 else next(moved) for axis, count in enumerate(counts)]
    order = tuple(listed.index(axis) for axis in range(len(shape)))
    return Box(tuple(starts), tuple(steps), tuple(counts), tuple(counts[axis] for axis in listed), order)
