"""Each window reduction has an adjoint, whose own adjoint closes the circle. A batch is one more leading axis."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sporec._core.autodiff.batched import Input
from sporec._core.ir.graph import Primitive
from sporec._core.primitives.pooling import (
    window_argmax,
    window_max,
    window_max_gather,
    window_max_scatter,
    window_sum,
    window_sum_transpose,
)
from sporec._core.tensors.tensor import Tensor, apply
from sporec._ops.operands import dims
from sporec.typeinfer.shapes import Shape
from sporec.typeinfer.sizes import Dim


def _of_max(g: Tensor, y: Tensor, x: Tensor, **attrs: Any) -> Tensor:
    return apply(window_max_scatter, g, x, y, **attrs)


def _of_scatter(g: Tensor, y: Tensor, source: Tensor, x: Tensor, maxima: Tensor, **attrs: Any) -> Tensor:
    return apply(window_max_gather, g, x, maxima, **attrs)


def _of_gather(g: Tensor, y: Tensor, source: Tensor, x: Tensor, maxima: Tensor, **attrs: Any) -> Tensor:
    return apply(window_max_scatter, g, x, maxima, **attrs)


def _of_sum(g: Tensor, y: Tensor, x: Tensor, **attrs: Any) -> Tensor:
    return apply(window_sum_transpose, g, lengths=dims(x)[-len(attrs["window"]) :], **attrs)


def _of_sum_transpose(g: Tensor, y: Tensor, source: Tensor, lengths: Shape, **attrs: Any) -> Tensor:
    return apply(window_sum, g, **attrs)


GRADIENTS: dict[Primitive, Any] = {
    window_max: [_of_max],
    window_max_scatter: [_of_scatter, None, None],
    window_max_gather: [_of_gather, None, None],
    window_argmax: (),
    window_sum: [_of_sum],
    window_sum_transpose: [_of_sum_transpose],
}


def _batched(primitive: Primitive) -> Callable[..., Tensor]:
    def rule(size: Dim, *inputs: Input, **attrs: Any) -> Tensor:
        return apply(primitive, *(x.full(size) for x in inputs), **attrs)

    return rule


def _batched_at_winners(primitive: Primitive) -> Callable[..., Tensor]:
    def rule(size: Dim, source: Input, x: Input, maxima: Input, **attrs: Any) -> Tensor:
        if not x.is_batched and not maxima.is_batched:  # as in a Jacobian: the winners are found once for all rows
            return apply(primitive, source.tensor, x.tensor, maxima.tensor, **attrs)
        rank = len(source.shape)
        deciding = (Input(part.full(size), True).aligned(size, rank) for part in (x, maxima))
        return apply(primitive, source.full(size), *deciding, **attrs)

    return rule


BATCH_RULES: dict[Primitive, Callable[..., Tensor]] = {
    window_max: _batched(window_max),
    window_max_scatter: _batched_at_winners(window_max_scatter),
    window_max_gather: _batched_at_winners(window_max_gather),
    window_argmax: _batched(window_argmax),
    window_sum: _batched(window_sum),
    window_sum_transpose: _batched(window_sum_transpose),
}
