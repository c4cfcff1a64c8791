"""Resizing channels-last images with wide filters, as a product with a matrix of weights for each axis."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from sporec._core.checks import one_of
from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import require
from sporec._ops.array.shaping import copy, swapaxes
from sporec._ops.image.warping import counting, image_sizes
from sporec._ops.linalg.matmuls import matmul
from sporec._ops.math.arithmetic import abs_, maximum, minimum, where
from sporec._ops.math.elementary import exp, sin
from sporec._ops.math.reductions import sum_
from sporec._ops.operands import as_dims, as_tensor, require_shape
from sporec._ops.registry import operator_class
from sporec._ops.requirements import check_all
from sporec.errors import ShapeError
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import float32, float64
from sporec.typeinfer.sizes import Dim


def _lanczos(radius: int) -> Callable[[Tensor], Tensor]:
    def kernel(d: Tensor) -> Tensor:
        turn = math.pi * maximum(d, 1e-9)
        return where(d > radius, 0, radius * sin(turn) * sin(turn / radius) / (turn * turn))

    return kernel


def cubic(d: Tensor, b: float, c: float) -> Tensor:
    """Mitchell and Netravali's family, at a distance that is not negative. With b = 0 it is Keys', with a = -c."""
    near = ((2 - 1.5 * b - c) * d + (2 * b + c - 3)) * d * d + (1 - b / 3)
    far = (((-b / 6 - c) * d + (b + 5 * c)) * d - (2 * b + 8 * c)) * d + (4 * b / 3 + 4 * c)
    return where(d <= 1, near, where(d < 2, far, 0))


_KERNELS: dict[str, Callable[[Tensor], Tensor]] = {
    **{f"lanczos{radius}": _lanczos(radius) for radius in (1, 3, 5)},
    "gaussian": lambda d: where(d < 1.5, exp(-2 * d * d), 0),
    "box": lambda d: as_tensor(where(d < 0.5, 1.0, where(d == 0.5, 0.5, 0.0)), d.dtype),
    "triangle": lambda d: maximum(1 - d, 0),
    "keyscubic": lambda d: cubic(d, 0, 0.5),
    "mitchellcubic": lambda d: cubic(d, 1 / 3, 1 / 3),
}


def _filtered(images: Tensor, size: Any, weights: Callable[[int, Dim, Dim], Tensor]) -> Tensor:
    """`weights(axis, old, new)` is a matrix of [old, new], whose columns are then scaled to a sum of 1."""
    shape = image_sizes(images, "images")
    lengths = as_dims(size)
    if len(lengths) != 2:
        raise ShapeError(f"size must be a height and a width, got {list(lengths)}")
    y = as_tensor(images, float64 if images.dtype is float64 else float32)
    for axis, length in enumerate(lengths):
        require().at_least(sizes.minimum(length, shape[axis + 1]), 1, "cannot resize {} to {}", images._type, lengths)
        matrix = weights(axis, shape[axis + 1], length)
        totals = sum_(matrix, 0)
        matrix = as_tensor(where(totals == 0, 0, matrix / totals), y.dtype)
        y = swapaxes(matmul(swapaxes(y, axis + 1, 3), matrix), axis + 1, 3)
    return copy(y)


@operator_class("ResizeArea")
def _resize_area(images: Tensor, size: Any, *, align_corners: bool = False) -> Tensor:
    """Images in which each new pixel is the mean of the area that it covers."""

    def weights(axis: int, old: Dim, new: Dim) -> Tensor:
        less = sizes.minimum(new - 1, 1) if align_corners else 0
        step = maximum(as_tensor(from_dim(old - less), float64) / from_dim(new - less), 1e-9)
        edges = counting(old, float64, 1)
        starts = counting(new, float64) * step
        ends = where(edges == from_dim(old - 1), math.inf, edges + 1)  # the last pixel goes on
        return maximum(minimum(ends, starts + step) - maximum(edges, starts), 0)

    return _filtered(images, size, weights)


@operator_class("ScaleAndTranslate")
def scale_and_translate(
    images: Tensor,
    size: Any,
    scale: Tensor,
    translation: Tensor,
    *,
    kernel_type: str = "lanczos3",
    antialias: bool = True,
) -> Tensor:
    """Images of `size`, in which the old ones are scaled and then moved. Beyond them lie zeros."""
    kernel = _KERNELS[one_of("kernel_type", kernel_type, *_KERNELS)]
    scales = as_tensor(require_shape(scale, (2,), "scale"), float64)
    moves = as_tensor(require_shape(translation, (2,), "translation"), float64)
    check_all(scales > 0, ValueError, "scale must be positive")

    def weights(axis: int, old: Dim, new: Dim) -> Tensor:
        at = (counting(new, float64) + 0.5 - moves[axis]) / scales[axis]
        distances = abs_(counting(old, float64, 1) + 0.5 - at) * (minimum(scales[axis], 1) if antialias else 1)
        return where((at >= 0) & (at <= from_dim(old)), kernel(distances), 0)

    return _filtered(images, size, weights)
