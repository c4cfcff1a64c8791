"""A program: a graph that stands alone, with named inputs and its weights."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sporec.ir.graph import Graph
from sporec.tensors.parameter import Parameter
from sporec.typeinfer.shapes import TensorType
from sporec.typeinfer.sizes import Atom


@dataclass
class Program:
    """The graph takes the inputs, then the weights. It returns the outputs, then the new values of what it writes."""

    title: str
    graph: Graph
    inputs: list[str]
    weights: list[Parameter]  # their names differ
    sizes: list[Atom]  # each is a whole size of some input
    written: list[int]  # the positions of the parameters that it writes
    result: Any  # how the outputs make up the Python result; see `assemble`

    @property
    def input_types(self) -> list[TensorType]:
        return [value.type for value in self.graph.parameters[: len(self.inputs)]]

    @property
    def output_types(self) -> list[TensorType]:
        return [value.type for value in self.graph.results[: len(self.graph.results) - len(self.written)]]


def assemble(form: Any, outputs: Sequence[Any], as_number: Callable[[Any], Any] = lambda x: x.item()) -> Any:
    """The Python result of a call. `form` is JSON: a pair of a kind and its content."""
    kind, content = form
    if kind in ("tensor", "number"):
        return outputs[content] if kind == "tensor" else as_number(outputs[content])
    if kind == "constant":
        return content
    if kind == "choice":  # the first is the number of the one that counts
        return assemble(content[1 + int(assemble(content[0], outputs))], outputs, as_number)
    if kind == "dict":
        return {key: assemble(item, outputs, as_number) for key, item in content}
    return {"tuple": tuple, "list": list}[kind](assemble(item, outputs, as_number) for item in content)
