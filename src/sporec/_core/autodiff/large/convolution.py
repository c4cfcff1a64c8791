"""Convolution and its two adjoints are each other's gradients, to any order. A batch of them is more groups."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sporec._core.autodiff.batched import Input, by_element, moved, reshaped
from sporec._core.ir.graph import Primitive
from sporec._core.primitives import arrays, views
from sporec._core.primitives.convolution import (
    convolution,
    convolution_transpose,
    convolution_weight_gradient,
    mixed_matmul,
)
from sporec._core.tensors.tensor import Tensor, apply
from sporec._ops.array.shaping import swapaxes
from sporec._ops.linalg.matmuls import matmul_in
from sporec._ops.nn.correlation import correlated, first_places
from sporec._ops.operands import dims
from sporec.typeinfer import sizes
from sporec.typeinfer.rules.convolution import Ints, Margins
from sporec.typeinfer.shapes import Shape
from sporec.typeinfer.sizes import Dim, likely


def _window_of(weight: Tensor) -> Ints:
    return tuple(map(likely, dims(weight)[2:]))


def _by_input(g: Tensor, y: Tensor, x: Tensor, weight: Tensor, margins: Margins, **attrs: Any) -> Tensor:
    starts = tuple(before for before, _ in margins)
    return apply(convolution_transpose, g, weight, starts=starts, lengths=dims(x)[2:], **attrs)


def _by_weight(g: Tensor, y: Tensor, x: Tensor, weight: Tensor, **attrs: Any) -> Tensor:
    return apply(convolution_weight_gradient, x, g, window=_window_of(weight), **attrs)


def _covering(x: Tensor, weight: Tensor, starts: Shape, lengths: Shape, attrs: dict[str, Any]) -> Margins:
    """Margins for the result of a transposed convolution, with which it has a window for each place of `x`."""
    margins = []
    for at, (start, length) in enumerate(zip(starts, lengths, strict=True)):
        span = (dims(weight)[at + 2] - 1) * attrs["dilation"][at] + 1
        reached = (dims(x)[at + 2] - 1) * attrs["strides"][at] + span
        margins.append((start, sizes.relu(reached - start - length)))
    return tuple(margins)


def _transpose_by_input(
    g: Tensor, y: Tensor, x: Tensor, weight: Tensor, starts: Shape, lengths: Shape, **attrs: Any
) -> Tensor:
    margins = _covering(x, weight, starts, lengths, attrs)
    return first_places(correlated(g, weight, margins=margins, **attrs), dims(x)[2:])


def _transpose_by_weight(
    g: Tensor, y: Tensor, x: Tensor, weight: Tensor, starts: Shape, lengths: Shape, **attrs: Any
) -> Tensor:
    return _by_weight(x, y, g, weight, margins=_covering(x, weight, starts, lengths, attrs), **attrs)


def _weight_gradient_by_input(h: Tensor, y: Tensor, x: Tensor, g: Tensor, window: Ints, **attrs: Any) -> Tensor:
    return _by_input(g, y, x, h, **attrs)


def _weight_gradient_by_cotangent(h: Tensor, y: Tensor, x: Tensor, g: Tensor, window: Ints, **attrs: Any) -> Tensor:
    return first_places(correlated(x, h, **attrs), dims(g)[2:])


def _is_transposed(x: Tensor) -> bool:
    node = x._traced.storage.read().node if x._traced else None
    while node and node.primitive is views.reshape:
        node = node.inputs[0].node
    return node is not None and node.primitive is views.transpose and node.attrs["order"][-1] != x.ndim - 1


def _matmul_by_left(g: Tensor, y: Tensor, a: Tensor, b: Tensor, **_: Any) -> Tensor:
    return matmul_in(y.dtype, g, swapaxes(b, -1, -2))


def _matmul_by_right(g: Tensor, y: Tensor, a: Tensor, b: Tensor, **_: Any) -> Tensor:
    if _is_transposed(b):  # as a Dense layer's weight is: its gradient then lies as the weight itself does
        return swapaxes(matmul_in(y.dtype, swapaxes(g, -1, -2), a), -1, -2)
    return matmul_in(y.dtype, swapaxes(a, -1, -2), g)


GRADIENTS: dict[Primitive, Any] = {
    convolution: [_by_input, _by_weight],
    convolution_transpose: [_transpose_by_input, _transpose_by_weight],
    convolution_weight_gradient: [_weight_gradient_by_input, _weight_gradient_by_cotangent],
    arrays.matmul: [_matmul_by_left, _matmul_by_right],
    mixed_matmul: [_matmul_by_left, _matmul_by_right],
}


def _merged(size: Dim, x: Input, axis: int) -> Tensor:
    """The examples one after the other, along an axis of their own."""
    return reshaped(moved(x.full(size), 0, axis), *x.shape[:axis], size * x.shape[axis], *x.shape[axis + 1 :])


def _split(size: Dim, x: Tensor, axis: int, length: Dim) -> Tensor:
    return moved(reshaped(x, *dims(x)[:axis], size, length, *dims(x)[axis + 1 :]), axis, 0)


def _batched_images(primitive: Primitive, channels_of: Callable[[Shape, Dim], Dim]) -> Callable[..., Tensor]:
    def rule(size: Dim, x: Input, weight: Input, groups: Dim, **attrs: Any) -> Tensor:
        if not weight.is_batched:
            result = apply(primitive, _merged(size, x, 0), weight.tensor, groups=groups, **attrs)
            return _split(size, result, 0, x.shape[0])
        result = apply(primitive, _merged(size, x, 1), _merged(size, weight, 0), groups=size * groups, **attrs)
        return _split(size, result, 1, channels_of(weight.shape, groups))

    return rule


def _batched_weight_gradient(size: Dim, x: Input, g: Input, groups: Dim, **attrs: Any) -> Tensor:
    result = apply(convolution_weight_gradient, _merged(size, x, 1), _merged(size, g, 1), groups=size * groups, **attrs)
    return _split(size, result, 0, g.shape[1])


def _batched_matmul(primitive: Primitive) -> Callable[..., Tensor]:
    def rule(size: Dim, a: Input, b: Input, **attrs: Any) -> Tensor:
        if b.is_batched or len(a.shape) != len(b.shape) or set(a.shape[:-2] + b.shape[:-2]) - {1}:
            return by_element(primitive)(size, a, b, **attrs)
        *ones, rows, depth = a.shape  # one tall product, which packs the right side once
        tall = reshaped(a.tensor, *ones, size * rows, depth)
        return reshaped(apply(primitive, tall, b.tensor, **attrs), size, *ones, rows, b.shape[-1])

    return rule


BATCH_RULES: dict[Primitive, Callable[..., Tensor]] = {
    convolution: _batched_images(convolution, lambda weight, groups: weight[0]),
    convolution_transpose: _batched_images(convolution_transpose, lambda weight, groups: weight[1] * groups),
    convolution_weight_gradient: _batched_weight_gradient,
    arrays.matmul: _batched_matmul(arrays.matmul),
    mixed_matmul: _batched_matmul(mixed_matmul),
}
