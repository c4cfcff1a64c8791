"""The types of reductions over sliding windows, and of their adjoints."""

from __future__ import annotations

from typing import Any

from sporec.typeinfer.dtypes import int64
from sporec.typeinfer.rules import views
from sporec.typeinfer.rules.convolution import Ints, Margins
from sporec.typeinfer.shapes import Requirements, Shape, TensorType


def padded_shape(shape: Shape, margins: Margins) -> Shape:
    """With margins around its last axes."""
    lead = len(shape) - len(margins)
    lengths = (length + sum(margin) for length, margin in zip(shape[lead:], margins, strict=True))
    return (*shape[:lead], *lengths)


def window_reduction(
    require: Requirements, x: TensorType, window: Ints, strides: Ints, dilation: Ints, margins: Margins
) -> TensorType:
    padded = TensorType(x.dtype, padded_shape(x.shape, margins))
    windows = views.windows(require, padded, window, strides, dilation)
    return TensorType(x.dtype, windows.shape[: len(x.shape)])


def window_sum_transpose(require: Requirements, g: TensorType, lengths: Shape, **_: Any) -> TensorType:
    return TensorType(g.dtype, (*g.shape[: -len(lengths)], *lengths))


def window_argmax(require: Requirements, x: TensorType, maxima: TensorType, **_: Any) -> TensorType:
    return TensorType(int64, maxima.shape)


def window_max_scatter(
    require: Requirements, g: TensorType, x: TensorType, maxima: TensorType, window: Ints, **_: Any
) -> TensorType:
    rank = len(window)
    return TensorType(g.dtype, (*g.shape[:-rank], *x.shape[-rank:]))


def window_max_gather(
    require: Requirements, source: TensorType, x: TensorType, maxima: TensorType, window: Ints, **_: Any
) -> TensorType:
    rank = len(window)
    return TensorType(source.dtype, (*source.shape[:-rank], *maxima.shape[-rank:]))
