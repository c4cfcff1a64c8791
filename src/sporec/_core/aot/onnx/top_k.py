"""Top-k as one TopK. For floats, the decomposition would sort each whole row."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from onnx import helper

from sporec._core.aot.onnx.builder import Builder, Ref, where
from sporec._core.ir.graph import Node, Primitive
from sporec._core.primitives.top_k import top_k
from sporec.typeinfer.dtypes import float16, float32, float64, int64


def _has_room_for_nan(node: Node) -> bool:
    """Whether float64 can hold all values and one more. Integers decompose into one TopK anyway."""
    return node.inputs[0].type.dtype in (float16, float32)


def _top_k(b: Builder, node: Node, x: Ref) -> Ref:
    """TopK leaves open where a NaN goes. So infinity steps down to the largest float64, and NaN takes its place."""
    wide = x.cast(float64)
    keys = where(x.widened().op("IsNaN"), np.inf, wide.op("Min", float(np.finfo(np.float64).max)))
    values = b.fresh("/values", float64)
    positions = b.fresh("/positions", int64)
    inputs = [keys.name, b.sizes([node.attrs["count"]]).name]
    b.nodes.append(helper.make_node("TopK", inputs, [values.name, positions.name], largest=int(node.attrs["largest"])))
    return positions


RULES: dict[Primitive, tuple[Callable[[Node], bool], Callable[..., Ref]]] = {top_k: (_has_room_for_nan, _top_k)}
