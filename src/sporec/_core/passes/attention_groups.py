"""Finding grouped heads that are spelled by hand, as keys and values in which each head is repeated.

However the repeat is spelled, it is views and copies, through which a head's index reaches memory only by its quotient.
"""

from __future__ import annotations

from sporec._core.ir.graph import Node, Value
from sporec._core.primitives import scalar, views
from sporec._core.primitives.attention import attention
from sporec.typeinfer import sizes
from sporec.typeinfer.shapes import TensorType


def _source_index(x: Value, index: views.Index) -> views.Index:
    """Where an element comes from, under all views and casts."""
    while (node := x.node) and (isinstance(node.primitive, views.View) or node.primitive is scalar.cast):
        x = node.inputs[0]
        if isinstance(node.primitive, views.View):
            index = node.primitive.locate(index, x.type.shape, **node.attrs)
    return index


def _is_repeated(x: Value, times: int) -> bool:
    *lead, heads, rows, columns = x.type.shape
    *index, group, within, row, column = (
        sizes.symbol("i", size) for size in (*lead, heads // times, times, rows, columns)
    )
    place = *(axis.dim for axis in index), group.dim * times + within.dim, row.dim, column.dim
    return within not in sizes.symbols_in(*_source_index(x, place))


def _first_of_each_group(x: Value, times: int, user: Node) -> Node:
    *lead, heads, rows, columns = x.type.shape
    shape, steps = (*lead, heads // times, rows, columns), (*[1] * len(lead), times, 1, 1)
    attrs = {"starts": (0,) * len(shape), "steps": steps, "shape": shape}
    node = Node(views.slice_, (x,), attrs, user.origin, is_rebuilt=user.is_rebuilt)
    node.define(TensorType(x.type.dtype, shape))
    return node


def share_repeated_heads(node: Node) -> list[Node]:
    """What stands for a node: grouped attention if that is what it spells, or else the node itself."""
    if node.primitive is not attention or node.attrs["is_grouped"]:
        return [node]
    query, key, value, *rest = node.inputs
    heads, *others = (x.type.shape[-3] if len(x.type.shape) > 2 else 1 for x in (query, key, value))
    if not isinstance(heads, int) or others != [heads, heads] or 0 in (key.type.size, value.type.size):
        return [node]
    for times in range(heads, 1, -1):
        if heads % times == 0 and _is_repeated(key, times) and _is_repeated(value, times):
            parts = [_first_of_each_group(x, times, node) for x in (key, value)]
            node.inputs = query, *(part.outputs[0] for part in parts), *rest
            node.attrs = {**node.attrs, "is_grouped": True}
            return [*parts, node]
    return [node]
