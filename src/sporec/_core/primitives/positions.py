"""What a graph shows about the positions of a gather or a scatter."""

from __future__ import annotations

from sporec._core.ir.graph import Node, Primitive, Value
from sporec._core.primitives import arrays, scalar, views
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import int64
from sporec.typeinfer.sizes import Dim


def _source(value: Value, primitive: Primitive, keeps_shape: bool = False) -> Node | None:
    """The node of this primitive that it is a copy of, or unless `keeps_shape` also a reshape."""
    while (node := value.node) and node.primitive is not primitive:
        if node.primitive not in (views.reshape, scalar.cast) or node.inputs[0].type.dtype is not value.type.dtype:
            return None
        if keeps_shape and node.inputs[0].type != value.type:
            return None
        value = node.inputs[0]
    return node


def counted_axis(value: Value) -> tuple[int, Dim] | None:
    """If it is 0, 1, 2 ... along its only axis of any length: that axis, counted from the back, and the length."""
    shape = value.type.shape
    long = [at for at, size in enumerate(shape) if size != 1]
    if len(long) > 1 or not _source(value, arrays.iota):
        return None
    return (long[0] - len(shape) if long else 0), value.type.size


def is_bounding(node: Node) -> bool:
    """Whether it gives its positions back as they are, by a gather from all that there can be."""
    table = node.inputs[0].node if node.primitive is arrays.gather else None
    return table is not None and table.primitive is arrays.iota


def _size(value: Value) -> Dim | None:
    if (node := _source(value, arrays.constant)) and value.type == (int64, ()):
        return int(node.attrs["array"].item())
    return node.attrs["size"] if (node := _source(value, arrays.size_value)) else None


def _limit(value: Value) -> Dim | None:
    if counted := counted_axis(value):
        return counted[1]
    node = _source(value, arrays.gather)
    return node.inputs[0].type.size if node and is_bounding(node) else None


def _telling_axes(flat: Value) -> dict[int, Dim]:
    """Axes, with their lengths, along which no two of the positions are the same."""
    if counted := counted_axis(flat):
        return dict([counted])
    total = _source(flat, scalar.add, keeps_shape=True)
    product = total and _source(total.inputs[0], scalar.multiply, keeps_shape=True)
    if not total or not product:
        return {}
    high, radix, low = product.inputs[0], _size(product.inputs[1]), total.inputs[1]
    limit = _limit(low)
    if radix is None or limit is None or not sizes.is_nonnegative(radix - limit):
        return {}
    return _telling_axes(high) | _telling_axes(low)


def most_repeats(positions: Value) -> Dim:
    """How often one position can occur."""
    count = positions.type.size
    while positions.node and positions.node.primitive is views.reshape:
        positions = positions.node.inputs[0]
    distinct = sizes.product(_telling_axes(positions).values())
    return count if distinct == 0 else sizes.exact_quotient(count, distinct) or count
