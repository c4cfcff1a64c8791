"""Operators on sparse tensors, and on the dense tensors that they are made of."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from sporec.errors import ShapeError
from sporec.ops.arranging import run_numbers
from sporec.ops.creation import iota
from sporec.ops.indexing import checked_positions, gather_nd
from sporec.ops.operands import as_shape, as_tensor, dims, expanded, require_shape
from sporec.ops.registry import FUNCTIONS, find, method, operator, primitive
from sporec.ops.scans import nonzero, running
from sporec.ops.scattering import scatter_nd, tensor_scatter_add
from sporec.ops.searching import totals
from sporec.ops.segments import by_segment
from sporec.ops.shaping import cast, concat, copy, padded, ravel, reshape, stack
from sporec.ops.sparse import COOTensor, CSRTensor, S, SparseTensor, flat_places, in_row_order, merged
from sporec.ops.spellings import as_class
from sporec.tensors.number import from_dim
from sporec.tensors.tensor import Tensor
from sporec.tensors.trace import require
from sporec.typeinfer.dtypes import int32
from sporec.typeinfer.shapes import normalize_axis


def _of_kind(kind: type[S], x: Any) -> S:
    if not isinstance(x, kind):
        raise TypeError(f"expected a {kind.__name__}, got {type(x).__name__}")
    return x


def _define_on_values(kind: type[SparseTensor], name: str) -> None:
    def function(x: SparseTensor) -> SparseTensor:
        return _of_kind(kind, x).with_values(find(name)(x.values))

    function.__name__ = function.__qualname__ = f"{kind.__name__[:3].lower()}_{name}"
    function.__doc__ = f"`{name}` of each stored value of a {kind.__name__}."
    operator(as_method=False)(function)


_ON_VALUES = """abs acos acosh asin asinh atan atanh ceil cos cosh exp expm1 floor inv isfinite isinf isnan log log1p
    neg relu relu6 round sigmoid sin sinh softsign sqrt square tan tanh"""
for _name in _ON_VALUES.split():
    _define_on_values(COOTensor, _name)
    _define_on_values(CSRTensor, _name)
FUNCTIONS.update(coo_add=COOTensor.add, csr_add=CSRTensor.add, csr_mv=CSRTensor.mv, csr_reduce_sum=CSRTensor.sum)
FUNCTIONS.update(csr_to_coo=CSRTensor.to_coo, csr_to_dense=CSRTensor.to_dense)


@method("to_coo")
@operator(as_method=False)
def dense_to_sparse_coo(tensor: Tensor) -> COOTensor:
    """The elements of a matrix that are not zero."""
    indices = nonzero(tensor)
    return COOTensor(as_tensor(indices, int32), gather_nd(tensor, indices), dims(tensor))


@method("to_csr")
@operator(as_method=False)
def dense_to_sparse_csr(tensor: Tensor) -> CSRTensor:
    """The elements of a matrix that are not zero, by rows."""
    return dense_to_sparse_coo(tensor).to_csr()


@operator("sparse_concat", as_method=False)
def coo_concat(sp_input: Sequence[COOTensor], concat_dim: int = 0) -> COOTensor:
    """Sparse matrices, joined along an axis."""
    parts, axis = [_of_kind(COOTensor, x) for x in sp_input], normalize_axis(concat_dim, 2)
    shape, moved = [0, 0], []
    shape[1 - axis] = parts[0].shape[1 - axis]
    for x in parts:
        require().equal(x.shape[1 - axis], shape[1 - axis], "cannot join {} to {}", x.shape, parts[0].shape)
        moved.append(x.indices + as_tensor(iota(2) == axis, x.indices.dtype) * from_dim(shape[axis]))
        shape[axis] += x.shape[axis]
    return COOTensor(*in_row_order(concat(moved), concat([x.values for x in parts]), shape), shape)


def _at_places(x: CSRTensor, dense: Tensor) -> Tensor:
    return gather_nd(expanded(dense, x.shape), _of_kind(CSRTensor, x).to_coo().indices)


@operator(as_method=False)
def csr_mul(x: CSRTensor, y: Tensor) -> CSRTensor:
    """Each stored value times the element of a dense tensor, which broadcasts."""
    return x.with_values(x.values * _at_places(x, y))


@operator(as_method=False)
def csr_div(x: CSRTensor, y: Tensor) -> Tensor:
    """The stored values, each over the element of a dense tensor, which broadcasts."""
    return x.values / _at_places(x, y)


@operator(as_method=False)
def csr_softmax(logits: CSRTensor, dtype: Any) -> CSRTensor:
    """The softmax over the stored values of each row."""
    values, rows = logits.astype(dtype).values, logits.to_coo().indices[:, 0]
    powers = (values - by_segment("max", values, rows, logits.shape[0])[rows]).exp()
    return logits.with_values(powers / by_segment("sum", powers, rows, logits.shape[0])[rows])


@operator("Coalesce", as_method=False)
def coalesce(x_indices: Tensor, x_values: Tensor, x_shape: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The values in order, and summed where they share a place. Each place is a column of the indices."""
    indices, values = merged(x_indices.T, x_values, as_shape(x_shape))
    return copy(indices.T), values, copy(x_shape)


@primitive("SparseReorder")
def _reorder(indices: Tensor, values: Tensor, shape: Tensor) -> tuple[Tensor, Tensor]:
    """The places and their values, in the order of a dense tensor."""
    return in_row_order(indices, values, as_shape(shape))


@primitive("SparseToDense")
def _to_dense(indices: Tensor, values: Tensor, sparse_shape: Any) -> Tensor:
    """Zeros with each value added at its place."""
    return scatter_nd(indices, values, sparse_shape)


@primitive("SparseTensorDenseAdd")
def _add_dense(x1_indices: Tensor, x1_values: Tensor, x1_shape: Any, x2: Tensor) -> Tensor:
    """The sum of a sparse and a dense tensor."""
    return tensor_scatter_add(require_shape(x2, as_shape(x1_shape), "x2"), x1_indices, x1_values)


@as_class("SparseTensorDenseMatmul", "adjoint_st", "adjoint_dt")
def sparse_times_dense(
    indices: Tensor,
    values: Tensor,
    sparse_shape: Any,
    dense: Tensor,
    adjoint_st: bool = False,
    adjoint_dt: bool = False,
) -> Tensor:
    """The product of a sparse and a dense matrix, either of which may be conjugated and transposed first."""
    sparse = COOTensor(indices, values, sparse_shape)
    sparse = COOTensor(indices[:, ::-1], values.conj(), sparse.shape[::-1]) if adjoint_st else sparse
    return sparse.times(dense.T.conj() if adjoint_dt else dense)


def _pointers(counts: Tensor) -> Tensor:
    """Along the last axis, where each run starts, and then where the last one ends."""
    return padded(running("sum", counts, -1), [(1, 0)], 0)


@primitive("SparseTensorToCSRSparseMatrix")
def _to_csr_parts(x_indices: Tensor, x_values: Tensor, x_dense_shape: Any) -> tuple[Tensor, ...]:
    """A matrix, or a batch of them, as its shape, batch pointers, row pointers, columns and values."""
    shape = as_shape(x_dense_shape)
    if len(shape) not in (2, 3):
        raise ShapeError(f"expected the shape of a matrix or of a batch of them, got {list(shape)}")
    (batches, rows), (indices, values) = (1, *shape)[-3:-1], in_row_order(x_indices, x_values, shape)
    counts = totals(flat_places(indices[:, :-1], shape[:-1]), as_tensor(1), batches * rows)
    pointers = _pointers(reshape(counts, (batches, rows)))
    parts = Tensor(list(map(from_dim, shape))), _pointers(pointers[:, -1]), ravel(pointers), indices[:, -1]
    return (*(cast(part, indices.dtype) for part in parts), values)


@primitive("DenseToCSRSparseMatrix")
def _dense_to_csr_parts(dense_input: Tensor, indices: Tensor) -> tuple[Tensor, ...]:
    """The elements at `indices`, as for SparseTensorToCSRSparseMatrix."""
    return _to_csr_parts(indices, gather_nd(dense_input, indices), dims(dense_input))


@primitive("CSRSparseMatrixToSparseTensor")
def _from_csr_parts(
    x_dense_shape: Tensor, x_batch_pointers: Tensor, x_row_pointers: Tensor, x_col_indices: Tensor, x_values: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    """The places, the values and the shape of a matrix, or a batch of them, that is stored by rows."""
    shape, count = as_shape(x_dense_shape), dims(x_values)[0]
    batches, rows = (1, *shape)[-3:-1]
    ends = reshape(x_row_pointers, (batches, rows + 1))[:, 1:] + x_batch_pointers[:-1, None]
    row, height = run_numbers(checked_positions(ravel(ends), count + 1, 0), count), from_dim(rows)
    places = stack([row // height, row % height, x_col_indices][-len(shape) :], 1)
    return as_tensor(places, x_col_indices.dtype), copy(x_values), copy(x_dense_shape)


@primitive("CSRSparseMatrixToDense")
def _csr_parts_to_dense(*parts: Tensor) -> Tensor:
    """The dense form of what CSRSparseMatrixToSparseTensor takes."""
    return scatter_nd(*_from_csr_parts(*parts))
