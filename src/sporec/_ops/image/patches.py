"""An image's sliding windows as columns, and back."""

from __future__ import annotations

import math
from typing import Any

from sporec._core.checks import one_of
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import require
from sporec._ops.array.shaping import copy, reshape, sliced, transpose
from sporec._ops.image.warping import image_sizes
from sporec._ops.nn.pooling import Window, overlap_add, spatial
from sporec._ops.operands import as_shape, dims, positive_ints, require_shape
from sporec._ops.registry import operator, operator_class
from sporec.errors import ShapeError
from sporec.typeinfer import sizes


def _pair(value: Any) -> Any:
    return value[0] if isinstance(value, tuple | list) and len(value) == 1 else value


def _padded_window(size: Any, dilation: Any, padding: Any, stride: Any) -> Window:
    return Window.of(2, _pair(size), _pair(stride), "pad", _pair(padding), _pair(dilation))


def _patches(x: Tensor, window: Window, fill: Any = 0) -> Tensor:
    """As [batch, channel, *places, tap]."""
    rank = len(window.size)
    parts = window.over(x, fill, window.margins(image_sizes(x, "the input", rank + 2)))
    return reshape(parts, (*dims(parts)[:-rank], math.prod(window.size)))


@operator_class("Im2Col")
def _im2col(x: Tensor, *, ksizes: Any, strides: Any = 1, dilations: Any = 1, pads: Any = 0) -> Tensor:
    """The windows of images, as [batch, channel, tap, place]."""
    parts = _patches(x, _padded_window(ksizes, dilations, pads, strides))
    batch, channels, rows, columns, taps = dims(parts)
    return copy(reshape(transpose(parts, (0, 1, 4, 2, 3)), (batch, channels, taps, rows * columns)))


@operator()
def unfold(input: Tensor, kernel_size: Any, dilation: Any = 1, padding: Any = 0, stride: Any = 1) -> Tensor:
    """The windows of images, as [batch, channel and tap, place]."""
    if input.ndim == 3:
        return unfold(input[None], kernel_size, dilation, padding, stride)[0]
    parts = _im2col(input, ksizes=kernel_size, strides=stride, dilations=dilation, pads=padding)
    batch, channels, taps, places = dims(parts)
    return reshape(parts, (batch, channels * taps, places))


@operator()
def col2im(
    input_x: Tensor, output_size: Any, kernel_size: Any, dilation: Any, padding_value: Any, stride: Any
) -> Tensor:
    """Images of `output_size`, with each window of [batch, channel, tap, place] added where it lay."""
    window = _padded_window(kernel_size, dilation, padding_value, stride)
    size = as_shape(output_size)
    if len(size := size * 2 if len(size) == 1 else size) != 2:
        raise ShapeError(f"output_size must be a height and a width, got {list(size)}")
    leading = image_sizes(input_x, "the windows")[:2]
    margins = window.margins(size)
    places = window.places(size, margins)
    for count in places:
        require().at_least(count, 1, f"a window of {window.size} does not fit an image of {{}}", size)
    parts = require_shape(input_x, (*leading, math.prod(window.size), sizes.product(places)), "the windows")
    parts = transpose(reshape(parts, (*leading, *window.size, *places)), (0, 1, 4, 5, 2, 3))
    (top, _), (left, _) = margins
    total = overlap_add(parts, (*leading, size[0] + 2 * top, size[1] + 2 * left), window.stride, window.dilation)
    return copy(sliced(sliced(total, 2, top, size[0]), 3, left, size[1]))


@operator_class("Col2Im")
def _col2im(
    x: Tensor, output_size: Any, *, kernel_size: Any, dilation: Any = 1, padding: Any = 0, stride: Any = 1
) -> Tensor:
    """Images of `output_size`, with each window of [batch, channel, tap, place] added where it lay."""
    return col2im(x, output_size, kernel_size, dilation, padding, stride)


@operator()
def fold(
    input: Tensor, output_size: Any, kernel_size: Any, dilation: Any = 1, padding: Any = 0, stride: Any = 1
) -> Tensor:
    """Images of `output_size`, with each window of [batch, channel and tap, place] added where it lay."""
    if input.ndim == 2:
        return fold(input[None], output_size, kernel_size, dilation, padding, stride)[0]
    if input.ndim == 3:
        batch, both, places = dims(input)
        taps = math.prod(positive_ints(_pair(kernel_size), 2, "kernel_size"))
        require().zero(both % taps, f"the second axis of {{}} is not made of windows of {taps}", input._type)
        input = reshape(input, (batch, both // taps, taps, places))
    return col2im(input, output_size, kernel_size, dilation, padding, stride)


def _mode_window(rank: int, size: Any, strides: Any, rates: Any, padding: str) -> Window:
    for value in (size, strides, rates):
        if isinstance(value, tuple | list) and len(value) == rank + 2 and tuple(value[:2]) != (1, 1):
            raise ValueError(f"windows cannot span the batch or the channels, got {value}")
    mode = one_of("padding", padding.lower(), "valid", "same")
    return Window.of(rank, spatial(size, rank), spatial(strides, rank), mode, 0, spatial(rates, rank))


def _as_channels(parts: Tensor) -> Tensor:
    batch, channels, *places, taps = dims(parts)
    return copy(
        reshape(transpose(parts, (0, parts.ndim - 1, *range(1, parts.ndim - 1))), (batch, taps * channels, *places))
    )


@operator_class("ExtractImagePatches")
def image_patches(input_x: Tensor, *, ksizes: Any, strides: Any, rates: Any, padding: str = "valid") -> Tensor:
    """The windows of images, as [batch, tap and channel, row, column]."""
    return _as_channels(_patches(input_x, _mode_window(2, ksizes, strides, rates, padding)))


@operator_class("ExtractVolumePatches")
def _volume_patches(input_x: Tensor, *, kernel_size: Any, strides: Any, padding: str) -> Tensor:
    """The windows of volumes, as [batch, tap and channel, layer, row, column]."""
    return _as_channels(_patches(input_x, _mode_window(3, kernel_size, strides, 1, padding)))
