"""Adding the nodes of a finished graph to a trace, with other values and sizes in the place of its own."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from sporec.ir.graph import Graph, Node, Value
from sporec.primitives import control
from sporec.tensors.trace import Trace
from sporec.typeinfer import sizes
from sporec.typeinfer.shapes import Complaint, TensorType
from sporec.typeinfer.sizes import Atom, Dim


class Replay:
    def __init__(self, trace: Trace, symbols: Mapping[Atom, Dim] = {}, effects: bool = True) -> None:
        """Without `effects`, checks and host steps are left out."""
        self.trace, self.symbols, self.effects = trace, dict(symbols), effects
        self.values: ChainMap[Value, Value] = ChainMap()

    def sized(self, thing: Any) -> Any:
        """A size, or something that holds sizes, with the symbols replaced."""
        if isinstance(thing, Complaint):
            return replace(thing, facts=self.sized(thing.facts))
        if isinstance(thing, TensorType):
            return TensorType(thing.dtype, self.sized(thing.shape))
        if isinstance(thing, tuple):
            return tuple(map(self.sized, thing))
        return sizes.substitute(thing, self.symbols) if isinstance(thing, sizes.Expr) else thing

    def mapped(self, values: Sequence[Value]) -> list[Value]:
        return [self.values.get(value, value) for value in values]

    def run(self, graph: Graph, arguments: Sequence[Value] = ()) -> list[Value]:
        self.values.update(zip(graph.parameters, arguments, strict=True))
        origin = self.trace.origin
        for node in graph.nodes:
            self.trace.origin = node.origin
            self.values.update(zip(node.outputs, self._node(node), strict=True))
        self.trace.origin = origin
        return self.mapped(graph.results)

    def _fresh(self, old: Atom) -> Atom:
        new = self.trace.symbol(old.name, self.sized(old.extent), old.signed)
        self.symbols[old] = new.dim
        return new

    def _node(self, node: Node) -> Sequence[Value]:
        trace, primitive, inputs = self.trace, node.primitive, self.mapped(node.inputs)
        attrs, regions = {name: self.sized(value) for name, value in node.attrs.items()}, []
        if primitive is control.bind_size:
            attrs["symbol"] = self._fresh(attrs["symbol"])
        elif primitive.has_effect and (not self.effects or attrs.get("violation") == 0):
            return ()
        for region in node.regions:
            self.values = self.values.new_child()
            with trace.nested() as graph:
                attrs.update({"index": self._fresh(attrs["index"])} if "index" in attrs else {})
                parameters = [trace.parameter(self.sized(value.type), trace.region) for value in region.parameters]
                graph.results = self.run(region, parameters)
            self.values = self.values.parents
            regions.append(graph)
        new = trace.add(primitive, inputs, [self.sized(value.type) for value in node.outputs], **attrs)
        new.regions = tuple(regions)
        return new.outputs
