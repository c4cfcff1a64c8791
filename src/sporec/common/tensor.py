"""`mindspore.common.tensor`."""

from sporec.ops.sparse import COOTensor, CSRTensor, RowTensor, SparseTensor
from sporec.tensors.tensor import Tensor

__all__ = ["COOTensor", "CSRTensor", "RowTensor", "SparseTensor", "Tensor"]
