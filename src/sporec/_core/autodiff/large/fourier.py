"""The Fourier transform is linear and its matrix symmetric, so its gradient is the opposite transform."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sporec._core.autodiff.batched import by_element
from sporec._core.ir.graph import Primitive
from sporec._core.primitives.fourier import fourier_transform
from sporec._core.tensors.tensor import Tensor, apply
from sporec._ops.math.complexes import real


def _adjoint(g: Tensor, y: Tensor, x: Tensor, sign: int) -> Tensor:
    gradient = apply(fourier_transform, g, sign=-sign)
    return gradient if x.dtype.is_complex else real(gradient)


GRADIENTS: dict[Primitive, Any] = {fourier_transform: [_adjoint]}
BATCH_RULES: dict[Primitive, Callable[..., Tensor]] = {fourier_transform: by_element(fourier_transform)}
