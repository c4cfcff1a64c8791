"""Each large primitive in terms of smaller ones. A decomposition takes the inputs as tensors, and the attributes.

It makes no run-time check, since the type rule and the operator have made them all.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sporec._core.ir.graph import Primitive
from sporec._core.tensors.methods import attach
from sporec._core.tensors.tensor import Tensor
from sporec._ops.decompositions import attention, convolution, fourier, pooling, recurrence, top_k

DECOMPOSITIONS: dict[Primitive, Callable[..., Tensor]] = {
    **attention.DECOMPOSITIONS,
    **convolution.DECOMPOSITIONS,
    **fourier.DECOMPOSITIONS,
    **pooling.DECOMPOSITIONS,
    **recurrence.DECOMPOSITIONS,
    **top_k.DECOMPOSITIONS,
}


def decomposed(primitive: Primitive, *inputs: Tensor, **attrs: Any) -> Tensor:
    return DECOMPOSITIONS[primitive](*inputs, **attrs)


attach(Tensor, "_decomposed", staticmethod(decomposed))
