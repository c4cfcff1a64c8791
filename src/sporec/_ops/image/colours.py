"""Hue, saturation and contrast of channels-last images."""

from __future__ import annotations

from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.shaping import reshape, stack
from sporec._ops.math.arithmetic import abs_, clamp, where
from sporec._ops.math.elementary import floor
from sporec._ops.math.reductions import amax, amin, mean
from sporec._ops.operands import Operand, as_tensor, dims, require_shape, widened
from sporec._ops.registry import operator_class
from sporec.errors import DTypeError, ShapeError


def _pixels(images: Tensor) -> Tensor:
    if not images.dtype.is_float:
        raise DTypeError(f"the images must hold floats, got {images._type}")
    return widened(require_shape(images, (*dims(images)[:-1], 3), "the images"))[0]


def _hsv(rgb: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    red = rgb[..., 0]
    green = rgb[..., 1]
    blue = rgb[..., 2]
    value = amax(rgb, -1)
    spread = value - amin(rgb, -1)
    others = where(green == value, (blue - red) / spread + 2, (red - green) / spread + 4)
    hue = where(spread > 0, where(red == value, (green - blue) / spread, others) / 6, 0)
    return hue - floor(hue), where(value > 0, spread / value, 0), value


def _rgb(hue: Tensor, saturation: Tensor, value: Tensor) -> Tensor:
    sixths = (hue - floor(hue)) * 6
    pure = stack([abs_(sixths - 3) - 1, 2 - abs_(sixths - 2), 2 - abs_(sixths - 4)], -1)
    return (1 + (clamp(pure, 0, 1) - 1) * saturation[..., None]) * value[..., None]


@operator_class("RGBToHSV")
def _rgb_to_hsv(images: Tensor) -> Tensor:
    """Hue, saturation and value, each from 0 to 1."""
    return as_tensor(stack(_hsv(_pixels(images)), -1), images.dtype)


@operator_class("HSVToRGB")
def _hsv_to_rgb(x: Tensor) -> Tensor:
    """Red, green and blue, from hue, saturation and value."""
    hsv = _pixels(x)
    return as_tensor(_rgb(hsv[..., 0], hsv[..., 1], hsv[..., 2]), x.dtype)


@operator_class("AdjustHue")
def _adjust_hue(image: Tensor, delta: Operand) -> Tensor:
    """RGB images with their hue turned by `delta` of the whole circle."""
    hue, saturation, value = _hsv(_pixels(image))
    return as_tensor(_rgb(hue + reshape(as_tensor(delta, hue.dtype), ()), saturation, value), image.dtype)


@operator_class("AdjustSaturation")
def _adjust_saturation(image: Tensor, scale: Operand) -> Tensor:
    """RGB images with their saturation scaled, to at most 1."""
    hue, saturation, value = _hsv(_pixels(image))
    saturation = clamp(saturation * reshape(as_tensor(scale, hue.dtype), ()), 0, 1)
    return as_tensor(_rgb(hue, saturation, value), image.dtype)


@operator_class("AdjustContrastv2")
def _adjust_contrast(images: Tensor, contrast_factor: Operand) -> Tensor:
    """Images with each channel's distance from its mean scaled."""
    if images.ndim < 3:
        raise ShapeError(f"the images need a height, a width and channels, got {images._type}")
    x, dtype = widened(images)
    middle = mean(x, (-3, -2), True)
    return as_tensor((x - middle) * reshape(as_tensor(contrast_factor, x.dtype), ()) + middle, dtype)
