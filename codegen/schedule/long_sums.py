"""Scatters that add or multiply many rows do so in float64, and round once."""

from __future__ import annotations

from typing import Any

from sporec._core.ir.graph import Graph, Node, Primitive, Value
from sporec._core.primitives import arrays, control, scalar
from sporec._core.primitives.positions import most_repeats
from sporec.typeinfer.dtypes import float64, int64
from sporec.typeinfer.shapes import Requirements, TensorType
from sporec.typeinfer.sizes import likely


def widen_scatters(graph: Graph) -> None:
    nodes: list[Node] = []
    for node in graph.nodes:
        for region in node.regions:
            widen_scatters(region)
        nodes += _widened(node) if _needs_widening(node) else [node]
    graph.nodes = nodes


def _needs_widening(node: Node) -> bool:
    if node.primitive is not arrays.scatter:
        return False
    return arrays.scatters_wide(node.attrs.get("combine", ""), node.inputs[2].type.dtype, most_repeats(node.inputs[1]))


def _widened(node: Node) -> list[Node]:
    nodes: list[Node] = []

    def add(primitive: Primitive, *inputs: Value, **attrs: Any) -> Value:
        assert primitive.infer
        nodes.append(Node(primitive, inputs, attrs, node.origin))
        return nodes[-1].define(primitive.infer(Requirements(), *(x.type for x in inputs), **attrs))[0]

    base, index, rows = node.inputs
    height, count, dtype = base.type.shape[0], rows.type.shape[0], base.type.dtype
    wide_rows = add(scalar.cast, rows, dtype=float64)
    if likely(height) <= likely(count):
        totals = add(arrays.scatter, add(scalar.cast, base, dtype=float64), index, wide_rows, **node.attrs)
        result = add(scalar.cast, totals, dtype=dtype)
    else:  # the work must not grow with the table, so the rows for one place are totalled in the last of them
        nodes.append(Node(control.undefined, (), {}, node.origin))
        (unset,) = nodes[-1].define(TensorType(int64, (height,)))
        last_row_for = add(arrays.scatter, unset, index, add(arrays.iota, size=count))
        slots = add(arrays.gather, last_row_for, index, axis=0)
        starts = add(scalar.cast, add(arrays.gather, base, index, axis=0), dtype=float64)
        totals = add(arrays.scatter, starts, slots, wide_rows, **node.attrs)
        finals = add(scalar.cast, add(arrays.gather, totals, slots, axis=0), dtype=dtype)
        result = add(arrays.scatter, base, index, finals)
    node.outputs[0].node = result.node
    nodes[-1].outputs = node.outputs
    return nodes
