"""Convolutions whose groups have no more outputs than a vector has lanes, such as depthwise ones.

A matrix for each group would leave most of a register tile empty. So vectors run along all the channels, across the
groups, and a tile is some neighbouring places of one row of the image.
"""

from __future__ import annotations

from typing import NamedTuple

from sporec._core.ir.graph import Node
from sporec._core.primitives.arrays import is_short_sum
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import float32, float64
from sporec.typeinfer.sizes import Dim, likely

MOST_UNROLLED = 64  # weights, each of which meets every place of the tile
PLACES = (7, 8)  # enough sums to keep the multipliers busy, and few enough to leave registers for the weights


class Sliding(NamedTuple):
    """Along the image's last axis the window is unrolled. Along the others, `walk` has its (taps, step)."""

    taps: int
    stride: int
    dilation: int
    pitch: int  # the image's channels
    inputs: int  # of a group
    outputs: int
    walk: tuple[tuple[int, Dim], ...]
    line_stride: int  # along the last of those


def suits(node: Node, lanes: int) -> bool:
    """Whether an `implicit_gemm` is of that kind."""
    image, matrices = (value.type for value in node.inputs)
    if image.dtype not in (float32, float64) or not sizes.is_static(image.shape[-2:], matrices.shape):
        return False
    (groups, depth, outputs), channels = map(likely, matrices.shape), likely(image.shape[-1])
    if groups < 2 or depth == 0 or node.outputs[0].type.size == 0 or not is_short_sum(depth):
        return False
    unrolled = node.attrs["window"][-1] * (1 if outputs == lanes else channels // groups)
    return lanes % outputs == 0 and groups * outputs >= lanes and unrolled <= MOST_UNROLLED


def places_at_once(width: int) -> int:
    """The last tile of a row overlaps the one before it."""
    return min((places for places in PLACES if places <= width), key=lambda places: -width % places, default=width)
