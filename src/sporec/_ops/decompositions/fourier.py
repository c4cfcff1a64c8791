"""The Fourier transform as small matrix products. The algorithms are in `_ops/signal`."""

from __future__ import annotations

from collections.abc import Callable

from sporec._core.ir.graph import Primitive
from sporec._core.primitives.fourier import fourier_transform
from sporec._core.tensors.tensor import Tensor
from sporec._ops.signal.dft import dft

DECOMPOSITIONS: dict[Primitive, Callable[..., Tensor]] = {fourier_transform: dft}
