"""Sparse tensors: a shape, and dense tensors that say which of its elements are not zero. Repeated places add up."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any, TypeVar

from sporec.errors import DTypeError, ShapeError
from sporec.ops.arranging import run_bounds, run_numbers
from sporec.ops.indexing import checked_positions
from sporec.ops.operands import Operand, as_shape, as_tensor, dims, require_shape
from sporec.ops.scans import true_places
from sporec.ops.scattering import scatter_nd
from sporec.ops.searching import totals
from sporec.ops.segments import by_segment
from sporec.ops.shaping import concat, flip, stack
from sporec.ops.sorting import distinct, order_of, taken
from sporec.tensors.number import from_dim
from sporec.tensors.tensor import Tensor
from sporec.tensors.trace import require
from sporec.typeinfer.dtypes import DType
from sporec.typeinfer.shapes import normalize_axis
from sporec.typeinfer.sizes import Dim

S = TypeVar("S", bound="Sparse")


def _require_indices(name: str, indices: Tensor, shape: Any) -> Tensor:
    if not isinstance(indices, Tensor) or not indices.dtype.is_integer:
        raise DTypeError(f"{name} must be a Tensor of integers, got {getattr(indices, '_type', type(indices))}")
    return require_shape(indices, shape, name)


def flat_places(indices: Tensor, shape: Sequence[Dim]) -> Tensor:
    """The position in the flattened tensor that each row of `indices` spells."""
    flat = as_tensor(0)
    for axis, size in enumerate(shape):
        flat = flat * from_dim(size) + checked_positions(indices[:, axis], size, axis)
    return flat


def in_row_order(indices: Tensor, values: Tensor, shape: Sequence[Dim]) -> tuple[Tensor, Tensor]:
    order = order_of(flat_places(_require_indices("indices", indices, (dims(values)[0], len(shape))), shape))
    return taken(indices, order), taken(values, order)


def merged(indices: Tensor, values: Tensor, shape: Sequence[Dim]) -> tuple[Tensor, Tensor]:
    """Each place once and in order, with the sum of its values."""
    firsts, numbers = distinct(flat_places(indices, shape))
    return taken(indices, firsts), by_segment("sum", values, numbers, dims(firsts)[0])


def merged_above(indices: Tensor, values: Tensor, shape: Sequence[Dim], thresh: Operand) -> tuple[Tensor, Tensor]:
    """`merged`, without the places where several values have cancelled to a magnitude below `thresh`."""
    firsts, numbers = distinct(flat_places(indices, shape))
    sums, counts = by_segment("sum", values, numbers, dims(firsts)[0]), totals(numbers, as_tensor(1), dims(firsts)[0])
    kept = true_places((counts == 1) | ~(abs(sums) < thresh))
    return taken(indices, taken(firsts, kept)), taken(sums, kept)


def require_same_shape(shape: Sequence[Dim], other: Sequence[Dim]) -> None:
    for mine, theirs in zip((len(shape), *shape), (len(other), *other), strict=False):
        require().equal(mine, theirs, "the sparse tensors have the shapes {} and {}", shape, other)


class Sparse:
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

    def with_values(self: S, values: Tensor) -> S:
        other = copy.copy(self)
        other.values = values
        return other

    def astype(self: S, dtype: Any) -> S:
        return self.with_values(self.values.astype(dtype))

    def abs(self: S) -> S:
        """The magnitude of each stored value."""
        return self.with_values(abs(self.values))

    def __repr__(self) -> str:
        return f"{type(self).__name__}(shape={list(self.shape)}, dtype={self.dtype}, values={self.values})"


class COOTensor(Sparse):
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
        indices, values = in_row_order(self.indices, self.values, self.shape)
        counts = totals(indices[:, 0], as_tensor(1, indices.dtype), self.shape[0])
        return CSRTensor(run_bounds(counts), indices[:, 1].copy(), values, self.shape)

    def coalesce(self) -> COOTensor:
        """The same matrix with each place once, in order."""
        return COOTensor(*merged(self.indices, self.values, self.shape), self.shape)

    def transposed(self) -> COOTensor:
        return COOTensor(flip(self.indices, 1), self.values, self.shape[::-1])

    def add(self, other: COOTensor, thresh: Operand) -> COOTensor:
        """The sum, without the places where two values have cancelled to a magnitude below `thresh`."""
        require_same_shape(self.shape, other.shape)
        indices, values = concat([self.indices, other.indices]), concat([self.values, other.values])
        return COOTensor(*merged_above(indices, values, self.shape, thresh), self.shape)

    def times(self, matrix: Tensor) -> Tensor:
        """The product with a dense matrix."""
        require_shape(matrix, (self.shape[1], *dims(matrix)[-1:]), "the dense matrix")
        products = matrix[self.indices[:, 1]] * self.values[:, None]
        return scatter_nd(self.indices[:, :1], products, (self.shape[0], matrix.shape[1]))


class SparseTensor(COOTensor):
    """The name of COOTensor in MindSpore 1.x."""

    @property
    def dense_shape(self) -> tuple[Dim, ...]:
        return self.shape


class CSRTensor(Sparse):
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
        count = dims(self.values)[0]
        return as_tensor(run_numbers(checked_positions(self.indptr[1:], count + 1, 0), count), self.indices.dtype)

    def to_coo(self) -> COOTensor:
        """The same matrix, with a row and a column for each value."""
        return COOTensor(stack([self._rows(), self.indices], 1), self.values, self.shape)

    def to_dense(self) -> Tensor:
        """The matrix with its zeros."""
        return self.to_coo().to_dense()

    def mm(self, matrix: Tensor) -> Tensor:
        """The product with a dense matrix."""
        return self.to_coo().times(matrix)

    def sum(self, axis: int) -> Tensor:
        """The dense sums along an axis, which stays with size one."""
        kept = 1 - normalize_axis(axis, 2)
        sums = by_segment("sum", self.values, self.indices if kept else self._rows(), self.shape[kept])
        return sums[None] if kept else sums[:, None]

    def add(self, b: CSRTensor, alpha: Tensor, beta: Tensor) -> CSRTensor:
        """alpha * self + beta * b."""
        mine, theirs = self.with_values(self.values * alpha), b.with_values(b.values * beta)
        return mine.to_coo().add(theirs.to_coo(), 0).to_csr()

    def mv(self, dense_vector: Tensor) -> Tensor:
        """The product with a dense column."""
        return self.mm(require_shape(dense_vector, (self.shape[1], 1), "dense_vector"))


class RowTensor(Sparse):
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
