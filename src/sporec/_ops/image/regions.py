"""Pooling the regions of interest that a detector proposes."""

from __future__ import annotations

from typing import Any

from sporec._core.checks import check_int, check_number, one_of
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import require
from sporec._ops.array.creation import full_like, iota
from sporec._ops.array.indexing import checked_positions
from sporec._ops.array.shaping import copy, padded, reshape, transpose
from sporec._ops.image.warping import counting, image_sizes, sampled
from sporec._ops.math.arithmetic import maximum, minimum, stop_gradient, where
from sporec._ops.math.elementary import ceil, floor
from sporec._ops.math.reductions import amax, sum_
from sporec._ops.nn.correlation import channels_first, channels_last
from sporec._ops.operands import as_dim, as_tensor, dims, require_shape, widened
from sporec._ops.registry import operator_class
from sporec._ops.spellings import checking
from sporec.errors import DTypeError
from sporec.typeinfer.dtypes import int64
from sporec.typeinfer.sizes import Dim

Taps = tuple[Tensor, Tensor]  # along one axis, coordinates as [region, bin, tap], and each one's share of its bin


def _pooled(images: Tensor, which: Tensor, rows: Taps, columns: Taps, linear: bool) -> Tensor:
    down, tall = (part[:, :, None, :, None] for part in rows)
    across, wide = (part[:, None, :, None, :] for part in columns)
    values = sampled(images, which[..., None, None], (down, across), linear)
    shares = (tall * wide)[..., None]
    return copy(channels_first(sum_(where(shares > 0, values, 0) * shares, (3, 4))))


def _owners(features: Tensor, rois: Tensor) -> Tensor:
    """The image of each region, which is the first of its five numbers."""
    if not (features.dtype.is_float and rois.dtype.is_float):
        raise DTypeError(f"features and rois must hold floats, got {features._type} and {rois._type}")
    return checked_positions(as_tensor(rois[:, 0], int64), image_sizes(features, "features")[0], 0)


def _most(counts: Tensor) -> Dim:
    """The largest count, and at least 1, as a size."""
    return as_dim(amax(padded(reshape(maximum(as_tensor(counts, int64), 1), (-1,)), [(0, 1)], 1)), signed=False)


def _samples(start: Tensor, end: Tensor, bins: int, count: int, size: Any) -> Taps:
    width = ((end - start) / bins)[:, None, None]
    counts = full_like(width, count) if count > 0 else maximum(floor(stop_gradient(width)), 1)
    numbers = counting(count if count > 0 else _most(counts), width.dtype)
    at = start[:, None, None] + counting(bins, width.dtype, 1) * width + (numbers + 0.5) * width / counts
    return at, where((numbers < counts) & (at >= -1) & (at <= size), 1 / counts, 0)


@operator_class("ROIAlign")
def roi_align(
    features: Tensor,
    rois: Tensor,
    *,
    pooled_height: int,
    pooled_width: int,
    spatial_scale: float,
    sample_num: int = 2,
    roi_end_mode: int = 1,
) -> Tensor:
    """For each (image, x1, y1, x2, y2), bins that average `sample_num` samples a side; with 0, one a pixel."""
    rois = require_shape(rois, (image_sizes(rois, "rois", 2)[0], 5), "rois")
    which = _owners(features, rois)
    x, dtype = widened(features)
    corners = as_tensor(rois, x.dtype)
    starts = corners[:, 1:3] * spatial_scale
    ends = (corners[:, 3:] + one_of("roi_end_mode", roi_end_mode, 0, 1)) * spatial_scale
    ends = ends if roi_end_mode else maximum(ends, starts + 1)
    rows = _samples(starts[:, 1], ends[:, 1], check_int("pooled_height", pooled_height), sample_num, x.shape[2])
    columns = _samples(starts[:, 0], ends[:, 0], check_int("pooled_width", pooled_width), sample_num, x.shape[3])
    return as_tensor(_pooled(channels_last(x), which[:, None, None], rows, columns, linear=True), dtype)


def _cells(first: Tensor, last: Tensor, scale: float, bins: int, size: Any) -> Taps:
    start, end = (floor(edge * scale + 0.5)[:, None, None] for edge in (first, last))
    width = maximum(end - start, 0.1) / bins
    numbers = counting(bins, start.dtype, 1)
    low = floor(numbers * width + start)
    high = ceil((numbers + 1) * width + start)
    low, high = (minimum(maximum(edge, 0), size) for edge in (low, high))
    at = low + iota(_most(high - low))
    return at, where(at < high, 1 / maximum(high - low, 1), 0)


def check_position_sensitive(spatial_scale: float, group_size: int, output_dim: int) -> None:
    check_int("group_size", group_size), check_int("output_dim", output_dim)
    if not check_number("spatial_scale", spatial_scale):
        raise ValueError("spatial_scale must be above 0")


@checking("PSROIPooling", check_position_sensitive)
@operator_class("PSROIPooling")
def ps_roi_pooling(features: Tensor, rois: Tensor, *, spatial_scale: float, group_size: int, output_dim: int) -> Tensor:
    """Average pooling in which each bin has channels of its own. `rois` is [batch, (image, x1, y1, x2, y2), region]."""
    lists, _, length = image_sizes(rois, "rois", 3)
    rois = reshape(transpose(require_shape(rois, (lists, 5, length), "rois"), (0, 2, 1)), (lists * length, 5))
    which = _owners(features, rois)
    x, dtype = widened(features)
    bins = group_size**2
    batch, channels, *space = dims(x)
    corners = as_tensor(stop_gradient(rois), x.dtype)
    require().equal(channels, output_dim * bins, f"the features {{}} must have {output_dim * bins} channels", x._type)
    rows = _cells(corners[:, 2], corners[:, 4], spatial_scale, group_size, x.shape[2])
    columns = _cells(corners[:, 1], corners[:, 3], spatial_scale, group_size, x.shape[3])
    images = transpose(reshape(x, (batch, output_dim, bins, *space)), (0, 2, 3, 4, 1))
    own = which[:, None, None] * bins + reshape(iota(bins), (group_size, group_size))
    return as_tensor(_pooled(reshape(images, (batch * bins, *space, output_dim)), own, rows, columns, False), dtype)
