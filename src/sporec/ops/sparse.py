"""Sparse tensors: a shape, and dense tensors that say which of its elements are not zero. Repeated places add up."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any, TypeVar

from sporec.errors import DTypeError, ShapeError
from sporec.ops.creation import iota, zeros
from sporec.ops.operands import as_shape, dims, require_shape
from sporec.ops.scattering import scatter_nd
from sporec.ops.shaping import concat, stack
from sporec.tensors.tensor import Tensor
from sporec.typeinfer.dtypes import DType, int64

S = TypeVar("S", bound="SparseTensor")


def _require_indices(name: str, indices: Tensor, shape: Any) -> Tensor:
    if not isinstance(indices, Tensor) or not indices.dtype.is_integer:
        raise DTypeError(f"{name} must be a Tensor of integers, got {getattr(indices, '_type', type(indices))}")
    return require_shape(indices, shape, name)


class SparseTensor:
    def __init__(self, values: Tensor, shape: Sequence[Any]) -> None:
        if not isinstance(values, Tensor) or not values.ndim:
            raise TypeError("the values of a sparse tensor must be a Tensor with at least one axis")
        self.values, self.shape = values, as_shape(shape)

    def _require_matrix(self) -> None:
        if self.ndim != 2 or self.values.ndim != 1:
            raise ShapeError(
                f"{type(self).__name__} needs 2 sizes and a vector, got {self.shape} and {self.values._type}"
            )

    @property
    def dtype(self) -> DType:
        return self.values.dtype

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> Any:
        """How many values are stored."""
        return self.values.size

    @property
    def itemsize(self) -> int:
        return self.values.itemsize

    def _with_values(self: S, values: Tensor) -> S:
        other = copy.copy(self)
        other.values = values
        return other

    def astype(self: S, dtype: Any) -> S:
        return self._with_values(self.values.astype(dtype))

    def abs(self: S) -> S:
        """The magnitude of each stored value."""
        return self._with_values(abs(self.values))

    def __repr__(self) -> str:
        return f"{type(self).__name__}(shape={list(self.shape)}, dtype={self.dtype}, values={self.values})"


class COOTensor(SparseTensor):
    """A matrix with `values[i]` at the row and column `indices[i]`."""

    def __init__(self, indices: Tensor, values: Tensor, shape: Sequence[Any]) -> None:
        super().__init__(values, shape)
        self._require_matrix()
        self.indices = _require_indices("indices", indices, (*dims(values), 2))

    def to_tuple(self) -> tuple[Any, ...]:
        return self.indices, self.values, self.shape

    def to_dense(self) -> Tensor:
        return scatter_nd(self.indices, self.values, self.shape)

    def to_csr(self) -> CSRTensor:
        rows, columns = self.indices[:, 0], self.indices[:, 1]
        order = (rows.astype(int64) * self.shape[1] + columns).argsort()
        counts = scatter_nd(rows[:, None], rows * 0 + 1, self.shape[:1])
        starts = concat([zeros(1, rows.dtype), counts.cumsum(0, rows.dtype)])
        return CSRTensor(starts, columns[order], self.values[order], self.shape)


class CSRTensor(SparseTensor):
    """A matrix whose row `r` has the values from `indptr[r]` up to `indptr[r + 1]`, in the columns `indices`."""

    def __init__(self, indptr: Tensor, indices: Tensor, values: Tensor, shape: Sequence[Any]) -> None:
        super().__init__(values, shape)
        self._require_matrix()
        self.indptr = _require_indices("indptr", indptr, (self.shape[0] + 1,))
        self.indices = _require_indices("indices", indices, dims(values))

    def to_tuple(self) -> tuple[Any, ...]:
        return self.indptr, self.indices, self.values, self.shape

    def _rows(self) -> Tensor:
        """For each value, how many rows end at or before it."""
        ends = self.indptr[1:, None]
        marks = scatter_nd(ends, iota(self.shape[0]) * 0 + 1, (self.size + 1,))
        rows: Tensor = marks[:-1].cumsum(0).astype(self.indices.dtype)
        return rows

    def to_coo(self) -> COOTensor:
        return COOTensor(stack([self._rows(), self.indices], 1), self.values, self.shape)

    def to_dense(self) -> Tensor:
        return self.to_coo().to_dense()

    def mm(self, matrix: Tensor) -> Tensor:
        """The product with a dense matrix."""
        require_shape(matrix, (self.shape[1], dims(matrix)[-1]), "matrix")
        products = matrix[self.indices] * self.values[:, None]
        return scatter_nd(self._rows()[:, None], products, (self.shape[0], matrix.shape[1]))

    def mv(self, dense_vector: Tensor) -> Tensor:
        """The product with a dense column."""
        return self.mm(require_shape(dense_vector, (self.shape[1], 1), "dense_vector"))


class RowTensor(SparseTensor):
    """A tensor with `values[i]` as its row `indices[i]`."""

    def __init__(self, indices: Tensor, values: Tensor, shape: Any = None, *, dense_shape: Any = None) -> None:
        if (shape is None) == (dense_shape is None):
            raise TypeError("a RowTensor needs one of shape and dense_shape, which is its name in MindSpore 1.x")
        super().__init__(values, dense_shape if shape is None else shape)
        require_shape(values, (dims(values)[0], *self.shape[1:]), "values")
        self.indices, self.dense_shape = _require_indices("indices", indices, dims(values)[:1]), self.shape

    def to_tuple(self) -> tuple[Any, ...]:
        return self.indices, self.values, self.shape

    def to_dense(self) -> Tensor:
        return scatter_nd(self.indices[:, None], self.values, self.shape)
