# Written by tools/generate_api.py. Do not edit.
from sporec.common.tensor import (
    COOTensor as COOTensor,
    CSRTensor as CSRTensor,
    RowTensor as RowTensor,
    SparseTensor as SparseTensor,
    Tensor as Tensor,
)

__all__ = [
    "COOTensor", "CSRTensor", "RowTensor", "SparseTensor", "Tensor"
]
