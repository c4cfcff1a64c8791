"""Finding max pooling among the primitives, so that the runtime need not copy their windows out.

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


PATTERNS = (max_pooling,)
