"""The gradients of resizing."""

from __future__ import annotations

from typing import Any

from sporec.autodiff.pullback import pulled_back
from sporec.ops.creation import zeros
from sporec.ops.operands import as_dims, as_tensor, dims
from sporec.ops.registry import primitive
from sporec.ops.resizing import resize_bilinear, resize_linear, resize_nearest
from sporec.tensors.tensor import Tensor


@primitive("ResizeBilinearGrad")
def _bilinear(dy: Tensor, x: Tensor, *, align_corners: bool = False, half_pixel_centers: bool = False) -> Tensor:
    """The gradient of ResizeBilinear."""
    how = {"align_corners": align_corners, "half_pixel_centers": half_pixel_centers}
    return pulled_back(lambda x: resize_bilinear(x, dims(dy)[2:], **how), [as_tensor(x, dy.dtype)], dy)[0]


@primitive("ResizeLinear1DGrad")
def _linear(dy: Tensor, x: Tensor, *, coordinate_transformation_mode: str = "align_corners") -> Tensor:
    """The gradient of ResizeLinear1D."""
    mode = coordinate_transformation_mode
    return pulled_back(lambda x: resize_linear(x, dims(dy)[2:], coordinate_transformation_mode=mode), [x], dy)[0]


@primitive("ResizeNearestNeighborGrad")
def _nearest(dy: Tensor, size: Any, *, align_corners: bool = False) -> Tensor:
    """The gradient of ResizeNearestNeighbor, for an input whose last axes have `size`."""
    x = zeros(dims(dy)[:2] + as_dims(size), dy.dtype)
    return pulled_back(lambda x: resize_nearest(x, dims(dy)[2:], align_corners=align_corners), [x], dy)[0]
