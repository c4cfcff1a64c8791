"""`mindspore.common.tensor`."""

from sporec.ops.sparse import COOTensor, CSRTensor, RowTensor
from sporec.tensors.tensor import Tensor

__all__ = ["COOTensor", "CSRTensor", "RowTensor", "Tensor"]
