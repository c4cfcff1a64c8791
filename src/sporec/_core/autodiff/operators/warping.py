"""The gradients of the operators that read images at grids, in boxes and in regions."""

from __future__ import annotations

from functools import partial
from typing import Any

from sporec._core.autodiff.pullback import pulled_back
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import require
from sporec._ops.array.creation import zeros
from sporec._ops.image.regions import check_position_sensitive, ps_roi_pooling, roi_align
from sporec._ops.image.warping import affine_grid, crop_and_resize, deformable_offsets, grid_sample, image_sizes
from sporec._ops.operands import as_shape, dims, positive_ints, require_shape
from sporec._ops.registry import Primitive, operator_class, set_initializer
from sporec._ops.spellings import checking
from sporec.typeinfer.dtypes import as_dtype


@operator_class("GridSampler2DGrad", "GridSampler3DGrad")
def _grid_sampler(
    grad: Tensor,
    input_x: Tensor,
    grid: Tensor,
    *,
    interpolation_mode: str = "bilinear",
    padding_mode: str = "zeros",
    align_corners: bool = False,
) -> tuple[Tensor, ...]:
    """The gradients of GridSampler2D and GridSampler3D, for the input and the grid."""
    forward = partial(grid_sample, mode=interpolation_mode, padding_mode=padding_mode, align_corners=align_corners)
    return tuple(pulled_back(forward, [input_x, grid], grad))


@operator_class("AffineGridGrad")
def _affine_grid(y_grad: Tensor, x_size: Any, *, align_corners: bool = False) -> Tensor:
    """The gradient of AffineGrid."""
    theta = zeros((dims(y_grad)[0], y_grad.ndim - 2, y_grad.ndim - 1), y_grad.dtype)
    return pulled_back(lambda theta: affine_grid(theta, x_size, align_corners), [theta], y_grad)[0]


@operator_class("CropAndResizeGradBoxes")
def _crop_boxes(grads: Tensor, images: Tensor, boxes: Tensor, box_index: Tensor, *, method: str = "bilinear") -> Tensor:
    """The gradient of CropAndResize for the boxes."""
    size = image_sizes(grads, "grads")[1:3]
    return pulled_back(lambda boxes: crop_and_resize(images, boxes, box_index, size, method), [boxes], grads)[0]


@operator_class("CropAndResizeGradImage")
def _crop_image(
    grads: Tensor, boxes: Tensor, box_index: Tensor, image_size: Any, *, T: Any, method: str = "bilinear"
) -> Tensor:
    """The gradient of CropAndResize for images of the dtype `T`."""
    images, size = zeros(as_shape(image_size), as_dtype(T)), image_sizes(grads, "grads")[1:3]
    return pulled_back(lambda images: crop_and_resize(images, boxes, box_index, size, method), [images], grads)[0]


@operator_class("DeformableOffsetsGrad")
def _deformable_offsets(
    dout: Tensor,
    x: Tensor,
    offsets: Tensor,
    *,
    strides: Any,
    pads: Any,
    kernel_size: Any,
    dilations: Any = (1, 1, 1, 1),
    data_format: str = "NCHW",
    deformable_groups: int = 1,
    modulated: bool = True,
) -> tuple[Tensor, ...]:
    """The gradients of DeformableOffsets, for the input and the offsets."""
    window = {"strides": strides, "pads": pads, "ksize": kernel_size, "dilations": dilations}
    how: dict[str, Any] = {"data_format": data_format, "deformable_groups": deformable_groups, "modulated": modulated}
    return tuple(pulled_back(partial(deformable_offsets, **window, **how), [x, offsets], dout))


@operator_class("ROIAlignGrad")
def _roi_align(
    ydiff: Tensor,
    rois: Tensor,
    shape: Any = None,
    *,
    pooled_height: int,
    pooled_width: int,
    spatial_scale: float,
    sample_num: int = 2,
    xdiff_shape: Any = None,
) -> Tensor:
    """The gradient of ROIAlign. The features' shape is an input, or as in MindSpore 1 the first attribute."""
    if (shape is None) == (xdiff_shape is None):
        raise TypeError("ROIAlignGrad needs the shape of the features, as either an input or an attribute")
    bins = {"pooled_height": pooled_height, "pooled_width": pooled_width, "sample_num": sample_num}
    features = zeros(as_shape(xdiff_shape if shape is None else shape), ydiff.dtype)
    return pulled_back(lambda x: roi_align(x, rois, spatial_scale=spatial_scale, **bins), [features], ydiff)[0]


def _init_roi_align(self: Primitive, *args: Any, **named: Any) -> None:
    if args and isinstance(args[0], tuple | list):
        named["xdiff_shape"], args = args[0], args[1:]
    Primitive.__init__(self, *args, **named)


set_initializer("ROIAlignGrad", _init_roi_align)


def _check_ps_roi_pooling(input_size: Any, **pooling: Any) -> None:
    if isinstance(input_size, list):
        raise TypeError("input_size must be an int or a tuple of two, got a list")
    positive_ints(input_size, 2, "input_size")
    check_position_sensitive(**pooling)


@checking("PSROIPoolingGrad", _check_ps_roi_pooling)
@operator_class("PSROIPoolingGrad")
def _ps_roi_pooling(
    dy: Tensor, rois: Tensor, *, input_size: Any, spatial_scale: float, group_size: int, output_dim: int
) -> Tensor:
    """The gradient of PSROIPooling, for features of the height and width `input_size`."""
    batch, _, count = image_sizes(rois, "rois", 3)
    wanted = batch * count, output_dim, group_size, group_size
    for size, own in zip(wanted, image_sizes(dy, "dy"), strict=True):
        require().zero(size - own, "dy must have the shape {}, got {}", wanted, dy._type, kind=RuntimeError)
    dy = require_shape(dy, wanted, "dy")
    features = zeros((batch, output_dim * group_size**2, *positive_ints(input_size, 2, "input_size")), dy.dtype)
    forward = partial(ps_roi_pooling, spatial_scale=spatial_scale, group_size=group_size, output_dim=output_dim)
    return pulled_back(lambda x: forward(x, rois), [features], dy)[0]
