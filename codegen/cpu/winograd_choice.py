"""Which convolutions use Winograd's algorithm: those for which it is faster, and safe.

Its error is small beside the largest value of a patch, but not beside each result: a sum of terms that are all zero or
positive can come out slightly negative, and a tiny one as zero. `sqrt`, `log` and division would turn that into NaN.
So this follows the signs of all that is computed from such a convolution. If an operand of one of those may leave
its domain, every convolution that it depends on is left to the plain product.
"""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from enum import IntEnum

import numpy as np

from sporec._core.ir.graph import Graph, Node, Primitive, Value
from sporec._core.primitives import arrays, control, scalar
from sporec._core.primitives.attention import softmax
from sporec._core.primitives.convolution import implicit_gemm, mixed_matmul
from sporec._core.primitives.views import View
from sporec.codegen.schedule import winograd
from sporec.codegen.schedule.usage import fixed_values


class Sign(IntEnum):
    """What is certain of all elements of a value. Of two, the smaller holds for both."""

    ANY = 0
    NONNEGATIVE = 1
    POSITIVE = 2


_NEEDS = {scalar.sqrt: Sign.NONNEGATIVE, scalar.log1p: Sign.NONNEGATIVE}
_NEEDS |= dict.fromkeys([scalar.log, scalar.log2, scalar.log10], Sign.POSITIVE)
_BOUNDED_DOMAINS = (scalar.asin, scalar.acos, scalar.acosh, scalar.atanh)
_DIVISIONS = (scalar.divide, scalar.floor_divide, scalar.remainder, scalar.fmod)
_KEEP_SIGN: set[Primitive] = {scalar.cast, scalar.sqrt, scalar.log1p, scalar.expm1, scalar.tanh, scalar.erf}
_KEEP_SIGN |= {arrays.gather, arrays.scan, arrays.reduce}
_LEAST_SIGN: set[Primitive] = {scalar.multiply, scalar.divide, scalar.minimum}
_LEAST_SIGN |= {arrays.matmul, mixed_matmul, arrays.concat, arrays.update}


def _constant(value: Value) -> np.ndarray | None:
    node = value.node
    while node and (isinstance(node.primitive, View) or node.primitive is scalar.cast):
        node = node.inputs[0].node
    return node.attrs["array"] if node and node.primitive is arrays.constant else None


def _sign_of_numbers(numbers: np.ndarray | float) -> Sign:
    if np.all(np.greater(numbers, 0)):
        return Sign.POSITIVE
    return Sign.NONNEGATIVE if np.all(np.greater_equal(numbers, 0)) else Sign.ANY


def _sources_of(graph: Graph) -> dict[Value, Sequence[Value]]:
    """The floats that each value is computed from. An error does not pass through a comparison or an index."""
    sources: dict[Value, Sequence[Value]] = {}
    for node in graph.walk():
        for at, output in enumerate(node.outputs):
            if node.primitive is control.cond:
                sources[output] = [arm.results[at] for arm in node.regions]
            elif node.primitive is control.loop:
                (body,) = node.regions
                sources[output] = sources[body.parameters[at]] = [node.inputs[at + 1], body.results[at + 1]]
            else:
                sources[output] = node.inputs
    return {value: found for value, found in sources.items() if value.type.dtype.kind in "fc"}


def _reachable(starts: list[Value], edges: Mapping[Value, Sequence[Value]]) -> set[Value]:
    found, pending = set(starts), list(starts)
    while pending:
        new = set(edges.get(pending.pop(), ())) - found
        found |= new
        pending += new
    return found


class _Signs:
    def __init__(self, graph: Graph, inexact: set[Value]) -> None:
        self._inexact = inexact
        self._known: dict[Value, Sign] = {}
        for node in graph.walk():
            if len(node.outputs) == 1 and node.outputs[0] in inexact and node.primitive is not implicit_gemm:
                self._known[node.outputs[0]] = self._of_result(node)

    def of(self, value: Value) -> Sign:
        if value in self._inexact:
            return self._known.get(value, Sign.ANY)
        # A weight or an optimiser's state that leaves a domain does so in eager mode too.
        numbers = _constant(value)
        return Sign.POSITIVE if numbers is None else _sign_of_numbers(numbers)

    def _is_shown(self, value: Value) -> bool:
        return value in self._inexact or _constant(value) is not None

    def _of_result(self, node: Node) -> Sign:
        primitive, inputs = node.primitive, node.inputs
        signs = [self.of(value) for value in inputs]
        if isinstance(primitive, View) or primitive in _KEEP_SIGN:
            return signs[0]
        if primitive in (scalar.exp, scalar.exp_nonpositive, scalar.cosh, scalar.erfc, softmax):
            return Sign.POSITIVE
        if primitive is scalar.absolute or (primitive is scalar.multiply and inputs[0] is inputs[1]):
            return max(signs[0], Sign.NONNEGATIVE)
        if primitive in _LEAST_SIGN:
            return min(signs)
        if primitive is scalar.add:
            return max(signs) if min(signs) > Sign.ANY else Sign.ANY
        if primitive is scalar.maximum:
            return max(signs) if min(signs) > Sign.ANY or all(map(self._is_shown, inputs)) else Sign.ANY
        if primitive is scalar.select:
            return min(signs[1:])
        if primitive is arrays.pad:
            return min(signs[0], _sign_of_numbers(node.attrs["fill"]))
        if primitive is scalar.power:
            exponent = _constant(inputs[1])
            is_even = exponent is not None and bool(np.all(exponent % 2 == 0))
            return max(signs[0], Sign.NONNEGATIVE) if is_even else signs[0]
        return Sign.ANY

    def endangered(self, node: Node) -> Sequence[Value]:
        """The operands that the error could take out of the node's domain."""
        primitive, inputs = node.primitive, node.inputs
        if primitive in _BOUNDED_DOMAINS or (primitive in (control.host, control.routine_call) and node.outputs):
            return inputs
        if primitive in _DIVISIONS:
            return inputs[1:] if self.of(inputs[1]) < Sign.POSITIVE else ()
        if primitive is scalar.power:
            return inputs[:1] if self.of(inputs[0]) < _needed_of_base(_constant(inputs[1])) else ()
        return inputs if primitive in _NEEDS and self.of(inputs[0]) < _NEEDS[primitive] else ()


def _needed_of_base(exponent: np.ndarray | None) -> Sign:
    if exponent is None or np.any(exponent < 0):
        return Sign.POSITIVE
    return Sign.ANY if np.all(exponent % 1 == 0) else Sign.NONNEGATIVE


def _is_enabled() -> bool:
    setting = os.environ.get("SPOREC_WINOGRAD", "").strip() or "1"
    if setting not in ("0", "1"):
        raise ValueError(f"SPOREC_WINOGRAD must be 0 or 1, got {setting!r}")
    return setting == "1"


def _fastest_with_winograd(graph: Graph, weights: Collection[int]) -> list[Node]:
    suitable = [node for node in graph.walk() if node.primitive is implicit_gemm and winograd.suits(node)]
    fixed = fixed_values(graph, [graph.parameters[at] for at in weights]) if suitable else set()
    return [node for node in suitable if winograd.pays(node, is_prepared=node.inputs[1] in fixed)]


def winograd_nodes(graph: Graph, weights: Collection[int]) -> set[Node]:
    candidates = _fastest_with_winograd(graph, weights)
    if not candidates or not _is_enabled():
        return set()
    sources = _sources_of(graph)
    users: dict[Value, list[Value]] = defaultdict(list)
    for value, found in sources.items():
        for source in found:
            users[source].append(value)
    signs = _Signs(graph, _reachable([node.outputs[0] for node in candidates], users))
    endangered = [value for node in graph.walk() for value in signs.endangered(node)]
    endangered += [value for value in graph.results if graph.keeps_signs and signs.of(value) is Sign.ANY]
    unsafe = _reachable(endangered, sources)
    return {node for node in candidates if node.outputs[0] not in unsafe}
