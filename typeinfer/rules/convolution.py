"""The types of convolutions, and of matrix products whose sides are narrower than their sums."""

from __future__ import annotations

from typing import Any

from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import DType
from sporec.typeinfer.shapes import Requirements, Shape, TensorType, broadcast_shapes
from sporec.typeinfer.sizes import Dim

Ints = tuple[int, ...]
Margins = tuple[tuple[Dim, Dim], ...]  # before and after each spatial axis


def window_counts(require: Requirements, lengths: Shape, window: Shape, strides: Ints, dilation: Ints) -> Shape:
    """How many windows fit along each axis."""
    counts = []
    for length, side, stride, gap in zip(lengths, window, strides, dilation, strict=True):
        span = (side - 1) * gap + 1
        require.at_least(length, span, "a window of {} does not fit in {}", window, lengths)
        counts.append((length - span) // stride + 1)
    return tuple(counts)


def convolution(
    require: Requirements,
    x: TensorType,
    weight: TensorType,
    strides: Ints,
    dilation: Ints,
    margins: Margins,
    groups: Dim,
    dtype: DType,
) -> TensorType:
    padded = tuple(length + sum(margin) for length, margin in zip(x.shape[2:], margins, strict=True))
    places = window_counts(require, padded, weight.shape[2:], strides, dilation)
    return TensorType(dtype, (x.shape[0], weight.shape[0], *places))


def convolution_transpose(
    require: Requirements, x: TensorType, weight: TensorType, lengths: Shape, groups: Dim, dtype: DType, **_: Any
) -> TensorType:
    return TensorType(dtype, (x.shape[0], weight.shape[1] * groups, *lengths))


def convolution_weight_gradient(
    require: Requirements, x: TensorType, g: TensorType, window: Ints, groups: Dim, dtype: DType, **_: Any
) -> TensorType:
    return TensorType(dtype, (g.shape[1], x.shape[1] // groups, *window))


def implicit_gemm(
    require: Requirements, image: TensorType, matrices: TensorType, window: Ints, strides: Ints, dilation: Ints
) -> TensorType:
    places = window_counts(require, image.shape[1:-1], window, strides, dilation)
    groups, _, columns = matrices.shape
    return TensorType(image.dtype, (groups, image.shape[0] * sizes.product(places), columns))


def mixed_matmul(require: Requirements, a: TensorType, b: TensorType, dtype: DType) -> TensorType:
    batch = broadcast_shapes(require, "matmul", [TensorType(x.dtype, x.shape[:-2]) for x in (a, b)])
    return TensorType(dtype, (*batch, a.shape[-2], b.shape[-1]))
