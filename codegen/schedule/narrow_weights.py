"""Finds the right sides of products that are narrow weights, widened by a cast and perhaps a scale and a zero point."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sporec._core.ir.graph import Graph, Node, Value
from sporec._core.primitives import arrays, convolution, scalar
from sporec._core.primitives.scalar import Elementwise
from sporec._core.primitives.views import View
from sporec.typeinfer.dtypes import DType, float32, int8, int32, uint8
from sporec.typeinfer.sizes import is_static, likely

WIDENING_STEPS = (scalar.cast, scalar.multiply, scalar.divide, scalar.add, scalar.subtract)
MOST_STEPS = 8  # of arithmetic, in a widening and in an unpacking
SMALLEST_GROUP = 8  # weights that share a scale; with fewer, the scales would be most of the bytes
CONVOLUTIONS = (convolution.convolution, convolution.convolution_transpose, convolution.implicit_gemm)
NIBBLES = {uint8: (0, 15), int8: (-8, 7)}


class NarrowWeight(NamedTuple):
    values: Value  # one for each weight
    steps: list[Value]  # from the right side back to those
    nibbles: DType | None  # if the values fit in four bits: whether they are signed


class _Table(NamedTuple):
    """What an element can be, for each value that the same element of `source` can have."""

    source: Value | None  # None for a constant
    entries: NDArray[Any]


def _tabulated(value: Value, steps_left: int = 2 * MOST_STEPS) -> _Table | None:
    """Unpacking is spelled in many ways, so it is run on every possible byte, and not matched."""
    dtype = value.type.dtype
    if value.node and steps_left and (table := _tabulated_result(value.node, steps_left - 1)):
        return table
    return _Table(value, np.arange(256).astype(dtype.numpy)) if dtype in NIBBLES else None


def _tabulated_result(node: Node, steps_left: int) -> _Table | None:
    primitive, result = node.primitive, node.outputs[0]
    if primitive is arrays.constant:
        return _Table(None, node.attrs["array"].reshape(1)) if result.type.size == 1 else None
    if result.type.dtype.is_float or not (isinstance(primitive, View | Elementwise) or primitive is arrays.concat):
        return None
    tables = [_tabulated(value, steps_left) for value in node.inputs]
    known = [table for table in tables if table]
    sources = {table.source for table in known} - {None}
    if len(known) == len(tables) and not isinstance(primitive, Elementwise):
        return _Table(result, np.unique(np.concatenate([table.entries for table in known])))
    if len(known) == len(tables) and len(sources) <= 1:
        assert primitive.evaluate
        with np.errstate(all="ignore"):
            entries = primitive.evaluate(*(table.entries for table in known), **node.attrs)
        return _Table(next(iter(sources), None), entries)
    # A mask or a modulus bounds the result, whatever the other operand is.
    if primitive not in (scalar.bitwise_and, scalar.remainder):
        return None
    for table in tables if primitive is scalar.bitwise_and else tables[1:]:
        if table and table.source is None and 0 < (bound := int(table.entries[0])) <= 16:
            count = bound + (primitive is scalar.bitwise_and)
            return _Table(result, np.arange(count).astype(result.type.dtype.numpy))
    return None


def _nibbles(value: Value) -> DType | None:
    table = _tabulated(value) if value.type.dtype.kind in "iu" else None
    for dtype, (least, greatest) in NIBBLES.items():
        if table and least <= table.entries.min() and table.entries.max() <= greatest:
            return dtype
    return None


def _distinct_elements(value: Value) -> int:
    """At most so many, if it only repeats or converts those of another."""
    own, node = likely(value.type.size), value.node
    if node and (isinstance(node.primitive, View) or node.primitive is scalar.cast):
        return min(own, _distinct_elements(node.inputs[0]))
    return own


def _widened_operand(node: Node) -> Value | None:
    """The input that has a value for each weight, if the node only moves, converts, scales or shifts that."""
    if not (isinstance(node.primitive, View) or node.primitive in WIDENING_STEPS):
        return None
    if not is_static(node.outputs[0].type, *node.attrs.values()):
        return None
    *factors, source = sorted(node.inputs, key=_distinct_elements)
    most = likely(node.outputs[0].type.size) // SMALLEST_GROUP
    return source if all(_distinct_elements(factor) <= most for factor in factors) else None


def _narrowest(right: Value, stored: Collection[Value]) -> NarrowWeight | None:
    """Follow a right side back through its widening, and stop where it has the fewest bits."""
    steps: list[Value] = []
    best, fewest_bits = None, 32
    value, arithmetic = right, 0
    while value.node and value not in stored and arithmetic < MOST_STEPS and (source := _widened_operand(value.node)):
        arithmetic += isinstance(value.node.primitive, Elementwise)
        steps.append(value)
        value, nibbles = source, _nibbles(source)
        if (bits := 4 if nibbles else 8 * value.type.dtype.itemsize) < fewest_bits:
            best, fewest_bits = NarrowWeight(value, list(steps), nibbles), bits
    return best


def narrow_weights(graph: Graph, stored: Collection[Value]) -> dict[Value, NarrowWeight]:
    """By right side. `stored` are the values that have to lie in memory.

    A convolution is left out: its weights are few for its work, and are better widened once.
    """
    found = {}
    for node in graph.walk():
        if node.primitive is arrays.matmul and not (node.part_of and node.part_of.primitive in CONVOLUTIONS):
            right = node.inputs[1]
            is_matrix = right.type.size != 0 and 1 not in right.type.shape[-2:]
            if is_matrix and right.type.dtype in (float32, int32):
                found[right] = _narrowest(right, stored)
    return {right: weight for right, weight in found.items() if weight}
