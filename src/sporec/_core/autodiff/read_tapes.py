"""Taping the slices that a loop reads of a tensor that it carries, so that the whole need not be taped in each round.

The backward pass runs each round again, with those reads answered from their tapes. Unless it needs the tensor for
something else, the tape of the whole is then unused, and is dropped like any tape of a read that it can do without.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from sporec._core.autodiff import tapes
from sporec._core.autodiff.selections import is_identity, is_view
from sporec._core.ir.graph import Graph, Node, Primitive, Value
from sporec._core.primitives import arrays, control, scalar, views
from sporec._core.tensors.replay import Replay
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import Trace
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import int64
from sporec.typeinfer.shapes import Shape, TensorType
from sporec.typeinfer.sizes import Atom, Dim

Path = tuple[tuple[Node, Graph], ...]  # the loop and its body, then each branch or loop in that, down to one region

_COUNTER = TensorType(int64, ())


@dataclass
class Read:
    """A slice or a gather. Each time that it runs, it fills the rows `places` of its tape."""

    node: Node
    places: Value
    row: Shape
    rows: Dim | Value  # how many it fills in a round; or, if that differs, the loop's count of them all


def _walk(path: Path) -> Iterator[tuple[Node, Path]]:
    for node in path[-1][1].nodes:
        yield node, path
        for region in node.regions:
            yield from _walk((*path, (node, region)))


def _follow(nodes: Sequence[Node], versions: set[Value]) -> None:
    """Add to `versions` the views of them, and what writes make of them."""
    for node in nodes:
        if node.primitive is control.loop:
            versions.update(
                own for own, first in zip(node.regions[0].parameters, node.inputs[1:], strict=True) if first in versions
            )
        for region in node.regions:
            _follow(region.nodes, versions)
            results = region.results[node.primitive is control.loop :]
            versions.update(output for output, result in zip(node.outputs, results, strict=True) if result in versions)
        if (is_view(node) or node.primitive in (arrays.update, arrays.scatter)) and node.inputs[0] in versions:
            versions.update(node.outputs)


def _buffer_versions(body: Graph) -> set[Value]:
    """The values that stand for a tensor which each round hands on, changed in part or not at all."""
    found: set[Value] = set()
    for parameter, result in zip(body.parameters, body.results[1:], strict=True):
        _follow(body.nodes, versions := {parameter})
        if result in versions:
            found |= versions
    return found


def _thread(path: Path, first: Value) -> tuple[Value, Value]:
    """Carry a new value down to the last region of `path`: what it is in there, and after the outermost loop.

    That region hands it on unchanged, as its last result.
    """
    (node, region), current = path[0], first
    if node.primitive is control.loop:
        node.inputs += (first,)
        region.parameters.append(current := Value(first.type))
    inside, following = _thread(path[1:], current) if path[1:] else (current, current)
    for arm in node.regions:
        arm.results.append(following if arm is region else first)
    node.outputs += (Value(first.type, node),)
    return inside, node.outputs[-1]


def _put(graph: Graph, later: Node, primitive: Primitive, kind: TensorType, *inputs: Value, **attrs: Any) -> Value:
    return tapes.insert(graph.nodes, graph.nodes.index(later), later, primitive, kind, *inputs, **attrs)


def _numbered(graph: Graph, node: Node, path: Path, varying: set[Atom]) -> Read:
    """Work out, just ahead of a read, which rows of its tape it fills."""
    region, kind = path[-1][1], node.outputs[0].type
    has_one_shape = varying.isdisjoint(sizes.symbols_in(*kind.shape))
    count, row = (1, kind.shape) if has_one_shape else (kind.size, ())
    loop, *inner_loops = (outer for outer, _ in path if outer.primitive is control.loop)
    is_regular = all(
        tapes.is_counted(inner) and varying.isdisjoint(sizes.symbols_in(inner.attrs["count"])) for inner in inner_loops
    )
    rows: Dim | Value
    if has_one_shape and is_regular:
        turn: Dim = loop.attrs["index"].dim
        per_round: Dim = 1
        for inner in inner_loops:
            rounds = sizes.relu(inner.attrs["count"])
            turn = turn * rounds + inner.attrs["index"].dim
            per_round = rounds * per_round
        start = _put(region, node, arrays.size_value, _COUNTER, size=turn)
        rows = per_round
    else:
        start, rows = _thread(path, _put(graph, loop, arrays.constant, _COUNTER, array=np.zeros((), np.int64)))
        step = _put(region, node, arrays.size_value, _COUNTER, size=count)
        region.results[-1] = _put(region, node, scalar.add, _COUNTER, start, step)
    vector = TensorType(int64, (count,))
    places = _put(region, node, scalar.add, vector, start, _put(region, node, arrays.iota, vector, size=count))
    return Read(node, places, row, rows)


def number_reads(graph: Graph, loop: Node) -> list[Read]:
    """Find the reads that are worth a tape, and make the loop number them."""
    (body,) = loop.regions
    versions, nodes = _buffer_versions(body), list(_walk(((loop, body),)))
    varying = {loop.attrs["index"]}
    varying.update(node.attrs["index"] for node, _ in nodes if node.primitive is control.loop)
    varying.update(node.attrs["symbol"] for node, _ in nodes if node.primitive is control.bind_size)
    return [
        _numbered(graph, node, path, varying)
        for node, path in nodes
        if node.primitive in (views.slice_, arrays.gather)
        and node.inputs[0] in versions
        and not is_identity(node)
        and not node.outputs[0].type.dtype.is_complex  # kernels cannot scatter those
    ]


def tape(graph: Graph, loop: Node, read: Value, places: Value, kind: TensorType) -> Value:
    """A new output of the loop, of the type `kind`: all that `read` has been."""
    path = next(path for node, path in _walk(((loop, loop.regions[0]),)) if node is read.node)
    region = path[-1][1]
    so_far, filled = _thread(path, _put(graph, loop, control.undefined, kind))
    shape = (*places.type.shape, *kind.shape[1:])
    assert read.node
    at = region.nodes.index(read.node) + 1
    rows = tapes.insert(region.nodes, at, read.node, views.reshape, TensorType(kind.dtype, shape), read, shape=shape)
    region.results[-1] = tapes.insert(region.nodes, at + 1, read.node, arrays.scatter, kind, so_far, places, rows)
    return filled


class Copying(Replay):
    """It remembers the copy of each value, also of those in nested regions."""

    def __init__(self, trace: Trace) -> None:
        super().__init__(trace, effects=False)
        self.copies: dict[Value, Value] = {}

    def _node(self, node: Node) -> Sequence[Value]:
        outputs = super()._node(node)
        self.copies.update(zip(node.outputs, outputs, strict=True))
        return outputs


def _to_the_read(cotangents: list[Tensor], *_: Any) -> list[Tensor]:
    return cotangents


class FromTapes(Replay):
    """In its copy of a round, each read has the value from its tape, and still gets the cotangent."""

    def __init__(self, trace: Trace, symbols: Mapping[Atom, Dim], taped: Mapping[Node, tuple[Value, Value]]) -> None:
        """`taped` has the tape of each read, and its places in that."""
        super().__init__(trace, symbols, effects=False)
        self.taped = taped
        self._token = object()

    def _node(self, node: Node) -> Sequence[Value]:
        outputs, trace = super()._node(node), self.trace
        if node not in self.taped:
            return outputs
        (filled, places), (read,) = self.taped[node], outputs
        rows = trace.apply(arrays.gather, filled, *self.mapped([places]), axis=0)
        (found,) = trace.add(views.reshape, [rows], [read.type], shape=read.type.shape).outputs
        attrs = {"flows": False, "rule": _to_the_read, "extras": (), "stands_in": self._token}
        return trace.add(control.custom_vjp, [found, read], [read.type], **attrs).outputs

    def detach(self, graph: Graph) -> None:
        """Once the round's backward pass is in `graph`: a higher derivative follows the tapes, and not the reads."""
        for node in graph.walk():
            if node.attrs.get("stands_in") is self._token:
                node.inputs, node.attrs = node.inputs[:1], {"flows": True}
