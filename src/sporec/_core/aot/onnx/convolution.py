"""Convolutions as ONNX's own operators. ONNX Runtime has them for float32 sums; others are decomposed."""

from __future__ import annotations

from collections.abc import Callable

from sporec._core.aot.onnx.builder import Builder, Ref
from sporec._core.ir.graph import Node, Primitive
from sporec._core.primitives.convolution import convolution, convolution_transpose
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import float32
from sporec.typeinfer.sizes import Dim


def _has_kernel(node: Node) -> bool:
    weight = node.inputs[1].type
    is_static = sizes.is_static(weight.shape, node.attrs["groups"])
    return node.attrs["dtype"] is float32 and is_static and weight.size != 0


def _padded(b: Builder, x: Ref, befores: list[Dim], afters: list[Dim]) -> Ref:
    """Along the spatial axes. A negative margin cuts."""
    return x.op("Pad", b.sizes([0, 0, *befores, 0, 0, *afters]))


def _windowed(kind: str, node: Node, x: Ref, weight: Ref, pads: list[Dim]) -> Ref:
    return x.op(
        kind,
        weight.cast(float32),
        kernel_shape=node.inputs[1].type.shape[2:],
        strides=node.attrs["strides"],
        dilations=node.attrs["dilation"],
        group=node.attrs["groups"],
        pads=pads,
    )


def _convolution(b: Builder, node: Node, x: Ref, weight: Ref) -> Ref:
    befores, afters = map(list, zip(*node.attrs["margins"], strict=True))
    if sizes.is_static(*befores, *afters):
        return _windowed("Conv", node, x.cast(float32), weight, befores + afters)
    return _windowed("Conv", node, _padded(b, x.cast(float32), befores, afters), weight, [0, 0] * len(befores))


def _transpose(b: Builder, node: Node, x: Ref, weight: Ref) -> Ref:
    attrs, places, window = node.attrs, node.inputs[0].type.shape[2:], node.inputs[1].type.shape[2:]
    starts, beyond = list(attrs["starts"]), []
    for at, start in enumerate(starts):
        reached = (places[at] - 1) * attrs["strides"][at] + (window[at] - 1) * attrs["dilation"][at] + 1
        beyond.append(reached - start - attrs["lengths"][at])
    if all(isinstance(cut, int) and cut >= 0 for cut in (*starts, *beyond)):
        return _windowed("ConvTranspose", node, x.cast(float32), weight, starts + beyond)
    whole = _windowed("ConvTranspose", node, x.cast(float32), weight, [0, 0] * len(starts))
    longer = _padded(b, whole, [0] * len(starts), [sizes.relu(-cut) for cut in beyond])
    return _padded(b, longer, [-start for start in starts], [-sizes.relu(cut) for cut in beyond])


RULES: dict[Primitive, tuple[Callable[[Node], bool], Callable[..., Ref]]] = {
    convolution: (_has_kernel, _convolution),
    convolution_transpose: (_has_kernel, _transpose),
}
