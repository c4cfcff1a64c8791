"""Finding attention that is spelled by hand: a product, a scale, masks or biases, a softmax and another product.

It becomes the primitive only if nothing else reads what lies between the products, and the primitive rounds in the same
places. A variant that the primitive cannot express, such as one that caps its scores, keeps its nodes. Its products are
marked as the primitive's would be, so that the scheduler still fuses them.
"""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from sporec._core.ir.graph import Graph, Node, Primitive, Value
from sporec._core.passes.attention_groups import share_repeated_heads
from sporec._core.passes.cleanup import drop_dead
from sporec._core.primitives import arrays, scalar, views
from sporec._core.primitives.attention import attention, softmax
from sporec._core.primitives.convolution import mixed_matmul
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import DType
from sporec.typeinfer.promotion import promote
from sporec.typeinfer.rules.attention import AttentionOptions, summed_in
from sporec.typeinfer.shapes import Shape, TensorType

LONGEST_PATH = 32  # nodes from one product to the other

_PRODUCTS = (arrays.matmul, mixed_matmul)
_EXPONENTIALS = (softmax, scalar.exp, scalar.exp_nonpositive)
# The inputs through which the scores may come.
_SCORE_INPUTS: dict[Primitive, tuple[int, ...]] = {
    softmax: (0,),
    scalar.cast: (0,),
    scalar.multiply: (0, 1),
    scalar.divide: (0,),
    scalar.add: (0, 1),
    scalar.subtract: (0,),
    scalar.select: (1, 2),
}


class _Step(NamedTuple):
    node: Node
    at: int  # the input that holds the scores

    @property
    def before(self) -> TensorType:
        return self.node.inputs[self.at].type

    @property
    def after(self) -> TensorType:
        return self.node.outputs[0].type


@dataclass
class _Spelling:
    """What the steps between the products do."""

    score_dtype: DType
    weight_dtype: DType
    scaling: _Step | None = None
    masking: list[_Step] = field(default_factory=list)
    fill: float = -math.inf


def _only_reshapes(node: Node) -> bool:
    if node.primitive is views.transpose:
        moved = [axis for axis in node.attrs["order"] if node.inputs[0].type.shape[axis] != 1]
        return moved == sorted(moved)
    return node.primitive is views.reshape


def _paths_to(value: Value, private: set[Value], room: int) -> list[tuple[Node, list[_Step]]]:
    """Each product from which the value is computed through private values, and the steps from there."""
    node = value.node
    if node is None or value not in private or room == 0:
        return []
    if node.primitive in _PRODUCTS:
        return [(node, [])]
    places = (0,) if _only_reshapes(node) else _SCORE_INPUTS.get(node.primitive, ())
    return [
        (first, [*steps, _Step(node, at)])
        for at in places
        for first, steps in _paths_to(node.inputs[at], private, room - 1)
    ]


def _widens(step: _Step) -> bool:
    return step.after.dtype.is_float and promote([step.before.dtype, step.after.dtype]) is step.after.dtype


def _rounding(casts: list[_Step], dtype: DType) -> DType | None:
    """The dtype to which some casts round, if only the first of them can."""
    if not casts or not casts[0].after.dtype.is_float:
        return None if casts else dtype
    if not all(map(_widens, casts[1:])):
        return None
    return dtype if _widens(casts[0]) else casts[0].after.dtype


def _fill_of(step: _Step) -> float | None:
    node = step.node.inputs[3 - step.at].node
    is_number = node is not None and node.primitive is arrays.constant and node.attrs["array"].ndim == 0
    return float(node.attrs["array"]) if node and is_number else None


def _spelling_of(first: Node, steps: list[_Step]) -> _Spelling | None:
    casts: list[list[_Step]] = [[]]  # those before each step of work, and those after the last
    work: list[_Step] = []
    for step in steps:
        if step.node.primitive is scalar.cast and step.before.dtype is not step.after.dtype:
            casts[-1].append(step)
        elif step.node.primitive is not scalar.cast and not _only_reshapes(step.node):
            work.append(step)
            casts.append([])
    if [step for step in work if step.node.primitive is softmax] != work[-1:] or not work:
        return None
    *scoring, normalizing = work
    summed = first.outputs[0].type.dtype
    score_dtype = _rounding(casts[0], summed)
    weight_dtype = _rounding(casts[-1], normalizing.after.dtype)
    if not score_dtype or not weight_dtype or summed is not summed_in(score_dtype):
        return None
    if not all(_widens(cast) for between in casts[1:-1] for cast in between):
        return None

    spelling, dtype, fills = _Spelling(score_dtype, weight_dtype), score_dtype, set()
    for step in scoring:
        if step.node.primitive in (scalar.multiply, scalar.divide):
            if step is not scoring[0]:
                return None
            spelling.scaling = step
        else:
            spelling.masking.append(step)
        if step.node.primitive is scalar.select:
            fills.add(_fill_of(step))
            if step.after.dtype is not dtype and _fill_of(step) != -math.inf:  # the number may not fit the narrow one
                return None
        else:
            dtype = step.after.dtype
    fill = fills.pop() if fills else -math.inf
    if fills or fill is None or normalizing.after.dtype is not summed_in(dtype):
        return None
    spelling.fill = fill
    return spelling if normalizing.node.attrs["axes"] == (len(normalizing.after.shape) - 1,) else None


def _keeps_rows(scores: Shape, steps: list[_Step]) -> bool:
    """Whether reshapes on the way only regroup the batch, so that all steps can be taken in the shape of the last."""
    weights = steps[-1].after.shape
    if scores[-2:] != weights[-2:] or sizes.product(scores[:-2]) != sizes.product(weights[:-2]):
        return False
    work = [step for step in steps if not _only_reshapes(step.node)]
    rows = [step.after.shape[-1] for step in work if step.node.primitive is softmax]
    return rows == [scores[-1]] and all(step.before.shape == step.after.shape for step in work)


class _Rewrite:
    """Makes the inputs of the primitive. It needs no new checks, since those of the old nodes stay."""

    def __init__(self, last: Node, is_reshaped: bool) -> None:
        self.last, self.is_reshaped = last, is_reshaped
        self.weights = last.inputs[0].type.shape
        self.nodes: list[Node] = []

    def add(self, primitive: Primitive, inputs: tuple[Value, ...], kind: TensorType, **attrs: Any) -> Value:
        self.nodes.append(Node(primitive, inputs, attrs, self.last.origin, is_rebuilt=self.last.is_rebuilt))
        return self.nodes[-1].define(kind)[0]

    def regrouped(self, x: Value, old: Shape, new: Shape) -> Value:
        """What broadcasts to the shape `old`, for the same elements in the shape `new`."""
        if not self.is_reshaped or old == new or not x.type.shape:
            return x
        if x.type.shape != old:
            x = self.add(views.broadcast, (x,), TensorType(x.type.dtype, old), shape=old)
        return self.add(views.reshape, (x,), TensorType(x.type.dtype, new), shape=new)

    def side(self, x: Value, first: Node) -> Value:
        batch, matrix = first.outputs[0].type.shape[:-2], x.type.shape[-2:]
        return self.regrouped(x, (*batch, *matrix), (*self.weights[:-2], *matrix))

    def transposed(self, x: Value) -> Value:
        *batch, rows, columns = x.type.shape
        order = (*range(len(batch)), len(batch) + 1, len(batch))
        if x.node and x.node.primitive is views.transpose and x.node.attrs["order"] == order:
            return x.node.inputs[0]
        return self.add(views.transpose, (x,), TensorType(x.type.dtype, (*batch, columns, rows)), order=order)

    def scale(self, spelling: _Spelling) -> Value:
        if spelling.scaling:
            return self.operand(spelling.scaling)
        dtype = spelling.score_dtype
        return self.add(arrays.constant, (), TensorType(dtype, ()), array=np.ones((), dtype.numpy))

    def operand(self, step: _Step) -> Value:
        node = step.node
        x = node.inputs[0 if node.primitive is scalar.select else 1 - step.at]
        if node.primitive is scalar.subtract:
            x = self.add(scalar.negative, (x,), x.type)
        elif node.primitive is scalar.select and step.at == 2:
            x = self.add(scalar.invert, (x,), x.type)
        return self.regrouped(x, step.after.shape, self.weights)


def _rewritten(last: Node, private: set[Value]) -> list[Node]:
    """What stands for a product: the attention that it ends, or else the product itself."""
    for first, steps in _paths_to(last.inputs[0], private, LONGEST_PATH):
        spelling = _spelling_of(first, steps)
        is_reshaped = any(_only_reshapes(step.node) and step.before != step.after for step in steps)
        if not spelling or (is_reshaped and not _keeps_rows(first.outputs[0].type.shape, steps)):
            continue
        rewrite = _Rewrite(last, is_reshaped)
        query = rewrite.side(first.inputs[0], first)
        key = rewrite.side(rewrite.transposed(first.inputs[1]), first)
        last.inputs = (query, key, last.inputs[1], rewrite.scale(spelling), *map(rewrite.operand, spelling.masking))
        last.primitive = attention
        last.attrs = AttentionOptions(
            spelling.score_dtype,
            spelling.weight_dtype,
            last.outputs[0].type.dtype,
            divides=spelling.scaling is not None and spelling.scaling.node.primitive is scalar.divide,
            fill=spelling.fill,
        )._asdict()
        return [*rewrite.nodes, last]
    return [last]


def _scoring_product(weights: Value) -> Node | None:
    """The nearest product that gives the weights, element by element, by way of a softmax or an exponential."""
    frontier = [(weights, False)]
    for _ in range(LONGEST_PATH):
        earlier: list[tuple[Value, bool]] = []
        for value, is_exponent in frontier:
            node = value.node
            if node is None or value.type.size != weights.type.size:
                continue
            if node.primitive in _PRODUCTS and is_exponent:
                return node
            if isinstance(node.primitive, scalar.Elementwise) or node.primitive is softmax or _only_reshapes(node):
                earlier += [(x, is_exponent or node.primitive in _EXPONENTIALS) for x in node.inputs]
        frontier = list(dict.fromkeys(earlier))
    return None


def _mark_variant(last: Node) -> None:
    first = _scoring_product(last.inputs[0])
    if first and not first.part_of:
        first.part_of = last.part_of = Node(attention, (), {}, last.origin)  # it is in no graph, and only pairs them


def find_attention(graph: Graph) -> None:
    if not any(node.primitive in (*_EXPONENTIALS, attention) for node in graph.walk()):
        return
    drop_dead(graph)  # weights that a layer returns, and nobody reads, have no other user
    regions = [graph, *(region for node in graph.walk() for region in node.regions)]
    uses = Counter(value for node in graph.walk() for value in node.inputs)
    uses.update(value for region in regions for value in region.results)
    for region in regions:
        private = {value for node in region.nodes for value in node.outputs if uses[value] == 1}
        nodes: list[Node] = []
        for node in region.nodes:
            nodes += _rewritten(node, private) if node.primitive in _PRODUCTS else [node]
        region.nodes = [part for node in nodes for part in share_repeated_heads(node)]
    drop_dead(graph)
    for node in graph.walk():
        if node.primitive in _PRODUCTS:
            _mark_variant(node)
