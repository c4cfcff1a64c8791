"""The graph: typed values in SSA form, with nested regions for control flow. A region may read outer values."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sporec.typeinfer.shapes import TensorType
from sporec.typeinfer.sizes import Atom


@dataclass(frozen=True, slots=True)
class Origin:
    """A stretch of one line of the user's program, and the call that led there."""

    file: str
    function: str
    line: int
    start: int
    stop: int
    text: str
    caller: Origin | None = None

    def __hash__(self) -> int:
        return hash((self.line, self.start, self.stop))  # without the callers, of which there may be hundreds

    @property
    def place(self) -> str:
        return f"{os.path.basename(self.file)}:{self.line}"

    def annotate(self, message: str) -> str:
        """`message` under the user's line, a caret and the nearest callers, in at most 12 lines."""
        indent = len(self.text) - len(self.text.lstrip())
        lines = [
            f"{self.file}:{self.line}, in {self.function}",
            "    " + self.text.strip(),
            "    " + " " * (self.start - indent) + "^" * max(self.stop - self.start, 1),
        ]
        caller = self.caller
        while caller and len(lines) < 6:
            lines.append(f"called from {caller.file}:{caller.line}, in {caller.function}")
            caller = caller.caller
        return "\n".join([*message.splitlines()[:4], *lines])


@dataclass(frozen=True, slots=True, eq=False)
class Primitive:
    """An operation of the graph. Both rules take the inputs, then the node's attributes by name.

    `infer` also takes a `Requirements` first. Control flow and effects have neither rule: the front end types them.
    """

    name: str
    infer: Callable[..., TensorType] | None = None
    evaluate: Callable[..., Any] | None = None
    has_effect: bool = False


@dataclass(frozen=True, eq=False)
class Callee:
    """One call of a function whose nodes are to become a subgraph."""

    name: str

    @cached_property
    def backward(self) -> Callee:
        return Callee(f"{self.name}_backward")


@dataclass(slots=True, eq=False)
class Value:
    type: TensorType
    node: Node | None = field(default=None, repr=False)  # None for the parameter of a graph


@dataclass(slots=True, eq=False)
class Node:
    primitive: Primitive
    inputs: tuple[Value, ...]
    attrs: dict[str, Any]
    origin: Origin | None
    outputs: tuple[Value, ...] = ()
    regions: tuple[Graph, ...] = ()
    block: object = None  # shared by nodes whose results a backward pass computes again, and does not keep
    is_rebuilt: bool = False  # such a second computation, which must not be merged with the first
    callee: Callee | None = None
    part_of: Node | None = None  # the outermost large node that it was decomposed from, or is a variant of

    def define(self, *types: TensorType) -> tuple[Value, ...]:
        self.outputs = tuple([Value(type, self) for type in types])
        return self.outputs

    @property
    def has_effect(self) -> bool:
        if self.primitive.has_effect or not self.regions:
            return self.primitive.has_effect
        return any(node.has_effect for region in self.regions for node in region.nodes)


@dataclass(slots=True, eq=False)
class Graph:
    parameters: list[Value] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)
    results: list[Value] = field(default_factory=list)
    keeps_signs: bool = False  # whether unseen code may take the root or logarithm of its results

    def walk(self) -> Iterator[Node]:
        """Every node in program order, those of nested regions too."""
        for node in self.nodes:
            yield node
            for region in node.regions:
                yield from region.walk()


@dataclass(eq=False)
class Routine:
    """A closed graph that many nodes call, each with its own values for the symbols. It is compiled once."""

    graph: Graph
    symbols: tuple[Atom, ...]
    written_back: dict[int, int]  # for each result that is the new value of a parameter, that parameter's position


def routines_of(graph: Graph) -> list[Routine]:
    return list({node.attrs["routine"]: None for node in graph.nodes if "routine" in node.attrs})


def values_read_by(node: Node) -> list[Value]:
    """Its inputs, and the outer values that its regions read."""
    found = dict.fromkeys(node.inputs)
    for region in node.regions:
        own = {*region.parameters, *(value for inner in region.nodes for value in inner.outputs)}
        used = [*(value for inner in region.nodes for value in values_read_by(inner)), *region.results]
        found.update((value, None) for value in used if value not in own)
    return list(found)
