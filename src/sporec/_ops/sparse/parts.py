"""Operators on the dense tensors that a sparse one is made of: its places, its values and its shape."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

from sporec._core.checks import check_int
from sporec._core.primitives import arrays
from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import require
from sporec._ops.array.arranging import run_bounds, run_numbers
from sporec._ops.array.combinatorics import unravel_index
from sporec._ops.array.creation import full, iota
from sporec._ops.array.indexing import checked_positions, gather_nd
from sporec._ops.array.scattering import scatter_nd, tensor_scatter_add, tensor_scatter_update
from sporec._ops.array.searching import totals
from sporec._ops.array.segments import by_segment
from sporec._ops.array.shaping import cast, concat, copy, padded, ravel, reshape, stack
from sporec._ops.array.sorting import distinct, order_of, placed, taken
from sporec._ops.math.arithmetic import add, clamp, maximum, minimum, stop_gradient, truncate_div, where
from sporec._ops.math.reductions import reduce
from sporec._ops.math.scans import true_places
from sporec._ops.operands import as_shape, as_tensor, dims, expanded, promoted, require_shape
from sporec._ops.registry import operator, operator_class
from sporec._ops.requirements import check_all
from sporec._ops.sparse.tensors import COOTensor, flat_places, in_row_order, merged, merged_above, require_same_shape
from sporec._ops.spellings import as_class
from sporec.errors import ShapeError
from sporec.typeinfer import dtypes
from sporec.typeinfer.shapes import TensorType, normalize_axis
from sporec.typeinfer.sizes import Dim

Parts = tuple[Tensor, Tensor, Any]


@operator("Coalesce", as_method=False)
def coalesce(x_indices: Tensor, x_values: Tensor, x_shape: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The values in order, and summed where they share a place. Each place is a column of the indices."""
    indices, values = merged(x_indices.T, x_values, as_shape(x_shape))
    return copy(indices.T), values, copy(x_shape)


@operator_class("SparseReorder")
def _reorder(indices: Tensor, values: Tensor, shape: Tensor) -> tuple[Tensor, Tensor]:
    """The places and their values, in the order of a dense tensor."""
    return in_row_order(indices, values, as_shape(shape))


@operator_class("SparseToDense")
def _to_dense(indices: Tensor, values: Tensor, sparse_shape: Any) -> Tensor:
    """Zeros with each value added at its place."""
    return scatter_nd(indices, values, sparse_shape)


@operator_class("SparseTensorDenseAdd")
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
    sparse = sparse.with_values(values.conj()).transposed() if adjoint_st else sparse
    return sparse.times(dense.T.conj() if adjoint_dt else dense)


@operator_class("SparseAddmm")
def _addmm(
    x1_indices: Tensor, x1_values: Tensor, x1_shape: Any, x2: Tensor, x3: Tensor, alpha: Tensor, beta: Tensor
) -> Tensor:
    """alpha * x1 @ x2 + beta * x3, for a sparse x1."""
    return sparse_times_dense(x1_indices, x1_values, x1_shape, x2) * alpha + x3 * beta


@operator_class("SparseToDenseV2")
def _to_dense_v2(
    indices: Tensor, output_shape: Any, values: Tensor, default_value: Tensor, *, validate_indices: bool = True
) -> Tensor:
    """`default_value`, with each value at its place. With `validate_indices`, the places must ascend."""
    shape = as_shape(output_shape)
    places = indices if indices.ndim == 2 else ravel(indices)[:, None]
    flat = flat_places(require_shape(places, (dims(places)[0], len(shape)), "indices"), shape)
    if validate_indices:
        check_all(flat[1:] > flat[:-1], ValueError, "the places must be in order, without repeats")
    return tensor_scatter_update(full(shape, default_value), places, expanded(values, dims(flat)))


def _define_with_dense(name: str, combine: Callable[[Tensor, Tensor], Tensor]) -> None:
    @operator_class(f"SparseDenseCwise{name}")
    def combined(x1_indices: Tensor, x1_values: Tensor, x1_shape: Any, x2: Tensor) -> Tensor:
        """Each stored value, combined with the element of a dense tensor, which broadcasts."""
        return combine(x1_values, gather_nd(expanded(x2, as_shape(x1_shape)), x1_indices))


_define_with_dense("Add", add)
_define_with_dense("Mul", Tensor.__mul__)
_define_with_dense("Div", lambda a, b: truncate_div(a, b) if a.dtype.is_integer else a / b)


def _define_with_sparse(name: str, combine: Callable[[Tensor, Tensor], Tensor]) -> None:
    @operator_class(f"SparseSparse{name}")
    def combined(
        x1_indices: Tensor, x1_values: Tensor, x1_shape: Any, x2_indices: Tensor, x2_values: Tensor, x2_shape: Any
    ) -> tuple[Tensor, Tensor]:
        """The places that either sparse tensor has, and the extreme of the two there."""
        require_same_shape(shape := as_shape(x1_shape), as_shape(x2_shape))
        a, b = promoted(x1_values, x2_values)
        columns = stack([padded(a, [(0, dims(b)[0])], 0), padded(b, [(dims(a)[0], 0)], 0)], 1)
        places, values = merged(concat([x1_indices, x2_indices]), columns, shape)
        return places, combine(values[:, 0], values[:, 1])


_define_with_sparse("Maximum", maximum)
_define_with_sparse("Minimum", minimum)


@operator_class("SparseAdd")
def _add(
    x1_indices: Tensor,
    x1_values: Tensor,
    x1_shape: Tensor,
    x2_indices: Tensor,
    x2_values: Tensor,
    x2_shape: Tensor,
    thresh: Tensor,
) -> tuple[Tensor, Tensor, Tensor]:
    """The sum of two sparse tensors, without the places where they have cancelled to below `thresh`."""
    require_same_shape(shape := as_shape(x1_shape), as_shape(x2_shape))
    indices, values = concat([x1_indices, x2_indices]), concat([x1_values, x2_values])
    return (*merged_above(indices, values, shape, thresh), copy(x1_shape))


def _as_vector(shape: Sequence[Dim]) -> Tensor:
    return Tensor(list(map(from_dim, shape)), dtypes.int64)


def joined(parts: Sequence[Parts], axis: int) -> Parts:
    """Sparse tensors, joined along an axis."""
    if not parts:
        raise ValueError("expected at least one sparse tensor")
    kinds = [TensorType(dtypes.int64, as_shape(shape)) for _, _, shape in parts]
    axis = normalize_axis(axis, len(kinds[0].shape))
    moved = []
    start: Dim = 0
    shape = arrays.concat.infer(require(), *kinds, axis=axis).shape  # type: ignore[misc]
    for (indices, _, _), kind in zip(parts, kinds, strict=True):
        moved.append(indices + as_tensor(iota(len(shape)) == axis, indices.dtype) * from_dim(start))
        start += kind.shape[axis]
    return (*in_row_order(concat(moved), concat([values for _, values, _ in parts]), shape), shape)


@operator_class("SparseConcat")
def _concat(
    sp_input_indices: Sequence[Tensor],
    sp_input_values: Sequence[Tensor],
    sp_input_shapes: Sequence[Tensor],
    *,
    concat_dim: int = 0,
) -> tuple[Tensor, Tensor, Tensor]:
    """Sparse tensors, joined along an axis."""
    parts = zip(sp_input_indices, sp_input_values, sp_input_shapes, strict=True)
    indices, values, shape = joined(list(parts), concat_dim)
    return indices, values, _as_vector(shape)


@operator_class("SparseSlice")
def _slice(indices: Tensor, values: Tensor, shape: Tensor, start: Tensor, size: Tensor) -> tuple[Tensor, ...]:
    """The part of a sparse tensor that has a start and a greatest length on each axis."""
    check_all((start >= 0) & (size >= 0), ValueError, "a start or a length cannot be negative")
    kept = true_places(reduce("min", (indices >= start) & (indices < start + size), 1, False))
    return taken(indices, kept) - start, taken(values, kept), clamp(shape - start, 0, size)


@operator_class("SparseSplit")
def _split(
    split_dim: Tensor, indices: Tensor, values: Tensor, shape: Tensor, *, num_split: int = 1
) -> tuple[Tensor, ...]:
    """Pieces whose lengths differ by at most one: the places of each, then the values of each, then their shapes."""
    on_axis = iota(dims(shape)[0]) == checked_positions(split_dim, dims(shape)[0], 0)
    least = shape // check_int("num_split", num_split)
    longer = shape % num_split
    starts = (where(on_axis, least * at + minimum(longer, at), 0) for at in range(num_split))
    lengths = (where(on_axis, least + (longer > at), shape) for at in range(num_split))
    pieces = [_slice(indices, values, shape, *bounds) for bounds in zip(starts, lengths, strict=True)]
    return tuple(part for kind in zip(*pieces, strict=True) for part in kind)


@operator_class("SparseReshape")
def _reshape(indices: Tensor, shape: Tensor, new_shape: Tensor) -> tuple[Tensor, Tensor]:
    """The places of the same elements in another shape, in which one size may be -1; and that shape."""
    total = reduce("prod", shape, 0, False)
    given = abs(reduce("prod", new_shape, 0, False))
    wanted = where(new_shape == -1, total // clamp(given, 1), new_shape)
    fits = (reduce("prod", wanted, 0, False) == total) & (wanted >= 0) & ((new_shape == -1).sum() < 2)
    check_all(fits, ValueError, "the new shape does not hold as many elements as the old one")
    return copy(unravel_index(flat_places(indices, as_shape(shape)), wanted).T), wanted


def softmax_by_row(values: Tensor, rows: Tensor, count: Dim) -> Tensor:
    """The softmax over the values that share one of `count` row numbers."""
    peaks = stop_gradient(by_segment("max", values, rows, count))
    powers: Tensor = (values - where(peaks == -math.inf, 0, peaks)[rows]).exp()
    sums = by_segment("sum", powers, rows, count)
    return powers / where(sums == 0, 1, sums)[rows]  # a row that is all masked gives zeros


@operator_class("SparseSoftmax")
def _softmax(indices: Tensor, values: Tensor, shape: Tensor) -> Tensor:
    """The softmax along the last axis, over the stored values."""
    if len(dense := as_shape(shape)) < 2:
        raise ShapeError(f"SparseSoftmax needs two dimensions or more, got the shape {list(dense)}")
    firsts, rows = distinct(flat_places(indices[:, :-1], dense[:-1]))
    return softmax_by_row(values, rows, dims(firsts)[0])


@operator_class("SparseFillEmptyRows")
def _fill_empty_rows(indices: Tensor, values: Tensor, dense_shape: Tensor, default_value: Tensor) -> tuple[Tensor, ...]:
    """The places and values by row, with one more in each empty row; which rows those are; where each value went."""
    height = as_shape(dense_shape)[0]
    is_empty = totals(checked_positions(indices[:, 0], height, 0), as_tensor(1), height) == 0
    added = padded(true_places(is_empty)[:, None], [(0, dims(indices)[1] - 1)], 0)
    places = concat([indices, added])
    filled = concat([values, expanded(default_value, dims(added)[:1])])
    order = order_of(places[:, 0])
    return taken(places, order), taken(filled, order), is_empty, placed(iota(dims(order)[0]), order)[: values.shape[0]]


@operator_class("SparseTensorToCSRSparseMatrix")
def _to_csr_parts(x_indices: Tensor, x_values: Tensor, x_dense_shape: Any) -> tuple[Tensor, ...]:
    """A matrix, or a batch of them, as its shape, batch pointers, row pointers, columns and values."""
    shape = as_shape(x_dense_shape)
    if len(shape) not in (2, 3):
        raise ShapeError(f"expected the shape of a matrix or of a batch of them, got {list(shape)}")
    batches, rows = (1, *shape)[-3:-1]
    indices, values = in_row_order(x_indices, x_values, shape)
    counts = totals(flat_places(indices[:, :-1], shape[:-1]), as_tensor(1), batches * rows)
    pointers = run_bounds(reshape(counts, (batches, rows)))
    parts = _as_vector(shape), run_bounds(pointers[:, -1]), ravel(pointers), indices[:, -1]
    return (*(cast(part, indices.dtype) for part in parts), values)


@operator_class("DenseToCSRSparseMatrix")
def _dense_to_csr_parts(dense_input: Tensor, indices: Tensor) -> tuple[Tensor, ...]:
    """The elements at `indices`, as for SparseTensorToCSRSparseMatrix."""
    return _to_csr_parts(indices, gather_nd(dense_input, indices), dims(dense_input))


@operator_class("CSRSparseMatrixToSparseTensor")
def _from_csr_parts(
    x_dense_shape: Tensor, x_batch_pointers: Tensor, x_row_pointers: Tensor, x_col_indices: Tensor, x_values: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    """The places, the values and the shape of a matrix, or a batch of them, that is stored by rows."""
    shape = as_shape(x_dense_shape)
    count = dims(x_values)[0]
    batches, rows = (1, *shape)[-3:-1]
    ends = reshape(x_row_pointers, (batches, rows + 1))[:, 1:] + x_batch_pointers[:-1, None]
    row = run_numbers(checked_positions(ravel(ends), count + 1, 0), count)
    height = from_dim(rows)
    places = stack([row // height, row % height, x_col_indices][-len(shape) :], 1)
    return as_tensor(places, x_col_indices.dtype), copy(x_values), copy(x_dense_shape)


@operator_class("CSRSparseMatrixToDense")
def _csr_parts_to_dense(*parts: Tensor) -> Tensor:
    """The dense form of what CSRSparseMatrixToSparseTensor takes."""
    return scatter_nd(*_from_csr_parts(*parts))


@operator_class("SparseMatrixNNZ")
def _stored_counts(*parts: Tensor) -> Tensor:
    """How many values each matrix of a batch stores, from what CSRSparseMatrixToSparseTensor takes."""
    _, batch_pointers, _, _, _ = parts
    return cast(batch_pointers[1:] - batch_pointers[:-1], dtypes.int32)


@operator_class("SparseMatrixTranspose")
def _transpose(*parts: Tensor, conjugate: bool = False) -> tuple[Tensor, ...]:
    """The transpose of each matrix, from and to what CSRSparseMatrixToSparseTensor takes."""
    indices, values, shape = _from_csr_parts(*parts)
    order = [0, 2, 1] if dims(shape)[0] == 3 else [1, 0]
    return _to_csr_parts(indices[:, order], values.conj() if conjugate else values, shape[order])


@operator_class("SparseMatrixSoftmax")
def _softmax_csr(*parts: Tensor, dtype: Any) -> tuple[Tensor, ...]:
    """The softmax over the stored values of each row, from and to what CSRSparseMatrixToSparseTensor takes."""
    indices, values, shape = _from_csr_parts(*parts)
    return (*map(copy, parts[:-1]), _softmax(indices, cast(values, dtype), shape))


@operator_class("SparseMatrixAdd")
def _add_csr(*parts: Tensor) -> tuple[Tensor, ...]:
    """alpha * a + beta * b. The five parts of `a` come first, then those of `b`, then `alpha` and `beta`."""
    if len(parts) != 12:
        raise TypeError(f"SparseMatrixAdd takes 12 tensors, got {len(parts)}")
    places, a, shape = _from_csr_parts(*parts[:5])
    others, b, other_shape = _from_csr_parts(*parts[5:10])
    return _to_csr_parts(*_add(places, a * parts[10], shape, others, b * parts[11], other_shape, as_tensor(0)))
