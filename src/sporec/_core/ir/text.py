"""The graph as text, and a check that it is well formed."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from sporec._core.ir.graph import Graph, Value, routines_of
from sporec.typeinfer.dtypes import DType
from sporec.typeinfer.shapes import ErrorTemplate
from sporec.typeinfer.sizes import Atom


def _show_attribute(value: Any) -> str:
    match value:
        case np.ndarray():
            return str(value.tolist()) if value.size <= 8 else "..."
        case DType() | Atom():
            return value.name
        case ErrorTemplate():
            return repr(value.message())
    return value.__name__ if callable(value) else repr(value)


def show_graph(graph: Graph) -> str:
    numbers: dict[Value, int] = {}
    routines = {routine: f"routine{at}" for at, routine in enumerate(routines_of(graph))}

    def attribute(name: str, value: Any) -> str:
        return routines[value] if name == "routine" else f"{name}={_show_attribute(value)}"

    def names(values: Iterable[Value], typed: bool = False) -> list[str]:
        return [f"%{numbers.setdefault(v, len(numbers))}" + (f": {v.type}" if typed else "") for v in values]

    def lines(region: Graph, title: str) -> list[str]:
        header, body = f"{title}({', '.join(names(region.parameters, typed=True))}):", []
        for node in region.nodes:
            targets = ", ".join(names(node.outputs, typed=True))
            args = names(node.inputs) + [attribute(name, value) for name, value in node.attrs.items()]
            place = f"  # {node.origin.place}" if node.origin else ""
            body.append(f"{targets}{' = ' if targets else ''}{node.primitive.name}({', '.join(args)}){place}")
            body += ["  " + line for inner in node.regions for line in lines(inner, "region")]
        return [header, *("  " + line for line in [*body, f"return {', '.join(names(region.results))}"])]

    called = (line for routine, title in routines.items() for line in lines(routine.graph, title))
    return "\n".join([*lines(graph, "graph"), *called]) + "\n"


def verify(graph: Graph, outer: frozenset[Value] = frozenset()) -> None:
    """Assert that every value is defined before it is used, in a region that is visible from there."""
    visible = {*outer, *graph.parameters}
    for node in graph.nodes:
        assert visible.issuperset(node.inputs), f"{node.primitive.name} reads a value that is not defined there"
        for region in node.regions:
            verify(region, frozenset(visible))
        visible.update(node.outputs)
    for routine in routines_of(graph):
        verify(routine.graph)
    assert visible.issuperset(graph.results), "a region returns a value that is not defined there"
