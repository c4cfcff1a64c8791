"""The gradient and batching rules of the large primitives, a family in each module. Their results are large too."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sporec._core.autodiff.large import attention, convolution, fourier, pooling, top_k
from sporec._core.ir.graph import Primitive
from sporec._core.tensors.tensor import Tensor

GRADIENTS: dict[Primitive, Any] = {
    **attention.GRADIENTS,
    **convolution.GRADIENTS,
    **fourier.GRADIENTS,
    **pooling.GRADIENTS,
    **top_k.GRADIENTS,
}
BATCH_RULES: dict[Primitive, Callable[..., Tensor]] = {
    **attention.BATCH_RULES,
    **convolution.BATCH_RULES,
    **fourier.BATCH_RULES,
    **pooling.BATCH_RULES,
    **top_k.BATCH_RULES,
}
