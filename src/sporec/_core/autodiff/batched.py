"""The inputs of a batching rule, and the steps that many rules take."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sporec._core.ir.graph import Primitive
from sporec._core.primitives import views
from sporec._core.tensors.tensor import Tensor, apply
from sporec._ops.array.shaping import transpose
from sporec._ops.operands import dims, expanded
from sporec.typeinfer.shapes import Shape
from sporec.typeinfer.sizes import Dim


def reshaped(x: Tensor, *shape: Dim) -> Tensor:
    return x if dims(x) == shape else apply(views.reshape, x, shape=shape)


def moved(x: Tensor, source: int, target: int) -> Tensor:
    order = [axis for axis in range(x.ndim) if axis != source]
    return x if source == target else transpose(x, [*order[:target], source, *order[target:]])


@dataclass(frozen=True)
class Input:
    tensor: Tensor
    is_batched: bool  # else all examples share it

    @property
    def shape(self) -> Shape:
        """That of one example."""
        return dims(self.tensor)[self.is_batched :]

    def full(self, size: Dim) -> Tensor:
        return expanded(self.tensor, (size, *self.shape))

    def aligned(self, size: Dim, rank: int) -> Tensor:
        """Ready to broadcast with a batch of examples of this rank."""
        ones = [1] * (rank - len(self.shape))
        return reshaped(self.tensor, size, *ones, *self.shape) if self.is_batched else self.tensor


def by_element(primitive: Primitive) -> Callable[..., Tensor]:
    def rule(size: Dim, *inputs: Input, **attrs: Any) -> Tensor:
        rank = max(len(x.shape) for x in inputs)
        return apply(primitive, *(x.aligned(size, rank) for x in inputs), **attrs)

    return rule
