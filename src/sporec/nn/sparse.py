"""Layers that take a sparse tensor."""

from __future__ import annotations

from typing import Any

from sporec._core.checks import check_bool
from sporec._core.tensors.tensor import Tensor
from sporec._ops.sparse.parts import sparse_times_dense
from sporec._ops.sparse.tensors import COOTensor
from sporec.nn.cell import Cell

__all__ = ["SparseTensorDenseMatmul", "SparseToDense"]
__dir__ = __all__.copy


class SparseToDense(Cell):
    """The dense form of a COOTensor."""

    def construct(self, coo_tensor: COOTensor) -> Tensor:
        return coo_tensor.to_dense()


class SparseTensorDenseMatmul(Cell):
    """The product of a sparse and a dense matrix, either of which may be conjugated and transposed first."""

    def __init__(self, adjoint_st: bool = False, adjoint_dt: bool = False) -> None:
        super().__init__()
        self.adjoint_st = check_bool("adjoint_st", adjoint_st)
        self.adjoint_dt = check_bool("adjoint_dt", adjoint_dt)

    def construct(self, indices: Tensor, values: Tensor, sparse_shape: Any, dense: Tensor) -> Tensor:
        return sparse_times_dense(indices, values, sparse_shape, dense, self.adjoint_st, self.adjoint_dt)
