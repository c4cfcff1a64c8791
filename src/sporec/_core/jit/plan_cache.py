"""Plans on disk, by the graph that the front end gave. The front end runs every time, so none can be stale."""

from __future__ import annotations

import hashlib
import io
import os
import pickle
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numpy as np

from sporec._core.ir.graph import Callee, Graph, Node, Origin, Routine, Value
from sporec._core.primitives import control
from sporec.frontend import Traced
from sporec.runtime import cache as disk
from sporec.runtime.plan import Plan
from sporec.runtime.target import Target
from sporec.typeinfer.dtypes import DType
from sporec.typeinfer.shapes import ErrorTemplate, TensorType
from sporec.typeinfer.sizes import Atom, Expr

FEWEST_NODES = 32  # a smaller graph is scheduled sooner than sporec's own code is digested
MOST_BYTES = 16 << 20
_SPELLED_BY_REPR = (int, float, complex, bool, str, bytes, type(None))


class _Uncacheable(Exception):
    pass


class _Speller:
    """Writes out all that a plan can depend on."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self.borrowed: list[Any] = []  # objects of this process, which a stored plan names by their position here
        self._numbers: dict[int, int] = {}
        self._types: dict[TensorType, str] = {}

    def _number(self, thing: object) -> int:
        return self._numbers.setdefault(id(thing), len(self._numbers))

    def graph(self, graph: Graph) -> None:
        self.words.append(f"graph {graph.keeps_signs} {self._defined(graph.parameters)}")
        for node in graph.nodes:
            self._node(node)
        self.words.append(f"return {list(map(self._number, graph.results))}")

    def _defined(self, values: list[Value] | tuple[Value, ...]) -> str:
        return " ".join([f"{self._number(value)}:{self._type(value.type)}" for value in values])

    def _type(self, kind: TensorType) -> str:
        if kind in self._types:
            return self._types[kind]
        self._types[kind] = f"t{len(self._types)}"
        return self.spelled(kind)

    def _node(self, node: Node) -> None:
        attrs = {} if node.primitive is control.custom_vjp else node.attrs  # these have served the gradient by now
        settings = " ".join([f"{name}={self.spelled(value)}" for name, value in attrs.items()])
        whole = node.part_of and self._number(node.part_of)
        placement = self.spelled(node.origin), node.is_rebuilt, node.callee and self.spelled(node.callee), whole
        inputs = list(map(self._number, node.inputs))
        self.words.append(f"{self._defined(node.outputs)} = {node.primitive.name} {inputs} {settings} {placement}")
        for region in node.regions:
            self.graph(region)

    def spelled(self, thing: Any) -> str:
        if type(thing) in _SPELLED_BY_REPR:
            return repr(thing)
        if isinstance(thing, (tuple, list)):
            return f"({','.join(map(self.spelled, thing))})"
        if isinstance(thing, DType):
            return thing.name
        if id(thing) in self._numbers:
            return f"#{self._numbers[id(thing)]}"
        if isinstance(thing, Expr):
            return f"sum{self.spelled(thing.terms)}"
        if isinstance(thing, Atom) and thing.args:
            return f"{thing.kind}{self.spelled(thing.args)}"
        if isinstance(thing, ErrorTemplate):
            return f"error{self.spelled((thing.kind, thing.template, thing.facts))}"
        if isinstance(thing, np.generic):
            return f"{thing.dtype}:{thing.tobytes()!r}"
        return f"#{self._number(thing)}={self._first_mention(thing)}"

    def _first_mention(self, thing: Any) -> str:
        if isinstance(thing, Origin):
            place = thing.file, thing.function, thing.line, thing.start, thing.stop, thing.text
            return f"{place!r}{self.spelled(thing.caller)}"
        if isinstance(thing, Callee):
            return repr(thing.name)
        if isinstance(thing, Routine):
            boundary = self.spelled((thing.symbols, [*thing.written_back.items()]))
            self.graph(thing.graph)
            return boundary
        self.borrowed.append(thing)
        if isinstance(thing, Atom):
            return self.spelled((thing.name, thing.extent, thing.signed))
        if isinstance(thing, np.ndarray) and not thing.dtype.hasobject:
            return f"{thing.dtype}{thing.shape}{hashlib.sha256(thing.tobytes()).hexdigest()}"
        if isinstance(thing, FunctionType | type):  # a host step or a kind of error, which the plan only hands on
            return repr(thing.__name__)
        raise _Uncacheable

    def symbols_by_age(self) -> list[int]:
        """Age orders the terms of a size, and so the arithmetic of kernels."""
        symbols = (thing for thing in self.borrowed if isinstance(thing, Atom))
        return list(map(self._number, sorted(symbols, key=lambda symbol: symbol.key)))


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, borrowed: list[Any]) -> None:
        super().__init__(file)
        self._positions = {id(thing): at for at, thing in enumerate(borrowed)}

    def persistent_id(self, thing: Any) -> int | None:
        return self._positions.get(id(thing))


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, borrowed: list[Any]) -> None:
        super().__init__(file)
        self._borrowed = borrowed

    def persistent_load(self, position: int) -> Any:
        return self._borrowed[position]


def cached_plan(traced: Traced, target: Target, make: Callable[[], Plan]) -> Plan:
    """The plan for this graph from the disk, or else from `make`, which may change the graph."""
    if sum(1 for _ in traced.graph.walk()) < FEWEST_NODES or not disk.source_digest():
        return make()
    speller = _Speller()
    try:
        boundary = speller.spelled((traced.arguments.symbols, [*traced.results.written_back.items()], traced.weights))
        speller.graph(traced.graph)
    except _Uncacheable:
        return make()
    settings = repr(target), os.environ.get("SPOREC_WINOGRAD", ""), disk.source_digest(), np.__version__
    entry = disk.Entry("plan", (*settings, boundary, repr(speller.symbols_by_age()), *speller.words))
    if stored := entry.read():
        plan: Plan = _Unpickler(io.BytesIO(stored), speller.borrowed).load()
        return plan
    plan = make()
    _Pickler(file := io.BytesIO(), speller.borrowed).dump(plan)
    if file.tell() <= MOST_BYTES:
        entry.write(file.getvalue())
    return plan
