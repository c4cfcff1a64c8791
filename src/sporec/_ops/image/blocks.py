"""Exchanging blocks of an image's positions for channels, or for entries of the batch."""

from __future__ import annotations

import math
from typing import Any

from sporec._core.checks import check_int, one_of
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import require
from sporec._ops.array.indexing import gather
from sporec._ops.array.padding import margin_pairs, with_margins
from sporec._ops.array.shaping import copy, reshape, transpose
from sporec._ops.operands import dims, positive_ints
from sporec._ops.registry import operator, operator_class
from sporec._ops.spellings import as_class, checking
from sporec.errors import ShapeError
from sporec.typeinfer import sizes
from sporec.typeinfer.sizes import Dim


def _divided(size: Dim, block: int, x: Tensor) -> Dim:
    require().zero(size % block, f"the size {{}} in {{}} is no multiple of {block}", size, x._type)
    return size // block


def _regrouped(x: Tensor, split: list[Dim], order: list[int], joined: list[Dim]) -> Tensor:
    """The last axes split, put in another order, and joined again. `split` has a size for each of `order`."""
    lead = dims(x)[: x.ndim - len(joined)]
    moved = transpose(reshape(x, (*lead, *split)), [*range(len(lead)), *(len(lead) + axis for axis in order)])
    return reshape(copy(moved), (*lead, *joined))


def _image_sizes(x: Tensor, rank: int | None = None) -> tuple[Dim, ...]:
    if x.ndim < 3 or rank not in (None, x.ndim):
        raise ShapeError(f"expected {rank or '3 or more'} dimensions that end in (C, H, W), got {x._type}")
    return dims(x)[-3:]


@operator(as_method=False)
def pixel_shuffle(input: Tensor, upscale_factor: int) -> Tensor:
    """(..., C * r * r, H, W) as (..., C, H * r, W * r)."""
    channels, h, w = _image_sizes(input)
    r = check_int("upscale_factor", upscale_factor)
    c = _divided(channels, r * r, input)
    return _regrouped(input, [c, r, r, h, w], [0, 3, 1, 4, 2], [c, h * r, w * r])


@operator(as_method=False)
def pixel_unshuffle(input: Tensor, downscale_factor: int) -> Tensor:
    """(..., C, H * r, W * r) as (..., C * r * r, H, W)."""
    c, *sides = _image_sizes(input)
    r = check_int("downscale_factor", downscale_factor)
    h, w = (_divided(side, r, input) for side in sides)
    return _regrouped(input, [c, h, r, w, r], [0, 2, 4, 1, 3], [c * r * r, h, w])


@checking("DepthToSpace", lambda block_size: check_int("block_size", block_size, 2))
@operator_class("DepthToSpace")
def _depth_to_space(x: Tensor, *, block_size: int) -> Tensor:
    """(N, r * r * C, H, W) as (N, C, H * r, W * r)."""
    channels, h, w = _image_sizes(x, 4)
    r = block_size
    c = _divided(channels, r * r, x)
    return _regrouped(x, [r, r, c, h, w], [2, 3, 0, 4, 1], [c, h * r, w * r])


@checking("SpaceToDepth", lambda block_size: check_int("block_size", block_size, 2))
@operator_class("SpaceToDepth")
def _space_to_depth(x: Tensor, *, block_size: int) -> Tensor:
    """(N, C, H * r, W * r) as (N, r * r * C, H, W)."""
    c, *sides = _image_sizes(x, 4)
    r = block_size
    h, w = (_divided(side, r, x) for side in sides)
    return _regrouped(x, [c, h, r, w, r], [2, 4, 0, 1, 3], [r * r * c, h, w])


@as_class("ChannelShuffle", "group")
def _channel_shuffle(x: Tensor, group: int) -> Tensor:
    """The channels of `group` groups, interleaved."""
    if x.ndim < 3:
        raise ShapeError(f"shuffling channels needs three dimensions or more, got {x._type}")
    _, channels, *rest = dims(x)
    count = check_int("the number of groups", group)
    split = [count, _divided(channels, count, x), *rest]
    return _regrouped(x, split, [1, 0, *range(2, x.ndim)], [channels, *rest])


@operator(as_method=False)
def channel_shuffle(x: Tensor, groups: int) -> Tensor:
    """The channels of several groups, interleaved."""
    return _channel_shuffle(x, groups)


def _blocks(x: Tensor, block: Any, margins: Any) -> tuple[int, ...]:
    block = tuple(map(int, block)) if isinstance(block, Tensor) else block
    blocks = positive_ints(block, len(block if isinstance(block, tuple | list) else margins), "the block's shape")
    if len(blocks) >= x.ndim:
        raise ShapeError(f"{x._type} has no batch axis before the {len(blocks)} axes of a block")
    return blocks


@operator(as_method=False)
def space_to_batch_nd(input_x: Tensor, block_size: Any, paddings: Any) -> Tensor:
    """The last axes, padded and cut into blocks. Each place within a block becomes a part of the batch."""
    blocks = _blocks(input_x, block_size, paddings)
    x = with_margins(input_x, margin_pairs(paddings, len(blocks)))
    lead = x.ndim - len(blocks)
    counts = [_divided(size, block, x) for size, block in zip(dims(x)[lead:], blocks, strict=True)]
    split = [*dims(x)[:lead], *(n for pair in zip(counts, blocks, strict=True) for n in pair)]
    order = [*range(lead + 1, len(split), 2), *range(lead), *range(lead, len(split), 2)]
    return _regrouped(x, split, order, [sizes.product(blocks) * dims(x)[0], *dims(x)[1:lead], *counts])


@as_class("BatchToSpaceND", "block_shape", "crops")
@operator("BatchToSpaceNDV2", as_method=False)
def batch_to_space_nd(input_x: Tensor, block_shape: Any, crops: Any) -> Tensor:
    """The inverse of `space_to_batch_nd`."""
    blocks = _blocks(input_x, block_shape, crops)
    count = len(blocks)
    lead = input_x.ndim - len(blocks)
    shape = [_divided(dims(input_x)[0], math.prod(blocks), input_x), *dims(input_x)[1:]]
    order = [*range(count, count + lead), *(axis for at in range(count) for axis in (count + lead + at, at))]
    joined = [*shape[:lead], *(size * block for size, block in zip(shape[lead:], blocks, strict=True))]
    cuts = [(-before, -after) for before, after in margin_pairs(crops, count)]
    return with_margins(_regrouped(input_x, [*blocks, *shape], order, joined), cuts)


@operator_class("SpaceToBatchND")
def _space_to_batch_nd(input_x: Tensor, *, block_shape: Any, paddings: Any) -> Tensor:
    """The last axes, padded and cut into blocks. Each place within a block becomes a part of the batch."""
    return space_to_batch_nd(input_x, block_shape, paddings)


@operator_class("SpaceToBatch")
def _space_to_batch(input_x: Tensor, *, block_size: int, paddings: Any) -> Tensor:
    """`space_to_batch_nd` for square blocks."""
    return space_to_batch_nd(input_x, [block_size] * 2, paddings)


@operator_class("BatchToSpace")
def _batch_to_space(input_x: Tensor, *, block_size: int, crops: Any) -> Tensor:
    """`batch_to_space_nd` for square blocks."""
    return batch_to_space_nd(input_x, [block_size] * 2, crops)


def _places_in(letters: str, other: str) -> list[int]:
    for layout in (letters, other):
        one_of("a format", layout, "NHWC", "NCHW")
    return [other.index(letter) for letter in letters]


@checking("DataFormatDimMap", lambda src_format, dst_format: _places_in(src_format, dst_format))
@operator_class("DataFormatDimMap")
def _dim_map(input_x: Tensor, *, src_format: str = "NHWC", dst_format: str = "NCHW") -> Tensor:
    """For each axis of `dst_format`, its number in `src_format`, which is the opposite of TensorFlow's direction."""
    return gather(Tensor(_places_in(dst_format, src_format), input_x.dtype), input_x, 0)


@checking("DataFormatVecPermute", lambda src_format, dst_format: _places_in(src_format, dst_format))
@operator_class("DataFormatVecPermute")
def _vec_permute(input_x: Tensor, *, src_format: str = "NHWC", dst_format: str = "NCHW") -> Tensor:
    """Four entries, one for each axis of one format, in the order of the other."""
    require().equal(dims(input_x)[0] if input_x.ndim else 0, 4, "expected four entries, got {}", input_x._type)
    return gather(input_x, Tensor(_places_in(dst_format, src_format)), 0)
