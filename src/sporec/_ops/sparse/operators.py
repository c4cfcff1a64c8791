"""Operators on sparse tensors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from sporec._core.checks import check_bool
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import require
from sporec._ops.array.arranging import runs_of
from sporec._ops.array.indexing import gather_nd
from sporec._ops.array.shaping import stack
from sporec._ops.array.sorting import taken
from sporec._ops.math.scans import nonzero
from sporec._ops.operands import as_tensor, dims
from sporec._ops.registry import FUNCTIONS, add_functions, method, operator
from sporec._ops.sparse.parts import joined, softmax_by_row
from sporec._ops.sparse.tensors import COOTensor, CSRTensor, S, Sparse
from sporec._ops.spellings import renaming
from sporec.typeinfer.dtypes import int32, int64


def _of_kind(kind: type[S], x: Any) -> S:
    if not isinstance(x, kind):
        raise TypeError(f"expected a {kind.__name__}, got {type(x).__name__}")
    return x


def _define_on_values(kind: type[Sparse], name: str) -> None:
    def function(x: Sparse) -> Sparse:
        return _of_kind(kind, x).with_values(FUNCTIONS[name](x.values))

    function.__name__ = function.__qualname__ = f"{kind.__name__[:3].lower()}_{name}"
    function.__doc__ = f"`{name}` of each stored value of a {kind.__name__}."
    operator(as_method=False)(function)


_ON_VALUES = """abs acos acosh asin asinh atan atanh ceil cos cosh exp expm1 floor inv isfinite isinf isnan log log1p
    neg relu relu6 round sigmoid sin sinh softsign sqrt square tan tanh"""
for _name in _ON_VALUES.split():
    _define_on_values(COOTensor, _name)
    _define_on_values(CSRTensor, _name)
add_functions(
    coo_add=renaming(x1="self", x2="other")(COOTensor.add),
    csr_add=renaming(a="self")(CSRTensor.add),
    csr_mv=renaming(csr_tensor="self", dense="dense_vector")(CSRTensor.mv),
    csr_reduce_sum=renaming(csr_tensor="self")(CSRTensor.sum),
    csr_to_coo=renaming(tensor="self")(CSRTensor.to_coo),
    csr_to_dense=renaming(csr_tensor="self")(CSRTensor.to_dense),
)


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


@operator(as_method=False)
def csr_mul(x: CSRTensor, y: Tensor) -> CSRTensor:
    """Each stored value times the element of a dense tensor, which broadcasts."""
    return _of_kind(CSRTensor, x) * y  # type: ignore[no-any-return]


@operator(as_method=False)
def csr_div(x: CSRTensor, y: Tensor) -> Tensor:
    """The stored values, each over the element of a dense tensor, which broadcasts."""
    return (_of_kind(CSRTensor, x) / y).values


@operator(as_method=False)
def csr_softmax(logits: CSRTensor, dtype: Any) -> CSRTensor:
    """The softmax over the stored values of each row."""
    rows = _of_kind(CSRTensor, logits).to_coo().indices[:, 0]
    return logits.with_values(softmax_by_row(logits.astype(dtype).values, rows, logits.dims[0]))


@operator("sparse_concat", as_method=False)
def coo_concat(sp_input: Sequence[COOTensor], concat_dim: int = 0) -> COOTensor:
    """Sparse matrices, joined along an axis."""
    return COOTensor(*joined([_of_kind(COOTensor, x) for x in sp_input], concat_dim))


def _turned(x: CSRTensor, transpose: bool, adjoint: bool) -> COOTensor:
    matrix = _of_kind(CSRTensor, x).to_coo()
    if check_bool("trans", transpose) & check_bool("adjoint", adjoint):
        raise ValueError("a matrix is either transposed or adjoint, and not both")
    if adjoint:
        return matrix.with_values(matrix.values.conj()).transposed()
    return matrix.transposed() if transpose else matrix


@operator(as_method=False)
def csr_mm(
    a: CSRTensor,
    b: CSRTensor,
    trans_a: bool = False,
    trans_b: bool = False,
    adjoint_a: bool = False,
    adjoint_b: bool = False,
) -> CSRTensor:
    """The product of two sparse matrices, either of which may be transposed or adjoint."""
    left, right = _turned(a, trans_a, adjoint_a), _turned(b, trans_b, adjoint_b).to_csr()
    require().equal(left.dims[1], right.dims[0], "cannot multiply sparse {} by {}", left.dims, right.dims)
    bounds, inner = as_tensor(right.indptr, int64), left.indices[:, 1]
    mine, turn = runs_of(bounds[1:][inner] - bounds[inner])  # each value on the left meets a whole row on the right
    theirs = taken(bounds[inner], mine) + turn
    places = stack([taken(left.indices[:, 0], mine), taken(right.indices, theirs)], 1)
    products = taken(left.values, mine) * taken(right.values, theirs)
    return COOTensor(places, products, (left.shape[0], right.shape[1])).coalesce().to_csr()
