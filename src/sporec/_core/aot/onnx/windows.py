"""Finding convolutions and max pooling among the primitives, so that the runtime need not copy their windows out.

These only save time. What does not match is written primitive by primitive, to the same answer.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping

from sporec._core.aot.onnx.arrays import sliced
from sporec._core.aot.onnx.builder import Ref
from sporec._core.ir.graph import Node, Primitive, Value
from sporec._core.primitives import arrays, scalar, views
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import float32
from sporec.typeinfer.sizes import Dim

MOST_TAPS = 64


def _chain(node: Node | None, *primitives: Primitive) -> list[Node]:
    """`node`, the maker of its first input, and so on, if they are these primitives."""
    found = []
    for primitive in primitives:
        if node is None or node.primitive is not primitive:
            return []
        found.append(node)
        node = node.inputs[0].node
        while node and node.primitive is scalar.cast and node.inputs[0].type == node.outputs[0].type:  # a copy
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


def _conv(windows: Node, weight: Ref, groups: Dim, refs: Mapping[Value, Ref]) -> Ref:
    (image, margins), attrs = _without_margins(windows.inputs[0]), windows.attrs
    how = {"kernel_shape": attrs["window"], "strides": attrs["strides"], "dilations": attrs["dilation"]}
    return refs[image].op("Conv", weight, group=groups, pads=margins, **how)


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
    weight = refs[right].reshape([groups, taps, inputs, outputs]).transpose([0, 3, 2, 1])
    return _conv(windows, weight.reshape([groups * outputs, inputs, *window]), groups, refs)


def depthwise_convolution(node: Node, refs: Mapping[Value, Ref]) -> Ref | None:
    """The same for the weighted sum that it builds where each channel has a window of its own."""
    found = _chain(node, views.transpose, arrays.reduce, scalar.multiply, views.transpose, views.windows)
    if not found or found[2].outputs[0].type.dtype is not float32 or node.outputs[0].type.dtype is not float32:
        return None
    _, total, product, patches, windows = found
    window, kernel, source = windows.attrs["window"], product.inputs[1], windows.inputs[0].type.shape
    rank = len(window)
    orders = [(0, rank + 1, *range(1, rank + 1)), (0, *range(2, 2 * rank + 2), 1)]
    if [tuple(step.attrs["order"]) for step in (node, patches)] != orders or not isinstance(source[1], int):
        return None
    sums_taps = total.attrs["kind"] == "plain_sum" and total.attrs["axes"] == tuple(range(rank + 1, 2 * rank + 1))
    if not sums_taps or not source[1] or kernel.type.shape != (*window, source[1]):
        return None
    weight = refs[kernel].transpose([rank, *range(rank)]).reshape([source[1], 1, *window])
    return _conv(windows, weight, source[1], refs)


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


PATTERNS = (convolution, depthwise_convolution, max_pooling)
