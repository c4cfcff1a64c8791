"""Finding convolutions and max pooling among the primitives, so that the runtime need not copy their windows out.

These only save time. What does not match is written primitive by primitive, to the same answer.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping

from sporec.aot.onnx.arrays import sliced
from sporec.aot.onnx.builder import Ref
from sporec.ir.graph import Node, Primitive, Value
from sporec.primitives import arrays, views
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import float32

MOST_TAPS = 64


def _chain(node: Node | None, *primitives: Primitive) -> list[Node]:
    """`node`, the maker of its first input, and so on, if they are these primitives."""
    found = []
    for primitive in primitives:
        if node is None or node.primitive is not primitive:
            return []
        found.append(node)
        node = node.inputs[0].node
    return found


def _without_margins(image: Value) -> tuple[Value, list[int]]:
    """What a channels-first image is padded from, and the margins as Conv takes them."""
    rank = len(image.type.shape) - 2
    if found := _chain(image.node, views.transpose, arrays.pad, views.transpose):
        outer, pad, inner = found
        margins = [pad.attrs["margins"][axis] for axis in outer.attrs["order"]]
        order = [inner.attrs["order"][axis] for axis in outer.attrs["order"]]
        is_plain = pad.attrs["fill"] == 0 and margins[:2] == [(0, 0)] * 2 and sizes.is_static(*margins)
        if is_plain and order == sorted(order):
            return inner.inputs[0], [margin[side] for side in (0, 1) for margin in margins[2:]]
    return image, [0] * 2 * rank


def convolution(node: Node, refs: Mapping[Value, Ref]) -> Ref | None:
    """A Conv for the last node of the product that ops/convolution.py builds."""
    turn, shape = views.transpose, views.reshape
    found = _chain(node, turn, shape, turn, arrays.matmul, shape, turn, shape, turn, views.windows)
    if not found or node.outputs[0].type.dtype is not float32:
        return None
    _, spread, _, product, _, _, split, _, windows = found
    window, right = windows.attrs["window"], product.inputs[1]
    rank, taps = len(window), math.prod(window)
    if len(windows.inputs[0].type.shape) != rank + 2 or len(right.type.shape) != 3:
        return None
    (batch, channels, *places), (groups, depth, outputs) = windows.outputs[0].type.shape[: rank + 2], right.type.shape
    if not sizes.is_static(channels, groups, depth, outputs) or not depth or not outputs:
        return None
    rows, inputs = sizes.product([batch, *places]), depth // taps
    orders = [(0, rank + 1, *range(1, rank + 1)), (1, 0, 2), (2, 0, 1, 3), (0, *range(2, 2 * rank + 2), 1)]
    shapes = [(batch, *places, groups * outputs), (groups, rows, depth), (rows, taps, groups, inputs)]
    if [tuple(step.attrs["order"]) for step in found if step.primitive is turn] != orders:
        return None
    if [step.outputs[0].type.shape for step in (spread, found[4], split)] != shapes:
        return None
    image, margins = _without_margins(windows.inputs[0])
    weight = refs[right].reshape([groups, taps, inputs, outputs]).transpose([0, 3, 2, 1])
    how = {"strides": windows.attrs["strides"], "dilations": windows.attrs["dilation"], "pads": margins}
    weight = weight.reshape([groups * outputs, inputs, *window])
    return refs[image].op("Conv", weight, group=groups, kernel_shape=window, **how)


def max_pooling(node: Node, refs: Mapping[Value, Ref]) -> Ref | None:
    """The Max of one slice for each place in the window. ONNX's own MaxPool loses NaN."""
    found = _chain(node, arrays.reduce, views.windows)
    if not found or node.attrs["kind"] != "max":
        return None
    (image,), attrs, (dtype, shape) = found[1].inputs, found[1].attrs, node.outputs[0].type
    window, lead = attrs["window"], len(image.type.shape) - len(attrs["window"])
    taps = list(range(len(image.type.shape), len(image.type.shape) + len(window)))
    if sorted(node.attrs["axes"]) != taps or math.prod(window) > MOST_TAPS:
        return None
    x, steps = refs[image].cast(dtype).widened(), (1,) * lead + attrs["strides"]
    offsets = itertools.product(*(range(0, n * gap, gap) for n, gap in zip(window, attrs["dilation"], strict=True)))
    first, *rest = (sliced(x, image.type.shape, (0,) * lead + offset, steps, shape) for offset in offsets)
    return first.op("Max", *rest).cast(dtype)
