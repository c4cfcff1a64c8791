"""Graphs and plans as JSON. docs/bundles.md describes the result, which must stay readable as the IR changes."""

from __future__ import annotations

import builtins
import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sporec import errors
from sporec._core.ir.graph import Graph, Node, Origin, Primitive, Value
from sporec._core.primitives import (
    arrays,
    attention,
    control,
    convolution,
    fourier,
    pooling,
    recurrence,
    scalar,
    top_k,
    user_kernel,
    views,
)
from sporec.runtime.plan import Failure, Operand, Plan
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import DType, as_dtype
from sporec.typeinfer.shapes import ErrorTemplate, TensorType
from sporec.typeinfer.sizes import Atom, Dim

_LARGE = attention, convolution, fourier, pooling, recurrence, top_k
OPERATIONS = {
    thing.name: thing
    for module in (scalar, views, arrays, control, user_kernel, *_LARGE)
    for thing in vars(module).values()
    if isinstance(thing, Primitive)
}
_ERRORS = {
    name: thing
    for name, thing in (vars(builtins) | vars(errors)).items()
    if isinstance(thing, type) and issubclass(thing, BaseException)
}
_PLAIN_FIELDS = ("registers", "code", "slots", "most_arguments", "prepares")


class Encoder:
    """Symbols and tensors go into tables, which everything that it encodes shares."""

    def __init__(self) -> None:
        self.symbols: list[Any] = []
        self.tensors: list[NDArray[Any]] = []
        self._numbers: dict[object, int] = {}
        self._values: dict[Value, int] = {}

    def symbol(self, atom: Atom) -> int:
        if atom not in self._numbers:
            extent = None if atom.extent is None else self.size(atom.extent)
            self._numbers[atom] = len(self.symbols)
            self.symbols.append({"name": atom.name, "below": extent, "signed": atom.signed})
        return self._numbers[atom]

    def tensor(self, array: NDArray[Any]) -> int:
        if id(array) not in self._numbers:
            self._numbers[id(array)] = len(self.tensors)
            self.tensors.append(array)
        return self._numbers[id(array)]

    def size(self, dim: Dim) -> Any:
        def factor(atom: Atom) -> Any:
            return [atom.kind, *map(self.size, atom.args)] if atom.args else self.symbol(atom)

        return dim if isinstance(dim, int) else [[number, *map(factor, atoms)] for atoms, number in dim.terms]

    def type(self, kind: TensorType) -> Any:
        return [kind.dtype.name, list(map(self.size, kind.shape))]

    def attribute(self, thing: Any) -> Any:
        match thing:
            case TensorType():
                return {"type": self.type(thing)}
            case tuple() | list():
                return list(map(self.attribute, thing))
            case sizes.Expr():
                return {"size": self.size(thing)}
            case Atom():
                return {"symbol": self.symbol(thing)}
            case DType():
                return {"dtype": thing.name}
            case np.ndarray():
                return {"tensor": self.tensor(thing)}
            case np.generic():
                return self.attribute(thing.item())
            case float():
                return {"float": repr(thing)}
            case ErrorTemplate(kind, template, facts):
                known = next(base.__name__ for base in kind.__mro__ if _ERRORS.get(base.__name__) is base)
                return {"error": [known, template, self.attribute(facts)]}
        assert isinstance(thing, int | str | None), f"no stored form for {thing!r}"
        return thing

    def origin(self, at: Origin | None) -> Any:
        return at and [os.path.basename(at.file), at.function, at.line, at.start, at.stop, at.text]

    def _defined(self, values: Sequence[Value]) -> Any:
        return [[self._values.setdefault(value, len(self._values)), self.type(value.type)] for value in values]

    def graph(self, graph: Graph) -> Any:
        def node(node: Node) -> Any:
            return {
                "operation": node.primitive.name,
                "inputs": [self._values[value] for value in node.inputs],
                "attributes": {name: self.attribute(value) for name, value in node.attrs.items()},
                "regions": list(map(self.graph, node.regions)),
                "outputs": self._defined(node.outputs),
                "origin": self.origin(node.origin),
            }

        head = {"parameters": self._defined(graph.parameters), "nodes": list(map(node, graph.nodes))}
        return {**head, "results": [self._values[value] for value in graph.results]}

    def plan(self, plan: Plan) -> Any:
        """All of it but its kernels."""
        failures = (event for event in plan.events if isinstance(event, Failure))
        return {
            **{name: getattr(plan, name) for name in _PLAIN_FIELDS},
            "constants": [[at, self.tensor(array)] for at, array in plan.constants.items()],
            "workspace": list(plan.workspace.items()),
            "symbols": [[self.symbol(symbol), at] for symbol, at in plan.symbols.items()],
            "events": [[self.attribute(event.error_template), self.origin(event.origin)] for event in failures],
            "late_outputs": [[at, self.type(late.type), late.address] for at, late in plan.late_outputs.items()],
        }


class Decoder:
    def __init__(self, symbols: Sequence[Any], tensors: Sequence[Any]) -> None:
        self.symbols, self.tensors = list[Atom](), tensors
        for entry in symbols:
            extent = None if entry["below"] is None else self.size(entry["below"])
            self.symbols.append(sizes.symbol(entry["name"], extent, entry["signed"]))

    def size(self, data: Any) -> Dim:
        def factor(part: Any) -> Dim:
            return (
                self.symbols[part].dim if isinstance(part, int) else sizes.FUNCTIONS[part[0]](*map(self.size, part[1:]))
            )

        return data if isinstance(data, int) else sum(sizes.product(map(factor, atoms)) * n for n, *atoms in data)

    def type(self, data: Any) -> TensorType:
        return TensorType(as_dtype(data[0]), tuple(map(self.size, data[1])))

    def attribute(self, data: Any) -> Any:
        if not isinstance(data, dict):
            return tuple(map(self.attribute, data)) if isinstance(data, list) else data
        ((tag, content),) = data.items()
        if tag == "error":
            return ErrorTemplate(_ERRORS.get(content[0], RuntimeError), content[1], self.attribute(content[2]))  # type: ignore[arg-type]
        if tag in ("symbol", "tensor"):
            return (self.symbols if tag == "symbol" else self.tensors)[content]
        readers: dict[str, Any] = {"type": self.type, "size": self.size, "dtype": as_dtype, "float": float}
        return readers[tag](content)

    def graph(self, data: Any, values: dict[int, Value]) -> Graph:
        graph = Graph([values.setdefault(number, Value(self.type(kind))) for number, kind in data["parameters"]])
        for entry in data["nodes"]:
            attrs = {name: self.attribute(value) for name, value in entry["attributes"].items()}
            inputs, origin = tuple(values[number] for number in entry["inputs"]), entry["origin"]
            node = Node(OPERATIONS[entry["operation"]], inputs, attrs, origin and Origin(*origin))
            node.regions = tuple(self.graph(region, values) for region in entry["regions"])
            node.define(*(self.type(kind) for _, kind in entry["outputs"]))
            values.update(zip((number for number, _ in entry["outputs"]), node.outputs, strict=True))
            graph.nodes.append(node)
        graph.results = [values[number] for number in data["results"]]
        return graph

    def plan(self, data: Any) -> Plan:
        return Plan(
            **{name: data[name] for name in _PLAIN_FIELDS},
            constants={at: self.tensors[number] for at, number in data["constants"]},
            workspace=dict(data["workspace"]),
            symbols={self.symbols[number]: at for number, at in data["symbols"]},
            events=[Failure(self.attribute(error), origin and Origin(*origin)) for error, origin in data["events"]],
            late_outputs={at: Operand(self.type(kind), address) for at, kind, address in data["late_outputs"]},
        )
