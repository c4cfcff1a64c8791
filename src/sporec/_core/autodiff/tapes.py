"""Making a finished loop remember what its backward pass needs. What turns out to be unused is dropped later."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from sporec._core.ir.graph import Graph, Node, Primitive, Value
from sporec._core.primitives import arrays, control, views
from sporec._core.tensors.trace import constant_of
from sporec.typeinfer.dtypes import int64
from sporec.typeinfer.shapes import TensorType
from sporec.typeinfer.sizes import Dim


def is_counted(loop: Node) -> bool:
    """Whether only its count ends it."""
    flags = [constant_of(value) for value in (loop.inputs[0], loop.regions[0].results[0])]
    return loop.attrs["count"] is not None and all(flag is not None and flag for flag in flags)


def snapshot(graph: Graph) -> Graph:
    """The graph as it is now, with the same values. Tapes that are added to it later do not show here."""
    nodes = [
        replace(node, regions=tuple(map(snapshot, node.regions))) if node.regions else node for node in graph.nodes
    ]
    return Graph(graph.parameters[:], nodes, graph.results[:])


def insert(
    nodes: list[Node], at: int, loop: Node, primitive: Primitive, kind: TensorType, *inputs: Value, **attrs: Any
) -> Value:
    nodes.insert(at, node := Node(primitive, inputs, attrs, loop.origin))
    return node.define(kind)[0]


def _carry(loop: Node, first: Value, current: Value, following: Value) -> Value:
    loop.inputs += (first,)
    loop.regions[0].parameters.append(current)
    loop.regions[0].results.append(following)
    loop.outputs += (Value(first.type, loop),)
    return loop.outputs[-1]


def count_rounds(graph: Graph, loop: Node) -> Value:
    """A new output of the loop: how many rounds it has run."""
    kind, body = TensorType(int64, ()), loop.regions[0].nodes
    zero = insert(graph.nodes, graph.nodes.index(loop), loop, arrays.constant, kind, array=np.zeros((), np.int64))
    done = insert(body, 0, loop, arrays.size_value, kind, size=loop.attrs["index"].dim + 1)
    return _carry(loop, zero, Value(kind), done)


def tape(graph: Graph, loop: Node, carried: Value, rounds: Dim) -> Value:
    """A new output of the loop: the values that `carried` has had at the start of each round, stacked."""
    (dtype, shape), body = carried.type, loop.regions[0].nodes
    kind = TensorType(dtype, (rounds, *shape))
    empty, stack = insert(graph.nodes, graph.nodes.index(loop), loop, control.undefined, kind), Value(kind)
    row = insert(body, 0, loop, views.reshape, TensorType(dtype, (1, *shape)), carried, shape=(1, *shape))
    place = {"starts": (loop.attrs["index"].dim, *[0] * len(shape)), "steps": (1,) * len(kind.shape)}
    return _carry(loop, empty, stack, insert(body, 1, loop, arrays.update, kind, stack, row, **place))
