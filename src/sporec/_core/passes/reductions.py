"""A reduction over several axes starts from a sibling that has already reduced some of them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable

from sporec._core.ir.graph import Graph, Node
from sporec._core.primitives import arrays, scalar
from sporec.typeinfer.shapes import TensorType
from sporec.typeinfer.sizes import likely


def reuse_reductions(graph: Graph) -> None:
    for node in graph.nodes:
        for region in node.regions:
            reuse_reductions(region)
    families: dict[Hashable, list[Node]] = defaultdict(list)
    nodes: list[Node] = []
    for node in graph.nodes:
        if node.primitive is not arrays.reduce:
            nodes.append(node)
            continue
        kind, axes, (result,) = node.attrs["kind"], node.attrs["axes"], node.outputs
        # Every reduction is first made in its accumulator's dtype, so that a sibling loses no digits by using it.
        dtype = arrays.accumulator_dtype(kind, result.type.dtype)
        family = families[node.inputs, kind, dtype]
        wide = Node(arrays.reduce, node.inputs, {**node.attrs, "dtype": dtype}, node.origin)
        wide.define(TensorType(dtype, result.type.shape))
        starts = [sibling for sibling in family if set(sibling.attrs["axes"]) <= set(axes)]
        family.append(Node(arrays.reduce, node.inputs, node.attrs, node.origin, wide.outputs))
        if starts:
            start = min(starts, key=lambda sibling: likely(sibling.outputs[0].type.size))
            left = [axis for axis in range(len(node.inputs[0].type.shape)) if axis not in start.attrs["axes"]]
            wide.inputs = start.outputs
            wide.attrs["axes"] = tuple(at for at, axis in enumerate(left) if axis in axes)
        if wide.attrs["axes"] or not starts:
            nodes.append(wide)
        else:
            family.pop()
            wide = start
        result.node = Node(scalar.cast, wide.outputs, {"dtype": result.type.dtype}, node.origin, (result,))
        nodes.append(result.node)
    graph.nodes = nodes
