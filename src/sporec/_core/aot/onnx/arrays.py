"""The views, and the primitives on whole tensors. A rule takes the builder, the node, and the node's inputs."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
from onnx import helper

from sporec._core.aot.onnx.builder import Builder, Inexpressible, Ref, described, where
from sporec._core.ir.graph import Node, Primitive
from sporec._core.primitives import arrays, control, views
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import bool_, float64, int64, uint64
from sporec.typeinfer.shapes import Shape
from sporec.typeinfer.sizes import Dim


def sliced(x: Ref, source: Shape, starts: Shape, steps: Sequence[int], shape: Shape) -> Ref:
    b, forwards = x.builder, []
    for axis, (size, start, step, count) in enumerate(zip(source, starts, steps, shape, strict=True)):
        if not isinstance(step, int):
            raise Inexpressible("a slice whose step is known only at run time")
        if step < 1:  # Slice would count a stop of -1 from the end
            x = x.op("Gather", b.iota(count) * step + b.scalar(start), axis=axis)
        elif (start, step, count) != (0, 1, size):
            forwards.append((start, start + step * count, axis, step))
    return x.op("Slice", *map(b.sizes, zip(*forwards, strict=True))) if forwards else x


def _windows(b: Builder, node: Node, x: Ref) -> Ref:
    window, strides, dilation = (node.attrs[name] for name in ("window", "strides", "dilation"))
    rank, shape = len(window), node.outputs[0].type.shape
    lead = len(shape) - 2 * rank
    for at in reversed(range(rank)):
        starts = (b.iota(shape[lead + at]) * strides[at]).op("Unsqueeze", b.sizes([1]))
        x = x.op("Gather", starts + b.constant(np.arange(window[at]) * dilation[at], int64), axis=lead + at)
    return x.transpose([*range(lead), *range(lead, len(shape), 2), *range(lead + 1, len(shape), 2)])


def _fold_integers(b: Builder, node: Node, x: Ref) -> Ref:
    """A sum or product that is exact and wraps. ONNX Runtime's own take integers through float64."""
    axes, source, result = node.attrs["axes"], node.inputs[0].type.shape, node.outputs[0].type
    count, kept = sizes.product(source[axis] for axis in axes), [a for a in range(len(source)) if a not in axes]
    rows, one = x.transpose([*axes, *kept]).reshape([count, result.size]), x.like(1)
    if node.attrs["kind"] != "prod":
        return one.op("Expand", b.sizes([1, count])).op("MatMul", rows).reshape(result.shape)
    index, going, total = b.fresh("/round", int64), b.fresh("/going", bool_), b.fresh("/carried", int64)
    with b.nested(b.checked) as nodes:
        outputs = [described(going.op("Identity"), ()), described(total * rows.op("Gather", index), (result.size,))]
    inputs = [described(index, ()), described(going, ()), described(total, (result.size,))]
    starts = b.constant(True, bool_), one.op("Expand", b.sizes([result.size]))
    return (
        b.scalar(count)
        .op("Loop", *starts, body=helper.make_graph(nodes, "product", inputs, outputs))
        .reshape(result.shape)
    )


def _reduce(b: Builder, node: Node, x: Ref) -> Ref:
    kind, axes, dtype = (node.attrs[name] for name in ("kind", "axes", "dtype"))

    def over_axes(operator: str, values: Ref) -> Ref:
        return values.op(operator, b.sizes(axes), keepdims=0) if axes else values

    x = x.cast(arrays.accumulator_dtype(kind, dtype)).widened()
    if kind in ("sum", "plain_sum", "quick_sum", "prod"):
        if not dtype.is_float:
            return _fold_integers(b, node, x.cast(int64)).cast(dtype)
        return over_axes("ReduceProd" if kind == "prod" else "ReduceSum", x).cast(dtype)
    if kind not in ("max", "min", "peak"):
        raise Inexpressible(f"the reduction {kind}")
    operator = "ReduceMin" if kind == "min" else "ReduceMax"
    if dtype is uint64:  # with the top bit flipped, these sort as int64 does
        return over_axes(operator, (x ^ 2**63).cast(int64)).cast(dtype) ^ 2**63
    if not dtype.is_float:  # widening changed the result of reducing nothing
        return over_axes(operator, x).op(operator[-3:], arrays.identity(kind, dtype)).cast(dtype)
    is_nan = x.op("IsNaN")  # ONNX does not say what a NaN does to these
    if kind == "peak":
        return over_axes(operator, where(is_nan, -np.inf, x)).cast(dtype)
    return where(over_axes("ReduceMax", is_nan.cast(x.dtype)) > 0, np.nan, over_axes(operator, x)).cast(dtype)


def _scan(b: Builder, node: Node, x: Ref) -> Ref:
    if node.attrs["kind"] != "sum":
        raise Inexpressible(f"a running {node.attrs['kind']}")
    return x.cast(float64 if x.dtype.is_float else int64).op("CumSum", b.scalar(node.attrs["axis"])).cast(x.dtype)


def _argsort(b: Builder, node: Node, x: Ref) -> Ref:
    """TopK leaves open where a NaN goes, so a second pass moves those to the large end."""

    def order(keys: Ref, count: Dim) -> Ref:
        values, places = b.fresh("/sorted", keys.dtype), b.fresh("/places", int64)
        inputs, largest = [keys.name, b.sizes([count]).name], int(node.attrs["descending"])
        b.nodes.append(helper.make_node("TopK", inputs, [values.name, places.name], largest=largest))
        return places

    if not x.dtype.is_float:
        return order((x ^ 2**63 if x.dtype is uint64 else x).cast(int64), node.attrs["count"])
    is_nan = x.widened().op("IsNaN")
    first = order(where(is_nan, 0, x.widened()), node.inputs[0].type.shape[-1])
    second = order(is_nan.cast(int64).op("GatherElements", first, axis=-1), node.attrs["count"])
    return first.op("GatherElements", second, axis=-1)


def _update(b: Builder, node: Node, base: Ref, part: Ref) -> Ref:
    whole, piece = (value.type for value in node.inputs)
    places = sliced(b.iota(whole.size).reshape(whole.shape), whole.shape, shape=piece.shape, **node.attrs)
    flat = base.reshape([whole.size]).op("ScatterND", places.reshape([piece.size, 1]), part.reshape([piece.size]))
    return flat.reshape(whole.shape)


def _combined(b: Builder, combine: str, base: Ref, index: Ref, rows: Ref, shape: Shape) -> Ref:
    dtype, reduction = base.dtype, combine[:3]
    places, orders = index.op("Expand", b.sizes(shape)), reduction in ("max", "min")
    if dtype is uint64 and orders:
        raise Inexpressible(f"a scattered {combine} of uint64")
    base, rows = (x.cast(int64 if dtype is uint64 else dtype).widened() for x in (base, rows.reshape(shape)))
    result = base.op("ScatterElements", places, rows, reduction=reduction)
    if orders and dtype.is_float:  # ONNX does not say what a NaN does to these
        old, new = (x.op("IsNaN").cast(x.dtype) for x in (base, rows))
        result = where(old.op("ScatterElements", places, new, reduction="add") > 0, np.nan, result)
    return result.cast(dtype)


def _scatter(b: Builder, node: Node, base: Ref, index: Ref, rows: Ref) -> Ref:
    """ONNX leaves open which of two writes to a row wins, so the last one is found first."""
    (length, *rest), count = node.inputs[0].type.shape, node.inputs[1].type.size
    if combine := node.attrs.get("combine"):
        return _combined(b, combine, base, index.reshape([count, *[1] * len(rest)]), rows, (count, *rest))
    newer = b.iota(count) + b.scalar(length)
    sources = b.iota(length).op("ScatterElements", index.reshape([count]), newer, reduction="max")
    return base.op("Concat", rows.reshape([count, *rest]), axis=0).op("Gather", sources)


def _matmul(b: Builder, node: Node, left: Ref, right: Ref) -> Ref:
    wide = int64 if left.dtype is uint64 else left.dtype  # ONNX Runtime fails on an empty sum of uint64
    return left.cast(wide).widened().op("MatMul", right.cast(wide).widened()).cast(left.dtype)


def _pad(b: Builder, node: Node, x: Ref) -> Ref:
    margins = [margin[side] for side in (0, 1) for margin in node.attrs["margins"]]
    if all(margin == 0 for margin in margins):
        return x
    return x.widened().op("Pad", b.sizes(margins), x.like(node.attrs["fill"]).widened()).cast(x.dtype)


def _undefined(b: Builder, node: Node) -> Ref:
    dtype, shape = node.outputs[0].type
    return b.constant(0, dtype).op("Expand", b.sizes([size if sizes.is_static(size) else 0 for size in shape]))


def _constant(b: Builder, node: Node) -> Ref:
    return b.constant(node.attrs["array"], node.outputs[0].type.dtype)


RULES: dict[Primitive, Callable[..., Ref]] = {
    views.reshape: lambda b, node, x: x.reshape(node.attrs["shape"]),
    views.transpose: lambda b, node, x: x.transpose(node.attrs["order"]),
    views.broadcast: lambda b, node, x: x.op("Expand", b.sizes(node.attrs["shape"])),
    views.slice_: lambda b, node, x: sliced(x, node.inputs[0].type.shape, **node.attrs),
    views.windows: _windows,
    arrays.constant: _constant,
    arrays.iota: lambda b, node: b.iota(node.attrs["size"]),
    arrays.size_value: lambda b, node: b.scalar(node.attrs["size"]),
    arrays.concat: lambda b, node, first, *rest: first.op("Concat", *rest, axis=node.attrs["axis"]),
    arrays.reduce: _reduce,
    arrays.scan: _scan,
    arrays.argsort: _argsort,
    arrays.gather: lambda b, node, table, index: table.op("Gather", index, axis=node.attrs["axis"]),
    arrays.update: _update,
    arrays.scatter: _scatter,
    arrays.matmul: _matmul,
    arrays.pad: _pad,
    control.undefined: _undefined,
}
