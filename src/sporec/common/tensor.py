"""`mindspore.common.tensor`."""

from sporec.tensors.tensor import Tensor

__all__ = ["Tensor"]
