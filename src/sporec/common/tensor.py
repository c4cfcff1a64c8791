"""`mindspore.common.tensor`."""

from sporec._core.tensors.tensor import Tensor
from sporec._ops.sparse.tensors import COOTensor, CSRTensor, RowTensor, SparseTensor

__all__ = ["COOTensor", "CSRTensor", "RowTensor", "SparseTensor", "Tensor"]
