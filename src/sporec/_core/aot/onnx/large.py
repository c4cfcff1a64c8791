"""The large primitives that ONNX has operators for. The others are decomposed before they are written."""

from __future__ import annotations

from collections.abc import Callable

from sporec._core.aot.onnx import attention, convolution, pooling, top_k
from sporec._core.aot.onnx.builder import Ref
from sporec._core.ir.graph import Graph, Node, Primitive

# For each: whether a node can be written whole, and the rule that does it.
RULES: dict[Primitive, tuple[Callable[[Node], bool], Callable[..., Ref]]] = {
    **attention.RULES,
    **convolution.RULES,
    **pooling.RULES,
    **top_k.RULES,
}


def kept_nodes(graph: Graph) -> list[Node]:
    return [node for node in graph.walk() if node.primitive in RULES and RULES[node.primitive][0](node)]
