"""Attention as two products around a softmax, and that as two reductions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sporec._core.ir.graph import Primitive
from sporec._core.primitives.attention import attention, softmax
from sporec._core.primitives.scalar import exp_nonpositive
from sporec._core.tensors.tensor import Tensor, apply
from sporec._ops.nn.activations import below_peak, normalizer
from sporec._ops.nn.attention_steps import mix, weigh
from sporec.typeinfer.rules.attention import AttentionOptions


def _softmax(x: Tensor, axes: tuple[int, ...]) -> Tensor:
    grown = apply(exp_nonpositive, below_peak(x, axes))
    return grown * (1 / normalizer(grown, axes))


def _attention(query: Tensor, key: Tensor, value: Tensor, scale: Tensor, *masks: Tensor, **attrs: Any) -> Tensor:
    options = AttentionOptions(**attrs)
    return mix(weigh(query, key, scale, masks, options).weights, value, options)


DECOMPOSITIONS: dict[Primitive, Callable[..., Tensor]] = {softmax: _softmax, attention: _attention}
