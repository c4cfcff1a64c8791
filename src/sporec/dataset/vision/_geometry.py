"""Transforms that move pixels."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from PIL import Image

from sporec._core.checks import check_bool, check_int, check_number, one_of
from sporec.dataset._passes import generator
from sporec.dataset._rows import Array
from sporec.dataset.vision._images import FILTERS, Border, ImageTransform, Inter, as_pillow, in_dtype, pixels_of
from sporec.dataset.vision._pixels import Decode

Size: TypeAlias = int | Sequence[int]


def whole_pair(name: str, size: Size, least: int = 1) -> tuple[int, int]:
    pair = size if isinstance(size, Sequence) else (size, size)
    if len(pair) != 2:
        raise TypeError(f"{name} must be an int or two, got {size}")
    return check_int(name, pair[0], least), check_int(name, pair[1], least)


def interval(name: str, ends: Sequence[float], least: float = 0) -> tuple[float, float]:
    low, high = ends
    return check_number(name, low, least), check_number(name, high, low)


def by_plane(pixels: Array, change: Callable[[Image.Image, int], Image.Image]) -> Array:
    """Pillow takes floats one channel at a time, so this serves every dtype and number of channels."""
    planes = np.moveaxis(np.atleast_3d(pixels).astype(np.float32), 2, 0)
    changed = np.stack([np.asarray(change(Image.fromarray(plane), at)) for at, plane in enumerate(planes)], 2)
    return in_dtype(changed.reshape(changed.shape[:2] + pixels.shape[2:]), pixels.dtype)


def _resized(image: Any, height: int, width: int, interpolation: Inter) -> Any:
    if isinstance(image, Image.Image):
        return image.resize((width, height), FILTERS[interpolation])
    pixels = pixels_of(image)
    if interpolation == Inter.NEAREST:
        return pixels[np.arange(height) * len(pixels) // height][:, np.arange(width) * pixels.shape[1] // width]
    if interpolation != Inter.BILINEAR:
        return by_plane(pixels, lambda plane, _: plane.resize((width, height), FILTERS[interpolation]))
    # MindSpore blends only the two nearest pixels of an array, where Pillow averages more of them when it shrinks.
    values = pixels.astype(np.result_type(pixels, np.float32))
    for size in (height, width):
        places = np.clip((np.arange(size) + 0.5) * len(values) / size - 0.5, 0, len(values) - 1)
        low = places.astype(np.intp)
        weight = (places - low).astype(values.dtype).reshape(-1, *[1] * (values.ndim - 1))
        values = (values[low] * (1 - weight) + values[np.minimum(low + 1, len(values) - 1)] * weight).swapaxes(0, 1)
    return in_dtype(values, pixels.dtype)


class Resize:
    """To `(height, width)`; or, keeping the proportions, until the shorter side is `size`."""

    def __init__(self, size: Size, interpolation: Inter = Inter.BILINEAR) -> None:
        self.size = whole_pair("size", size)
        self.is_exact = isinstance(size, Sequence)
        self.interpolation = Inter(interpolation)

    def __call__(self, image: Any) -> Any:
        sides = pixels_of(image).shape[:2]
        height, width = self.size if self.is_exact else (side * self.size[0] // min(sides) for side in sides)
        return _resized(image, height, width, self.interpolation)


class Pad(ImageTransform):
    """`padding` is for all sides, `(left and right, top and bottom)`, or `(left, top, right, bottom)`."""

    def __init__(self, padding: Size, fill_value: Size = 0, padding_mode: Border = Border.CONSTANT) -> None:
        sides = tuple(padding) if isinstance(padding, Sequence) else (padding, padding)
        if len(sides) not in (2, 4):
            raise ValueError(f"padding must be one, two or four ints, got {padding}")
        self.sides = [check_int("padding", side, 0) for side in (sides * 2)[:4]]
        self.fill_value = fill_value
        self.padding_mode = Border(padding_mode)

    def apply(self, pixels: Array) -> Array:
        left, top, right, bottom = self.sides
        height, width = pixels.shape[:2]
        if self.padding_mode != Border.CONSTANT:
            mode: Any = self.padding_mode.value
            return np.pad(pixels, [(top, bottom), (left, right), (0, 0)][: pixels.ndim], mode)
        padded = np.full(
            (top + height + bottom, left + width + right, *pixels.shape[2:]), self.fill_value, pixels.dtype
        )
        padded[top : top + height, left : left + width] = pixels
        return padded


def _window(pixels: Array, top: int, left: int, height: int, width: int) -> Array:
    if top + height > pixels.shape[0] or left + width > pixels.shape[1]:
        raise RuntimeError(f"a crop of {height}x{width} at {top, left} does not fit the image {list(pixels.shape)}")
    return pixels[top : top + height, left : left + width]


def _random_window(pixels: Array, height: int, width: int) -> Array:
    top, left = generator().integers([max(pixels.shape[0] - height, 0) + 1, max(pixels.shape[1] - width, 0) + 1])
    return _window(pixels, int(top), int(left), height, width)


class Crop(ImageTransform):
    def __init__(self, coordinates: Sequence[int], size: Size) -> None:
        self.coordinates = whole_pair("coordinates", coordinates, 0)
        self.size = whole_pair("size", size)

    def apply(self, pixels: Array) -> Array:
        return _window(pixels, *self.coordinates, *self.size)


class CenterCrop(ImageTransform):
    """An image that is too small gets a black border."""

    def __init__(self, size: Size) -> None:
        self.size = whole_pair("size", size)

    def apply(self, pixels: Array) -> Array:
        rows, columns = (have - want for have, want in zip(pixels.shape, self.size, strict=False))
        if rows < 0 or columns < 0:
            down, across = max(-rows, 0), max(-columns, 0)
            return self.apply(Pad(((across + 1) // 2, (down + 1) // 2, across // 2, down // 2)).apply(pixels))
        return _window(pixels, rows // 2, columns // 2, *self.size)


class RandomCrop(ImageTransform):
    def __init__(
        self,
        size: Size,
        padding: Size | None = None,
        pad_if_needed: bool = False,
        fill_value: Size = 0,
        padding_mode: Border = Border.CONSTANT,
    ) -> None:
        self.size = whole_pair("size", size)
        self.pad_if_needed = check_bool("pad_if_needed", pad_if_needed)
        self.pad = Pad(padding or 0, fill_value, padding_mode)

    def apply(self, pixels: Array) -> Array:
        pixels = self.pad.apply(pixels)
        if self.pad_if_needed:
            down, across = (max(want - have, 0) for have, want in zip(pixels.shape, self.size, strict=False))
            pixels = Pad((across, down), self.pad.fill_value, self.pad.padding_mode).apply(pixels)
        return _random_window(pixels, *self.size)


class RandomResizedCrop:
    """A window with a random share `scale` of the area and a random `ratio` of width to height, brought to `size`."""

    def __init__(
        self,
        size: Size,
        scale: Sequence[float] = (0.08, 1.0),
        ratio: Sequence[float] = (3 / 4, 4 / 3),
        interpolation: Inter = Inter.BILINEAR,
        max_attempts: int = 10,
    ) -> None:
        self.size = whole_pair("size", size)
        self.scale = interval("scale", scale)
        self.ratio = interval("ratio", ratio, 1e-9)
        self.interpolation = Inter(interpolation)
        self.max_attempts = check_int("max_attempts", max_attempts)

    def _crop(self, pixels: Array) -> Array:
        random = generator()
        rows, columns = pixels.shape[:2]
        for _ in range(self.max_attempts):
            area = rows * columns * random.uniform(*self.scale)
            ratio = math.exp(random.uniform(*np.log(self.ratio)))
            height = round(math.sqrt(area / ratio))
            width = round(math.sqrt(area * ratio))
            if 0 < height <= rows and 0 < width <= columns:
                return _random_window(pixels, height, width)
        height = math.ceil(columns / self.ratio[0])
        width = math.ceil(rows * self.ratio[1])
        return CenterCrop((min(rows, height), min(columns, width))).apply(pixels)

    def __call__(self, image: Any) -> Any:
        window = self._crop(pixels_of(image))
        return _resized(as_pillow(window) if isinstance(image, Image.Image) else window, *self.size, self.interpolation)


class RandomCropDecodeResize(RandomResizedCrop):
    def __call__(self, image: Any) -> Any:
        return super().__call__(Decode()(image))


class HorizontalFlip(ImageTransform):
    def apply(self, pixels: Array) -> Array:
        return pixels[:, ::-1]


class VerticalFlip(ImageTransform):
    def apply(self, pixels: Array) -> Array:
        return pixels[::-1]


class _RandomFlip(ImageTransform):
    axis: int

    def __init__(self, prob: float = 0.5) -> None:
        self.prob = check_number("prob", prob, 0, 1)

    def apply(self, pixels: Array) -> Array:
        return np.flip(pixels, self.axis) if generator().random() < self.prob else pixels


class RandomHorizontalFlip(_RandomFlip):
    axis = 1


class RandomVerticalFlip(_RandomFlip):
    axis = 0


class RandomRotation(ImageTransform):
    """Anticlockwise, by an angle between two `degrees`, or within one to either side."""

    def __init__(
        self,
        degrees: float | Sequence[float],
        resample: Inter = Inter.NEAREST,
        expand: bool = False,
        center: tuple[float, float] | None = None,
        fill_value: Size = 0,
    ) -> None:
        ends = degrees if isinstance(degrees, Sequence) else (-check_number("degrees", degrees), degrees)
        self.degrees = interval("degrees", ends, -math.inf)
        self.expand = check_bool("expand", expand)
        self.filter = FILTERS[one_of("resample", resample, Inter.NEAREST, Inter.BILINEAR, Inter.BICUBIC)]
        self.center = center
        self.fill_value = fill_value

    def apply(self, pixels: Array) -> Array:
        angle = generator().uniform(*self.degrees)
        fills = np.broadcast_to(self.fill_value, pixels.shape[2:] or 1)
        return by_plane(
            pixels, lambda plane, at: plane.rotate(angle, self.filter, self.expand, self.center, None, float(fills[at]))
        )


class Rotate(RandomRotation):
    """Anticlockwise."""

    def __init__(
        self,
        degrees: float,
        resample: Inter = Inter.NEAREST,
        expand: bool = False,
        center: tuple[float, float] | None = None,
        fill_value: Size = 0,
    ) -> None:
        super().__init__((degrees, degrees), resample, expand, center, fill_value)
