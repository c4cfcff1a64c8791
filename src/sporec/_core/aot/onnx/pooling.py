"""Window reductions as ONNX's pooling operators, so that the runtime need not copy their windows out."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from sporec._core.aot.onnx.builder import Builder, Ref, where
from sporec._core.ir.graph import Node, Primitive
from sporec._core.primitives.arrays import identity, is_short_sum
from sporec._core.primitives.pooling import window_max, window_sum
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import float32, float64


def _padded_planes(b: Builder, node: Node, x: Ref, fill: float) -> Ref:
    """As images of one channel: ONNX Runtime takes an empty batch, but no image without channels."""
    shape = node.inputs[0].type.shape
    befores, afters = zip(*node.attrs["margins"], strict=True)
    rank = len(befores)
    planes = x.reshape([sizes.product(shape[:-rank]), 1, *shape[-rank:]])
    if all(margin == 0 for margin in (*befores, *afters)):
        return planes
    return planes.op("Pad", b.sizes([0, 0, *befores, 0, 0, *afters]), fill)


def _fits_a_float(node: Node) -> bool:
    dtype = node.inputs[0].type.dtype
    return dtype.is_float or dtype.itemsize < 8


def _max(b: Builder, node: Node, x: Ref) -> Ref:
    """MaxPool loses NaN, and may give the lowest finite float for -inf. So a second one pools the kinds of value."""
    dtype, shape = node.outputs[0].type
    exact = float32 if dtype is float32 or dtype.itemsize < 4 else float64
    planes = _padded_planes(b, node, x.cast(exact), identity("max", dtype))

    def pooled(values: Ref) -> Ref:
        attrs = node.attrs
        return values.op("MaxPool", kernel_shape=attrs["window"], strides=attrs["strides"], dilations=attrs["dilation"])

    maxima = pooled(planes)
    if dtype.is_float:
        # 0 for -inf, 1 for any other number, and 2 for NaN.
        kinds = pooled((planes > -np.inf).cast(float32) + planes.op("IsNaN").cast(float32) * 2)
        maxima = where(kinds > 1, np.nan, where(kinds < 1, -np.inf, maxima))
    return maxima.cast(dtype).reshape(shape)


def _is_plain_average(node: Node) -> bool:
    """AveragePool has no dilation in this opset, and adds in float32."""
    is_short = is_short_sum(math.prod(node.attrs["window"]))
    return node.inputs[0].type.dtype is float32 and is_short and set(node.attrs["dilation"]) == {1}


def _sum(b: Builder, node: Node, x: Ref) -> Ref:
    window = node.attrs["window"]
    planes = _padded_planes(b, node, x, 0)
    means = planes.op("AveragePool", kernel_shape=window, strides=node.attrs["strides"], count_include_pad=1)
    return (means * math.prod(window)).reshape(node.outputs[0].type.shape)


RULES: dict[Primitive, tuple[Callable[[Node], bool], Callable[..., Ref]]] = {
    window_max: (_fits_a_float, _max),
    window_sum: (_is_plain_average, _sum),
}
