"""Top-k gives positions, which have no gradient. The values get theirs from the gather that reads them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sporec._core.autodiff.batched import by_element
from sporec._core.ir.graph import Primitive
from sporec._core.primitives.top_k import top_k
from sporec._core.tensors.tensor import Tensor

GRADIENTS: dict[Primitive, Any] = {top_k: ()}
BATCH_RULES: dict[Primitive, Callable[..., Tensor]] = {top_k: by_element(top_k)}
