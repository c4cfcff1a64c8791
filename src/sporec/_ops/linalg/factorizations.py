"""Factors of matrices: Cholesky, QR, LU, singular values and eigenvalues."""

from __future__ import annotations

from typing import Any

from sporec._core import checks
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import require
from sporec._ops.array.creation import tril, triu, zeros
from sporec._ops.array.diagonals import diag_embed
from sporec._ops.array.shaping import copy
from sporec._ops.linalg import lapack
from sporec._ops.linalg.lapack import corner, identity, matrices, short_side
from sporec._ops.math.complexes import adjoint
from sporec._ops.operands import as_tensor, dims, require_shape
from sporec._ops.registry import method, operator, operator_class
from sporec._ops.spellings import as_class
from sporec.typeinfer import dtypes


@as_class("Cholesky", "upper")
@operator()
def cholesky(input_x: Tensor, upper: bool = False) -> Tensor:
    """The lower triangle L for which the input is L @ adjoint(L), or its adjoint. It reads only that triangle."""
    a = matrices(input_x, square=True)
    return adjoint(lapack.lower_root(adjoint(a))) if checks.check_bool("upper", upper) else lapack.lower_root(a)


@operator(as_method=False)
def qr(input: Tensor, mode: str = "reduced") -> tuple[Tensor, Tensor]:
    """Orthonormal columns and an upper triangle, whose product is the input. If "complete", the first is square."""
    if mode not in ("reduced", "complete"):
        raise TypeError(f"mode must be 'reduced' or 'complete', got {mode!r}")
    a = matrices(input)
    q = lapack.orthogonal(corner(a, dims(a)[-2], short_side(a)), mode == "complete")
    return q, triu(adjoint(q) @ a)


@operator_class("Qr")
def _qr(x: Tensor, *, full_matrices: bool = False) -> tuple[Tensor, Tensor]:
    """Orthonormal columns and an upper triangle, whose product is the input."""
    return qr(x, "complete" if full_matrices else "reduced")


@method("qr")
def _qr_method(self: Tensor, some: bool = True) -> tuple[Tensor, Tensor]:
    """Orthonormal columns and an upper triangle, whose product is this. Without `some`, the first is square."""
    return _qr(self, full_matrices=not checks.check_bool("some", some))


@operator("Geqrf")
def geqrf(input: Tensor) -> tuple[Tensor, ...]:
    """R, with the Householder vectors of Q below its diagonal; and the factor of each reflection."""
    return tuple(lapack.reflectors(matrices(input)))


def _reflected(packed: Tensor, tau: Tensor, x: Tensor, backwards: bool = False) -> Tensor:
    """Q @ x, or adjoint(Q) @ x. All reflections together are I - V @ T @ adjoint(V), with a triangle T."""
    (*batch, rows, _), count = dims(packed), dims(tau)[-1] if tau.ndim else 0
    tau = require_shape(tau, (*batch, count), "tau")
    require().at_least(short_side(packed), count, "{} cannot hold the reflections of {}", packed._type, tau._type)
    v = tril(corner(packed, rows, count), -1) + identity(rows, count, packed.dtype)
    t = lapack.solve(identity(count, count, v.dtype) + tau[..., None] * triu(adjoint(v) @ v, 1), diag_embed(tau))
    return x - v @ ((adjoint(t) if backwards else t) @ (adjoint(v) @ x))


@operator("Orgqr")
def orgqr(input: Tensor, input2: Tensor) -> Tensor:
    """The first columns of Q, from the two results of geqrf."""
    rows, columns = dims(matrices(input))[-2:]
    require().at_least(rows, columns, "{} has more columns than can be orthogonal", input._type)
    return _reflected(input, input2, identity(rows, columns, input.dtype))


@as_class("Ormqr", "left", "transpose")
@operator()
def ormqr(input: Tensor, tau: Tensor, other: Tensor, left: bool = True, transpose: bool = False) -> Tensor:
    """Q @ other or other @ Q, from the two results of geqrf. With `transpose`, the adjoint of Q."""
    if checks.check_bool("left", left):
        return _reflected(matrices(input), tau, matrices(other), checks.check_bool("transpose", transpose))
    return adjoint(ormqr(input, tau, adjoint(matrices(other)), True, not checks.check_bool("transpose", transpose)))


@operator_class("Lu")
def _lu(x: Tensor, *, output_idx_type: Any = dtypes.int32) -> tuple[Tensor, Tensor]:
    """L and U in one matrix, and the order of the input's rows in their product."""
    packed, swaps = lapack.eliminated(matrices(x, square=True))
    return packed, as_tensor(lapack.row_order(swaps, dims(x)[-2]), dtypes.as_dtype(output_idx_type))


@as_class("LuUnpack", "unpack_data", "unpack_pivots")
@operator(as_method=False)
def lu_unpack(LU_data: Tensor, LU_pivots: Tensor, unpack_data: bool = True, unpack_pivots: bool = True) -> Any:
    """P, L and U, from their packed form and from pivots that count from 1. What is not unpacked is None."""
    (*batch, rows, columns), count = dims(matrices(LU_data, any_dtype=True)), short_side(LU_data)
    swaps = require_shape(LU_pivots, (*batch, count), "LU_pivots") - 1
    order = (
        lapack.permutation_matrix(swaps, rows, LU_data.dtype)
        if checks.check_bool("unpack_pivots", unpack_pivots)
        else None
    )
    if not checks.check_bool("unpack_data", unpack_data):
        return order, None, None
    lower = tril(corner(LU_data, rows, count), -1) + identity(rows, count, LU_data.dtype)
    return order, lower, triu(corner(LU_data, count, columns))


@operator()
def svd(input: Tensor, full_matrices: bool = False, compute_uv: bool = True) -> Any:
    """The singular values s in falling order, and u and v, for which the input is u @ diag(s) @ adjoint(v)."""
    checks.check_bool("full_matrices", full_matrices)
    if checks.check_bool("compute_uv", compute_uv):
        return tuple(lapack.singular_parts(matrices(input), full_matrices))
    return lapack.singular_values(matrices(input))


@operator_class("Svd")
def _svd(x: Tensor, *, full_matrices: bool = False, compute_uv: bool = True) -> Any:
    """s, u and v. Without `compute_uv`, the last two are a single zero each."""
    found = svd(x, full_matrices, compute_uv)
    return found if compute_uv else (found, zeros(1, x.dtype), zeros(1, x.dtype))


@operator(as_method=False)
def eig(A: Tensor) -> tuple[Tensor, ...]:
    """The eigenvalues, and the eigenvectors as columns. Both are complex."""
    return tuple(lapack.eigen_parts(matrices(A, square=True)))


@operator()
def eigvals(A: Tensor) -> Tensor:
    """The eigenvalues, as complex numbers."""
    return eig(A)[0]


@operator_class("Eig")
def _eig(x: Tensor, *, compute_v: bool = False) -> tuple[Tensor, Tensor]:
    """The eigenvalues, and the eigenvectors as columns or else a zero."""
    values, vectors = eig(x)
    return values, vectors if compute_v else copy(as_tensor(0, values.dtype))


@operator_class("Eigh")
def eigh(x: Tensor, *, compute_eigenvectors: bool = True, lower: bool = True) -> Any:
    """The eigenvalues of a Hermitian matrix in rising order, and its eigenvectors as columns. It reads one triangle."""
    values, vectors = lapack.hermitian_parts(lapack.hermitian(matrices(x, square=True), lower))
    return (values, vectors) if compute_eigenvectors else values


@operator_class("SelfAdjointEig")
def _self_adjoint_eig(x: Tensor, *, compute_v: bool = True) -> tuple[Tensor, Tensor]:
    """The eigenvalues of a Hermitian matrix, in its dtype; and the eigenvectors as columns or else a zero."""
    values, vectors = eigh(x)
    return as_tensor(values, x.dtype), vectors if compute_v else copy(as_tensor(0, x.dtype))
