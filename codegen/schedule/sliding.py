"""Convolutions whose groups have no more outputs than a vector has lanes, such as depthwise ones.

A matrix for each group would leave most of a register tile empty. So vectors run along all the channels, across the
groups, and a tile is some neighbouring places of one line of the image. The margins are never stored.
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
BAND_PIXELS = 1024
MOST_GRADIENT_TAPS = 32  # along a line; each has a sum of its own
PLANAR_LANES, LONGEST_PLANAR_LINE = 8, 4096


class Axis(NamedTuple):
    """How the window moves along one axis of the image."""

    length: Dim
    places: Dim
    taps: int
    stride: int
    dilation: int
    before: Dim  # the margin

    @property
    def span(self) -> int:
        return (self.taps - 1) * self.dilation + 1

    def reach(self, places: int) -> int:
        """How many pixels so many neighbouring windows cover."""
        return (places - 1) * self.stride + self.span

    @property
    def stored_length(self) -> int:
        """With as much of the margins as is read."""
        return max(self.reach(likely(self.places)), likely(self.before + self.length))


class Sliding(NamedTuple):
    """With the channels last, the product's axes are the lines of the result, a line's places, and the channels.

    A planar image, and its result, have the channels first. Then they are the samples, the channels, and the places.
    """

    axes: tuple[Axis, ...]
    channels: int  # of the image
    inputs: int  # of a group
    outputs: int
    is_planar: bool = False
    band: int = 0  # for a weight's gradient: the lines of the cotangent that are summed at a time
    is_cotangent_planar: bool = False

    @property
    def plane(self) -> tuple[Axis, Axis]:
        """The last two axes. A sequence is one line."""
        *_, down, along = Axis(1, 1, 1, 1, 1, 0), *self.axes
        return down, along


def form_of(node: Node) -> Sliding:
    (_, channels, *lengths), (outputs, inputs, *window) = (value.type.shape for value in node.inputs)
    befores = [before for before, _ in node.attrs["margins"]]
    places, strides, dilation = node.outputs[0].type.shape[2:], node.attrs["strides"], node.attrs["dilation"]
    axes = tuple(map(Axis, lengths, places, map(likely, window), strides, dilation, befores))
    return Sliding(axes, likely(channels), likely(inputs), likely(outputs // node.attrs["groups"]))


def suits(node: Node, lanes: int) -> bool:
    """Whether a convolution is of that kind."""
    image, weight, result = (value.type for value in (*node.inputs, *node.outputs))
    known = image.shape[1], image.shape[-1], node.attrs["groups"], *node.attrs["margins"][-1], *weight.shape
    if not (image.dtype is weight.dtype is result.dtype in (float32, float64) and sizes.is_static(known)):
        return False
    if node.attrs["groups"] == 1 or 0 in (image.size, weight.size, result.size):
        return False
    form, (columns, *terms) = form_of(node), weight.shape
    unrolled = form.axes[-1].taps * (1 if form.outputs == lanes else form.inputs)
    fills_vectors = lanes % form.outputs == 0 and likely(columns) >= lanes
    return fills_vectors and unrolled <= MOST_UNROLLED and is_short_sum(sizes.product(terms))


def gradient_form_of(node: Node) -> Sliding:
    (_, channels, *lengths), (_, outputs, *places) = (value.type.shape for value in node.inputs)
    befores, groups = [before for before, _ in node.attrs["margins"]], node.attrs["groups"]
    axes = tuple(map(Axis, lengths, places, *(node.attrs[name] for name in ("window", "strides", "dilation")), befores))
    form = Sliding(axes, likely(channels), likely(channels // groups), likely(outputs // groups))
    down, along = form.plane
    most = min(BAND_PIXELS // (along.stored_length * down.stride), likely(down.places))
    return form._replace(band=max((count for count in range(1, most + 1) if down.places % count == 0), default=1))


def suits_gradient(node: Node, lanes: int) -> bool:
    """Whether the gradient of a weight is of that kind."""
    image, cotangent, result = (value.type for value in (*node.inputs, *node.outputs))
    known = image.shape[1:], cotangent.shape[1:], node.attrs["groups"], node.attrs["margins"]
    if not (image.dtype is cotangent.dtype is result.dtype in (float32, float64) and sizes.is_static(known)):
        return False
    if node.attrs["groups"] == 1 or len(image.shape) > 4 or 0 in (image.size, cotangent.size, result.size):
        return False
    form, lanes = gradient_form_of(node), min(lanes, PLANAR_LANES)
    fits = form.axes[-1].taps <= MOST_GRADIENT_TAPS and form.axes[-1].stored_length <= LONGEST_PLANAR_LINE
    return fits and form.inputs == form.outputs and lanes % form.outputs == 0 and form.channels >= lanes


def suits_planes(form: Sliding, lanes: int) -> bool:
    """Whether a task can take `lanes` planes of an image whose channels are first, and put them side by side."""
    if len(form.axes) > 2 or not sizes.is_static(*form.axes) or likely(form.axes[-1].length) > LONGEST_PLANAR_LINE:
        return False
    areas = [likely(sizes.product(each)) for each in zip(*(axis[:2] for axis in form.axes), strict=True)]
    has_whole_groups = lanes % form.outputs == 0 and form.outputs % form.inputs == 0
    return (
        has_whole_groups
        and min(*areas, form.channels) >= lanes
        and (form.inputs == form.outputs or form.channels % lanes == 0)
    )


def places_at_once(form: Sliding) -> int:
    """The last tile of a line overlaps the one before it.

    One size for most widths saves compiling. But a group's long sums wait for each other unless there are eight.
    """
    width, choices = likely(form.axes[-1].places), PLACES if form.inputs == 1 else PLACES[::-1]
    return min((places for places in choices if places <= width), key=lambda places: -width % places, default=width)
