"""Calls of subgraphs: making them of the nodes that a `no_inline` function has added, and inlining them again.

The function is traced in place like any other, so its writes, its aliases and its Python state need no rules of their
own, and `grad` and `vmap` only have to hand on the `callee` of each node. A gradient thus gives two calls, of which the
first also returns what the second needs.
"""

from __future__ import annotations

from collections.abc import Collection
from itertools import groupby

from sporec._core.ir.graph import Callee, Graph, Node, Value, values_read_by
from sporec._core.primitives import control


def _callee_of(node: Node) -> Callee | None:
    return None if node.primitive is control.bind_size else node.callee  # its symbol is used after the call


def outline_calls(graph: Graph) -> None:
    for node in graph.nodes:
        for region in node.regions if node.callee is None else ():
            outline_calls(region)
    if not any(map(_callee_of, graph.nodes)):
        return
    last_reader = {value: node for node in graph.nodes for value in values_read_by(node)}
    returned = set(graph.results)
    nodes: list[Node] = []
    for callee, group in groupby(graph.nodes, _callee_of):
        body = list(group)
        if callee is None:
            nodes += body
            continue
        inside = {None, *body}
        made = [value for node in body for value in node.outputs]
        nodes.append(_call(callee, body, [v for v in made if v in returned or last_reader.get(v) not in inside]))
    graph.nodes = nodes


def _call(callee: Callee, body: list[Node], outputs: list[Value]) -> Node:
    """The outputs stay the values that later nodes read, and the body gets new ones in their place."""
    region = Graph([], body, outputs)
    call = Node(control.call, (), {"name": callee.name}, body[0].origin, tuple(outputs), (region,))
    call.inputs = tuple(values_read_by(call))
    own = {value: Value(value.type) for value in call.inputs}
    own |= {value: Value(value.type, value.node) for value in outputs}
    region.parameters = [own[value] for value in call.inputs]
    for node in body:
        node.outputs = tuple(own.get(value, value) for value in node.outputs)
    substitute_values(region, own)
    for value in outputs:
        value.node = call
    return call


def substitute_values(region: Graph, replaced: dict[Value, Value]) -> None:
    for node in region.nodes:
        node.inputs = tuple(replaced.get(value, value) for value in node.inputs)
        for inner in node.regions:
            substitute_values(inner, replaced)
    region.results = [replaced.get(value, value) for value in region.results]


def inline_calls(graph: Graph, calls: Collection[Node]) -> None:
    replaced: dict[Value, Value] = {}

    def inlined(region: Graph) -> list[Node]:
        nodes: list[Node] = []
        for node in region.nodes:
            if node not in calls:
                for inner in node.regions:
                    inner.nodes = inlined(inner)
                nodes.append(node)
                continue
            (body,) = node.regions
            replaced.update(zip(body.parameters, [replaced.get(x, x) for x in node.inputs], strict=True))
            nodes += inlined(body)
            replaced.update(zip(node.outputs, [replaced.get(x, x) for x in body.results], strict=True))
        return nodes

    graph.nodes = inlined(graph)
    substitute_values(graph, replaced)
