"""Transforms that overwrite a rectangle."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from sporec._core.checks import check_bool, check_int, check_number, one_of
from sporec.dataset._passes import generator
from sporec.dataset._rows import Array
from sporec.dataset.vision._geometry import interval
from sporec.dataset.vision._images import ImageTransform, in_dtype, pixels_of


def _by_channel(value: float | Sequence[float]) -> Array:
    return np.array(
        [check_number("value", part, 0, 255) for part in (value if isinstance(value, Sequence) else [value])]
    )


def _fill(patch: Array, values: Array) -> None:
    if values.shape[-1] not in (1, patch.shape[2]):
        raise RuntimeError(f"value has {values.shape[-1]} numbers, but the image has {patch.shape[2]} channels")
    patch[...] = in_dtype(values, patch.dtype)


class Erase(ImageTransform):
    """Fills a rectangle of an image whose channels come last."""

    def __init__(
        self, top: int, left: int, height: int, width: int, value: float | Sequence[float] = 0, inplace: bool = False
    ) -> None:
        self.rows = slice(check_int("top", top, 0), top + check_int("height", height))
        self.columns = slice(check_int("left", left, 0), left + check_int("width", width))
        self.value = _by_channel(value)
        self.inplace = check_bool("inplace", inplace)

    def apply(self, pixels: Array) -> Array:
        if self.rows.stop > pixels.shape[0] or self.columns.stop > pixels.shape[1]:
            raise RuntimeError(f"the rectangle to erase does not fit the image {list(pixels.shape)}")
        result = pixels if self.inplace and pixels.flags.writeable else pixels.copy()
        _fill(np.atleast_3d(result)[self.rows, self.columns], self.value)
        return result


class RandomErasing:
    """Fills a random rectangle of an array whose channels come first. The value "random" is normal noise.

    `scale` is the rectangle's share of the area, and `ratio` its height over its width.
    """

    def __init__(
        self,
        prob: float = 0.5,
        scale: Sequence[float] = (0.02, 0.33),
        ratio: Sequence[float] = (0.3, 3.3),
        value: float | Sequence[float] | str = 0,
        inplace: bool = False,
        max_attempts: int = 10,
    ) -> None:
        self.prob = check_number("prob", prob, 0, 1)
        self.inplace = check_bool("inplace", inplace)
        self.scale = interval("scale", scale)
        self.ratio = interval("ratio", ratio, 1e-9)
        self.value = one_of("value", value, "random") if isinstance(value, str) else _by_channel(value)
        self.max_attempts = check_int("max_attempts", max_attempts)

    def __call__(self, image: Any) -> Array:
        if not isinstance(image, np.ndarray):
            raise TypeError(f"RandomErasing needs an array, such as ToTensor gives, got {type(image).__name__}")
        random = generator()
        rows, columns = pixels_of(image).shape[-2:]
        for _ in range(self.max_attempts if random.random() < self.prob else 0):
            area = rows * columns * random.uniform(*self.scale)
            ratio = random.uniform(*self.ratio)
            height = round(math.sqrt(area * ratio))
            width = round(math.sqrt(area / ratio))
            if height < rows and width < columns:
                result = image if self.inplace else image.copy()
                top, left = random.integers([rows - height, columns - width], endpoint=True)
                patch = np.moveaxis(result if result.ndim == 3 else result[None], 0, 2)
                patch = patch[top : top + height, left : left + width]
                _fill(patch, random.standard_normal(patch.shape) if isinstance(self.value, str) else self.value)
                return result
        return image
