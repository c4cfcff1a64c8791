"""The gradients of resizing."""

from __future__ import annotations

from functools import partial
from typing import Any

from sporec._core.autodiff.pullback import pulled_back
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.creation import zeros
from sporec._ops.image.rescaling import scale_and_translate
from sporec._ops.image.resizing import (
    resize_bicubic,
    resize_bilinear,
    resize_linear,
    resize_nearest,
    upsample_nearest,
    upsample_trilinear,
)
from sporec._ops.operands import as_dims, as_tensor, dims
from sporec._ops.registry import operator_class


@operator_class("ResizeBilinearGrad")
def _bilinear(dy: Tensor, x: Tensor, *, align_corners: bool = False, half_pixel_centers: bool = False) -> Tensor:
    """The gradient of ResizeBilinear."""
    how = {"align_corners": align_corners, "half_pixel_centers": half_pixel_centers}
    return pulled_back(lambda x: resize_bilinear(x, dims(dy)[2:], **how), [as_tensor(x, dy.dtype)], dy)[0]


@operator_class("ResizeLinear1DGrad")
def _linear(dy: Tensor, x: Tensor, *, coordinate_transformation_mode: str = "align_corners") -> Tensor:
    """The gradient of ResizeLinear1D."""
    mode = coordinate_transformation_mode
    return pulled_back(lambda x: resize_linear(x, dims(dy)[2:], coordinate_transformation_mode=mode), [x], dy)[0]


@operator_class("ResizeNearestNeighborGrad")
def _nearest(dy: Tensor, size: Any, *, align_corners: bool = False) -> Tensor:
    """The gradient of ResizeNearestNeighbor, for an input whose last axes have `size`."""
    x = zeros(dims(dy)[:2] + as_dims(size), dy.dtype)
    return pulled_back(lambda x: resize_nearest(x, dims(dy)[2:], align_corners=align_corners), [x], dy)[0]


@operator_class("ResizeNearestNeighborV2Grad")
def _nearest_v2(dy: Tensor, size: Any, *, align_corners: bool = False, half_pixel_centers: bool = False) -> Tensor:
    """The gradient of ResizeNearestNeighborV2, for an input whose last axes have `size`."""
    x = zeros(dims(dy)[:2] + as_dims(size), dy.dtype)
    how = {"align_corners": align_corners, "half_pixel_centers": half_pixel_centers}
    return pulled_back(lambda x: resize_nearest(x, dims(dy)[2:], **how), [x], dy)[0]


@operator_class("ResizeBicubicGrad")
def _bicubic(dy: Tensor, x: Tensor, *, align_corners: bool = False, half_pixel_centers: bool = False) -> Tensor:
    """The gradient of ResizeBicubic."""
    how = {"align_corners": align_corners, "half_pixel_centers": half_pixel_centers}
    return pulled_back(lambda x: resize_bicubic(x, dims(dy)[2:], **how), [x], dy)[0]


@operator_class("UpsampleNearest3DGrad")
def _nearest_3d(dy: Tensor, input_size: Any, output_size: Any = None, scales: Any = None) -> Tensor:
    """The gradient of UpsampleNearest3D, for an input of the shape `input_size`."""
    x = zeros(as_dims(input_size), dy.dtype)
    return pulled_back(lambda x: upsample_nearest(x, output_size, scales), [x], dy)[0]


@operator_class("UpsampleTrilinear3DGrad")
def _trilinear(
    dy: Tensor, input_size: Any, output_size: Any = None, scales: Any = None, *, align_corners: bool = False
) -> Tensor:
    """The gradient of UpsampleTrilinear3D, for an input of the shape `input_size`."""
    x = zeros(as_dims(input_size), dy.dtype)
    return pulled_back(lambda x: upsample_trilinear(x, output_size, scales, align_corners=align_corners), [x], dy)[0]


@operator_class("ScaleAndTranslateGrad")
def _scale_and_translate(
    dy: Tensor, x: Tensor, scale: Tensor, translation: Tensor, *, kernel_type: str = "lanczos3", antialias: bool = True
) -> Tensor:
    """The gradient of ScaleAndTranslate for the images."""
    forward = partial(scale_and_translate, kernel_type=kernel_type, antialias=antialias)
    return pulled_back(lambda x: forward(x, dims(dy)[1:3], scale, translation), [as_tensor(x, dy.dtype)], dy)[0]
