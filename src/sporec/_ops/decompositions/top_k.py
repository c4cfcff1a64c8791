"""Top-k as the start of a sort."""

from __future__ import annotations

from collections.abc import Callable

from sporec._core.ir.graph import Primitive
from sporec._core.primitives import arrays
from sporec._core.primitives.top_k import top_k
from sporec._core.tensors.tensor import Tensor, apply
from sporec.typeinfer.sizes import Dim


def _by_sorting(x: Tensor, count: Dim, largest: bool) -> Tensor:
    return apply(arrays.argsort, x, descending=largest, count=count)


DECOMPOSITIONS: dict[Primitive, Callable[..., Tensor]] = {top_k: _by_sorting}
