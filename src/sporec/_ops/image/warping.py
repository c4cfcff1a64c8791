"""Reading images between their pixels: at a grid, in boxes, and under a deformable kernel."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from sporec._core.checks import check_bool, check_int, one_of
from sporec._core.primitives import arrays
from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor, apply
from sporec._core.tensors.trace import require
from sporec._ops.array.creation import iota
from sporec._ops.array.indexing import checked_positions
from sporec._ops.array.positions import laid_out
from sporec._ops.array.shaping import copy, reshape, transpose
from sporec._ops.array.sorting import taken
from sporec._ops.math.arithmetic import abs_, maximum, minimum, where
from sporec._ops.math.elementary import floor, rint
from sporec._ops.math.reductions import reduce
from sporec._ops.nn.convolution import convolve
from sporec._ops.nn.correlation import channels_first, channels_last
from sporec._ops.nn.pooling import Window
from sporec._ops.operands import as_dims, as_shape, as_tensor, dims, positive_ints, require_shape, widened
from sporec._ops.random.streams import unit_normal, unit_uniform
from sporec._ops.registry import operator, operator_class
from sporec._ops.spellings import as_class
from sporec.errors import DTypeError, ShapeError
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import DType, float32, float64, int64
from sporec.typeinfer.shapes import Shape
from sporec.typeinfer.sizes import Dim


def image_sizes(x: Tensor, name: str, rank: int = 4) -> Shape:
    if x.ndim != rank:
        raise ShapeError(f"{name} must have {rank} dimensions, got {x._type}")
    return dims(x)


def counting(size: Dim, dtype: DType, later_axes: int = 0) -> Tensor:
    """0 to `size`, shaped to broadcast in front of so many axes."""
    return reshape(as_tensor(iota(size), dtype), (size,) + (1,) * later_axes)


def sampled(
    images: Tensor,
    which: Tensor,
    at: Sequence[Tensor],
    linear: bool = True,
    zeros: bool = False,
    stepwise: bool = False,
) -> Tensor:
    """The channels, which come last, of the images `which` at a coordinate for each axis. All of those broadcast.

    Unless `linear`, the coordinates are whole. Beyond the edges lie `zeros`, or else the edges go on.
    With `stepwise`, it goes from one neighbour towards the other along each axis, which keeps equal pixels exact.
    """
    if zeros:
        images = apply(arrays.pad, images, margins=((0, 0), *[(1, 1)] * len(at), (0, 0)), fill=0, dense=True)
    *space, channels = dims(images)
    for size in space[1:]:
        require().at_least(size, 1, "there is no pixel to read in {}", images._type)
    pixels = reshape(images if zeros else laid_out(images), (sizes.product(space), channels))
    # Each axis adds one in front, for the two neighbours along it. All corners are one gather, and one scatter back.
    rank, row, shares = max(x.ndim for x in (which, *at)), which, as_tensor(1, images.dtype)
    fractions = []
    for axis, coordinate in enumerate(at):
        size = images.shape[axis + 1]
        place = minimum(maximum(coordinate, -2), size + 1)  # so that the cast is exact
        low = floor(place)
        step = counting(2, int64, rank + axis) if linear else 0
        row = row * size + minimum(maximum(as_tensor(low, int64) + (step + zeros), 0), size - 1)
        if linear:
            fractions.append(place - low)
            shares = shares * where(step == 0, 1 - (place - low), place - low)
    corners = taken(pixels, laid_out(row))
    if linear and not stepwise:
        return reduce("plain_sum", corners * laid_out(shares)[..., None], tuple(range(len(at))), False)
    for fraction in reversed(fractions):
        corners = corners[0] + (corners[1] - corners[0]) * fraction[..., None]
    return corners


def _pixel_coordinate(place: Tensor, size: int, reflects: bool, align_corners: bool) -> Tensor:
    if reflects:
        place = 1 - abs_(place + 1 - 4 * floor((place + 1) / 4) - 2)
    return (place + 1) / 2 * (size - 1) if align_corners else ((place + 1) * size - 1) / 2


@operator(as_method=False)
def grid_sample(
    input: Tensor, grid: Tensor, mode: str = "bilinear", padding_mode: str = "zeros", align_corners: bool | None = None
) -> Tensor:
    """The input at the places in `grid`, which run from -1 to 1 and name the last axis first."""
    linear = one_of("mode", mode, "bilinear", "nearest") == "bilinear"
    reflects = one_of("padding_mode", padding_mode, "zeros", "border", "reflection") == "reflection"
    corners = align_corners is not None and check_bool("align_corners", align_corners)
    rank = input.ndim - 2
    if rank not in (2, 3) or grid.ndim != input.ndim:
        raise ShapeError(f"an input and its grid need 4 or 5 dimensions each, got {input._type} and {grid._type}")
    if not (input.dtype.is_float and grid.dtype.is_float):
        raise DTypeError(f"an input and its grid must hold floats, got {input._type} and {grid._type}")
    x = widened(input)[0]
    batch = dims(input)[0]
    grid = as_tensor(require_shape(grid, (batch, *dims(grid)[1:-1], rank), "the grid"), x.dtype)
    at = [_pixel_coordinate(grid[..., -1 - axis], x.shape[2 + axis], reflects, corners) for axis in range(rank)]
    at = at if linear else [rint(place) for place in at]
    y = sampled(channels_last(x), counting(batch, int64, rank), at, linear, padding_mode == "zeros")
    return copy(as_tensor(channels_first(laid_out(y)), input.dtype))


@operator_class("GridSampler2D", "GridSampler3D")
def _grid_sampler(
    input_x: Tensor,
    grid: Tensor,
    *,
    interpolation_mode: str = "bilinear",
    padding_mode: str = "zeros",
    align_corners: bool = False,
) -> Tensor:
    """The input at the places in `grid`, which run from -1 to 1 and name the last axis first."""
    return grid_sample(input_x, grid, interpolation_mode, padding_mode, align_corners)


@as_class("AffineGrid", "align_corners")
@operator(as_method=False)
def affine_grid(theta: Tensor, size: Any, align_corners: bool = False) -> Tensor:
    """The grid with which `grid_sample` applies affine maps, for a result of the shape `size`."""
    shape = as_shape(size)
    if (rank := len(shape) - 2) not in (2, 3):
        raise ShapeError(f"size must have 4 or 5 entries, got {list(shape)}")
    if not theta.dtype.is_float:
        raise DTypeError(f"theta must hold floats, got {theta._type}")
    maps = widened(require_shape(theta, (shape[0], rank, rank + 1), "theta"))[0]
    maps = reshape(maps, (shape[0], *(1,) * rank, rank, rank + 1))
    grid = maps[..., rank]
    for axis, length in enumerate(reversed(shape[2:])):
        span = from_dim(sizes.maximum(length - check_bool("align_corners", align_corners), 1))
        grid = grid + maps[..., axis] * ((2 * counting(length, maps.dtype, axis + 1) + 1 - from_dim(length)) / span)
    return as_tensor(grid, theta.dtype)


def _crop_places(start: Tensor, end: Tensor, size: Any, count: Dim, method: str) -> Tensor:
    """[boxes, count] coordinates along one axis."""
    steps = counting(count, start.dtype)
    start = start[:, None]
    end = end[:, None]
    if method == "bilinear_v2":  # the box is cut out in whole pixels, and then resized
        first, last = (as_tensor(as_tensor(edge * size, int64), start.dtype) for edge in (start, end))
        length = maximum(last - first + 1, 1)
        return first + minimum(maximum((steps + 0.5) * length / from_dim(count) - 0.5, 0), length - 1)
    stride = (end - start) * (size - 1) / from_dim(sizes.maximum(count - 1, 1))
    return where(as_tensor(from_dim(count)) > 1, start * (size - 1) + steps * stride, (start + end) / 2 * (size - 1))


@as_class("CropAndResize", "method", "extrapolation_value")
@operator(as_method=False)
def crop_and_resize(
    image: Tensor,
    boxes: Tensor,
    box_indices: Tensor,
    crop_size: Any,
    method: str = "bilinear",
    extrapolation_value: float = 0.0,
) -> Tensor:
    """Boxes of channels-last images at one size. A box is (y1, x1, y2, x2), in fractions of the image."""
    one_of("method", method, "bilinear", "nearest", "bilinear_v2")
    batch = image_sizes(image, "image")[0]
    count = image_sizes(boxes, "boxes", 2)[0]
    lengths = as_dims(crop_size)
    if len(lengths) != 2:
        raise ShapeError(f"crop_size must be a height and a width, got {list(lengths)}")
    for length in lengths:
        require().at_least(length, 1, "crop_size must be positive, got {}", lengths)
    if not (boxes.dtype.is_float and box_indices.dtype.is_integer):
        raise DTypeError(f"boxes must be floats and their indices integers, got {boxes._type} and {box_indices._type}")
    boxes = widened(require_shape(boxes, (count, 4), "boxes"))[0]
    height, width = image.shape[1:3]
    which = checked_positions(require_shape(box_indices, (count,), "box_indices"), batch, 0)[:, None, None]
    y = _crop_places(boxes[:, 0], boxes[:, 2], height, lengths[0], method)[:, :, None]
    x = _crop_places(boxes[:, 1], boxes[:, 3], width, lengths[1], method)[:, None, :]
    at = [floor(y + 0.5), floor(x + 0.5)] if method == "nearest" else [y, x]
    crops = sampled(as_tensor(image, boxes.dtype), which, at, method != "nearest", stepwise=True)
    if method == "bilinear_v2":  # continues the edges, so that nothing lies outside
        return crops
    inside = (y >= 0) & (y <= height - 1) & (x >= 0) & (x <= width - 1)
    return where(inside[..., None], crops, extrapolation_value)


@operator_class("ExtractGlimpse")
def _extract_glimpse(
    x: Tensor,
    size: Any,
    offsets: Tensor,
    *,
    centered: bool = True,
    normalized: bool = True,
    uniform_noise: bool = True,
    noise: str = "uniform",
) -> Tensor:
    """From each channels-last image, the window of `size` about its offset. Beyond the edges lies noise."""
    if one_of("noise", noise, "uniform", "gaussian", "zero") != "uniform" and uniform_noise:
        raise ValueError(f"uniform_noise cannot be set with the noise {noise!r}")
    batch = image_sizes(x, "x")[0]
    lengths = as_shape(size)
    offsets = as_tensor(require_shape(offsets, (batch, 2), "offsets"), float64)
    at = []
    inside = as_tensor(True)
    if len(lengths) != 2:
        raise ShapeError(f"size must be a height and a width, got {list(lengths)}")
    for axis, (length, extent) in enumerate(zip(lengths, x.shape[1:3], strict=True)):
        middle = offsets[:, axis, None, None] * (extent if normalized else 1)
        corner = ((middle + extent) / 2 if centered else middle) - from_dim(length) / 2
        at.append(as_tensor(corner, int64) + counting(length, int64, 1 - axis))
        inside = inside & (at[-1] >= 0) & (at[-1] < extent)
    y = sampled(x, counting(batch, int64, 2), at, linear=False)
    draw = {"uniform": unit_uniform, "gaussian": unit_normal}.get(noise)
    return where(inside[..., None], y, as_tensor(draw(dims(y), float32) if draw else 0, x.dtype))


@operator_class("DeformableOffsets")
def deformable_offsets(
    x: Tensor,
    offsets: Tensor,
    *,
    strides: Any,
    pads: Any,
    ksize: Any,
    dilations: Any = (1, 1, 1, 1),
    data_format: str = "NCHW",
    deformable_groups: int = 1,
    modulated: bool = True,
) -> Tensor:
    """The windows of a deformable kernel, side by side. The channels of `offsets` are all x, all y, all weights."""
    if not check_bool("modulated", modulated):
        raise ValueError("only modulated deformable kernels are supported")
    is_last = one_of("data_format", data_format, "NCHW", "NHWC") == "NHWC"
    dtype = x.dtype
    image_sizes(x, "x"), image_sizes(offsets, "offsets")
    x, offsets = (widened(channels_first(part) if is_last else part)[0] for part in (x, offsets))
    steps, gaps = (
        positive_ints(value, 4, "strides and dilations")[2 - is_last :][:2] for value in (strides, dilations)
    )
    top, bottom, left, right = positive_ints(pads, 4, "pads", least=0)
    window = Window.of(2, ksize, steps, "valid", 0, gaps)
    groups = check_int("deformable_groups", deformable_groups)
    batch, channels, *space = dims(x)
    tall, wide = window.size
    require().zero(channels % groups, f"the channels of {{}} do not divide into {groups} groups", x._type)
    rows, columns = dims(offsets)[2:]
    for given, most in zip((rows, columns), window.places(dims(x), [(top, bottom), (left, right)]), strict=True):
        require().at_least(most, given, "the offsets {} name more windows than {} has", offsets._type, x._type)
    offsets = require_shape(offsets, (batch, 3 * groups * tall * wide, rows, columns), "offsets")
    moves = transpose(reshape(offsets, (batch, 3, groups, tall, wide, rows, columns)), (1, 0, 2, 5, 3, 6, 4))
    down = counting(rows, int64, 3) * steps[0] + counting(tall, int64, 2) * gaps[0] - top
    across = counting(columns, int64, 1) * steps[1] + iota(wide) * gaps[1] - left
    images = channels_last(reshape(x, (batch * groups, channels // groups, *space)))
    which = counting(batch, int64, 5) * groups + counting(groups, int64, 4)
    y = sampled(images, which, [moves[1] + down, moves[0] + across], zeros=True) * moves[2][..., None]
    y = reshape(transpose(y, (0, 1, 6, 2, 3, 4, 5)), (batch, channels, rows * tall, columns * wide))
    return copy(as_tensor(channels_last(y) if is_last else y, dtype))


@operator(as_method=False)
def deformable_conv2d(
    x: Tensor,
    weight: Tensor,
    offsets: Tensor,
    kernel_size: Any,
    strides: Any,
    padding: Any,
    bias: Tensor | None = None,
    dilations: Any = (1, 1, 1, 1),
    groups: int = 1,
    deformable_groups: int = 1,
    modulated: bool = True,
) -> Tensor:
    """A convolution whose taps are moved and weighed by `offsets`, anew at each place."""
    size = positive_ints(kernel_size, 2, "kernel_size")
    how = {"dilations": dilations, "deformable_groups": deformable_groups, "modulated": modulated}
    windows = deformable_offsets(x, offsets, strides=strides, pads=padding, ksize=size, **how)
    weight = require_shape(weight, dims(weight)[:2] + size, "weight")
    return convolve(2, windows, weight, bias, size, "valid", 0, 1, groups)
