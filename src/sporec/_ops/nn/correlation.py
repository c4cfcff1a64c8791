"""What the convolution operators, their gradients and their decompositions share."""

from __future__ import annotations

from sporec._core.primitives.convolution import convolution
from sporec._core.tensors.tensor import Tensor, apply
from sporec._ops.array.shaping import sliced, transpose
from sporec._ops.operands import dims
from sporec.typeinfer.dtypes import DType
from sporec.typeinfer.rules.convolution import Ints, Margins
from sporec.typeinfer.shapes import Shape
from sporec.typeinfer.sizes import Dim, likely


def channels_last(x: Tensor) -> Tensor:
    return transpose(x, [0, *range(2, x.ndim), 1])


def channels_first(x: Tensor) -> Tensor:
    return transpose(x, [0, x.ndim - 1, *range(1, x.ndim - 1)])


def first_places(x: Tensor, counts: Shape) -> Tensor:
    """So many places along each axis after the batch and the channels."""
    for axis, count in enumerate(counts, 2):
        x = x if dims(x)[axis] == count else sliced(x, axis, 0, count)
    return x


def correlated(
    x: Tensor, weight: Tensor, strides: Ints, dilation: Ints, margins: Margins, groups: Dim, dtype: DType
) -> Tensor:
    """`convolution`. On an input smaller than the window, the taps that meet only the margins are left out."""
    kept = list(margins)
    for at, (length, (before, after)) in enumerate(zip(dims(x)[2:], margins, strict=True)):
        if not (isinstance(length, int) and isinstance(before, int) and isinstance(after, int) and length):
            continue
        side, stride, gap = likely(dims(weight)[at + 2]), strides[at], dilation[at]
        last_start = (before + length + after - (side - 1) * gap - 1) // stride * stride
        first = max(-((last_start - before) // gap), 0)
        stop = min(-(-(before + length) // gap), side)
        trimmed = before - first * gap, after - (side - stop) * gap
        if last_start >= 0 and 0 < stop - first < side and min(trimmed) >= 0:
            weight = sliced(weight, at + 2, first, stop - first)
            kept[at] = trimmed
    return apply(
        convolution, x, weight, strides=strides, dilation=dilation, margins=tuple(kept), groups=groups, dtype=dtype
    )
