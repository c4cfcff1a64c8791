"""Softmax as ONNX's own operator. The opset has none for attention, which becomes two products around this one."""

from __future__ import annotations

import math
from collections.abc import Callable

from sporec._core.aot.onnx.builder import Builder, Ref, where
from sporec._core.ir.graph import Node, Primitive
from sporec._core.primitives.attention import softmax


def _has_one_axis(node: Node) -> bool:
    return len(node.attrs["axes"]) == 1


def _softmax(b: Builder, node: Node, x: Ref) -> Ref:
    (axis,) = node.attrs["axes"]
    # ONNX leaves a row of nothing but -inf to the runtime, and here it must give zeros.
    is_masked = x.equals(-math.inf).cast(x.dtype).op("ReduceMin", b.sizes([axis]), keepdims=1) > 0
    return where(is_masked, 0, x.op("Softmax", axis=axis))


RULES: dict[Primitive, tuple[Callable[[Node], bool], Callable[..., Ref]]] = {softmax: (_has_one_axis, _softmax)}
