"""Concatenations: the order in which they lie, and those that grow in place, as the features of a dense block do.

Where one concatenation starts with all of another, both lie in the larger one's buffer, and only the rest is written.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from sporec._core.ir.graph import Graph, Node, Value
from sporec._core.primitives import arrays
from sporec._core.primitives.views import Index
from sporec.codegen.schedule import loops
from sporec.codegen.schedule.builder import Builder, Order
from sporec.codegen.schedule.loops import Buffer, Traits
from sporec.typeinfer import sizes
from sporec.typeinfer.shapes import Shape, ravel
from sporec.typeinfer.sizes import Dim


class _Start(NamedTuple):
    value: Value  # an earlier concatenation
    parts: int  # how many of the later one's inputs it covers


def _starts(region: Graph, excluded: Collection[Value]) -> dict[Value, _Start]:
    """What each concatenation goes on from. No two go on from the same one."""
    found: dict[Value, _Start] = {}
    open_ends: dict[tuple[int, tuple[Value, ...]], Value] = {}
    for node in region.nodes:
        for inner in node.regions:
            found |= _starts(inner, excluded)
        if node.primitive is not arrays.concat or (result := node.outputs[0]) in excluded:
            continue
        axis, (dtype, shape) = node.attrs["axis"], result.type
        if dtype.is_complex or not isinstance(shape[axis], int) or result.type.size == 0:
            continue
        for parts in range(len(node.inputs) - 1, 0, -1):
            if (start := open_ends.get((axis, node.inputs[:parts]))) and start.node:
                found[result] = _Start(start, parts)
                del open_ends[axis, (start,)]
                open_ends.pop((axis, start.node.inputs), None)
                break
        open_ends[axis, (result,)] = open_ends[axis, node.inputs] = result
    return found


class ConcatBuilder(Builder):
    def __init__(self, graph: Graph, weights: Collection[int], traits: Traits) -> None:
        super().__init__(graph, weights, traits)
        self._starts = _starts(graph, self.prepared)
        self._rooms: dict[Value, Shape] = {}  # of the last concatenation, for those that lie within it
        for value, start in reversed(self._starts.items()):
            self._rooms[start.value] = self._rooms.get(value, value.type.shape)
        self._homes: dict[Value, tuple[Buffer, Order]] = {}  # a value can be moved out, but the next part goes here

    def offset(self, value: Value, index: Index) -> Dim:
        if value in self._rooms and (order := self.orders.get(value)):
            return _offset(index, self._rooms[value], order)
        return super().offset(value, index)

    def _order_for(self, node: Node) -> Order:
        """That of the largest part, if it would otherwise be transposed."""
        (result,), largest = node.outputs, max(node.inputs, key=lambda part: sizes.likely(part.type.size))
        plain = tuple(range(len(result.type.shape)))
        if len(plain) < 3 or largest.type.size == 0 or result in self.usage.stored:
            return plain
        order = self.natural_order(largest)
        return plain if order[-1] == plain[-1] else order

    def _concat(self, node: Node) -> None:
        (result,), axis = node.outputs, node.attrs["axis"]
        room, start = self._rooms.get(result, result.type.shape), self._starts.get(result)
        if start:
            target, order = self._homes[start.value]
        else:
            target, order = Buffer(result.type.dtype, sizes.product(room)), self._order_for(node)
            self.steps.append(loops.Declare(target))
        self._homes[result] = target, order
        before: Dim = start.value.type.shape[axis] if start else 0

        def offset(index: Index) -> Dim:
            return _offset((*index[:axis], index[axis] + before, *index[axis + 1 :]), room, order)

        for part in node.inputs[start.parts if start else 0 :]:
            self._fill(target, part, node.origin, offset, order, whole=False)
            before += part.type.shape[axis]
        self.buffers[result] = target
        if result in self._rooms or order != tuple(sorted(order)):
            self.orders[result] = order


def _offset(index: Index, shape: Shape, order: Order) -> Dim:
    return ravel([index[axis] for axis in order], tuple(shape[axis] for axis in order))
