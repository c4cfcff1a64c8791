"""`mindspore.scipy.linalg`, by NumPy's LAPACK on the host."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sporec.errors import ShapeError
from sporec.ops.operands import dims, require_shape
from sporec.tensors.host import on_host
from sporec.tensors.tensor import Tensor
from sporec.typeinfer.dtypes import float16, float32, float64, int64
from sporec.typeinfer.shapes import TensorType


def eigh(a: Tensor, b: Tensor | None = None, lower: bool = True, eigvals_only: bool = False) -> Any:
    """The eigenvalues of a symmetric matrix in rising order, and its eigenvectors as columns. It reads one triangle."""
    if b is not None:
        raise NotImplementedError("eigh does not solve the generalised problem, so b must be None")
    if a.ndim != 2:
        raise ShapeError(f"eigh needs a square matrix, got {a._type}")
    size, dtype = dims(a)[0], float64 if a.dtype in (int64, float64) else float32
    if a.dtype is float16:
        raise TypeError(f"LAPACK has no float16; cast {a._type} to float32")

    def eigh(matrix: NDArray[Any]) -> Any:
        return [np.linalg.eigvalsh(matrix, triangle)] if eigvals_only else np.linalg.eigh(matrix, triangle)

    triangle: Any = "L" if lower else "U"
    kinds = [TensorType(dtype, (size,)), TensorType(dtype, (size, size))][: 1 if eigvals_only else 2]
    found = on_host(eigh, [require_shape(a, (size, size), "a").astype(dtype)], kinds)
    return found[0] if eigvals_only else tuple(found)
