"""The type of the Fourier transform."""

from __future__ import annotations

from sporec.typeinfer.dtypes import complex64, complex128, float64
from sporec.typeinfer.shapes import Requirements, TensorType


def fourier_transform(require: Requirements, x: TensorType, sign: int) -> TensorType:
    return TensorType(complex128 if x.dtype.part is float64 else complex64, x.shape)
