"""The steps of linear algebra that run on the host, in NumPy's LAPACK, each with its gradient.

All work on batches of matrices. The gradients are made of the same steps, and so have gradients too.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sporec._core.tensors.custom_vjp import custom_vjp
from sporec._core.tensors.host import on_host
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import require
from sporec._ops.array.creation import iota, tril, triu
from sporec._ops.array.diagonals import diag_embed, diagonal
from sporec._ops.array.shaping import padded, sliced, swapaxes
from sporec._ops.math.arithmetic import where
from sporec._ops.math.complexes import adjoint, conj, real
from sporec._ops.math.reductions import reduce
from sporec._ops.operands import as_tensor, dims, expanded, require_shape, zeros_of
from sporec.errors import DTypeError, ShapeError
from sporec.typeinfer import dtypes, sizes
from sporec.typeinfer.dtypes import DType, int32
from sporec.typeinfer.promotion import promote
from sporec.typeinfer.shapes import TensorType, broadcast_shapes
from sporec.typeinfer.sizes import Dim

Array = NDArray[Any]


def matrices(x: Tensor, square: bool = False, any_dtype: bool = False) -> Tensor:
    """`x`, once it is known to be a matrix or a batch of them, in a dtype that LAPACK has."""
    if not isinstance(x, Tensor):
        raise TypeError(f"expected a Tensor, got {type(x).__name__}")
    if x.ndim < 2:
        raise ShapeError(f"expected a matrix, or a batch of them, got {x._type}")
    if not any_dtype and x.dtype.part not in (dtypes.float32, dtypes.float64):
        raise DTypeError(f"linear algebra needs float32, float64 or a complex dtype, got {x._type}")
    if square:
        size = require().equal(dims(x)[-2], dims(x)[-1], "expected square matrices, got {}", x._type)
        return require_shape(x, (*dims(x)[:-2], size, size), "the matrix")
    return x


def short_side(a: Tensor) -> Dim:
    return sizes.minimum(*dims(a)[-2:])


def identity(rows: Dim, columns: Dim, dtype: DType) -> Tensor:
    return as_tensor(iota(rows)[:, None] == iota(columns), dtype)


def corner(a: Tensor, rows: Dim, columns: Dim) -> Tensor:
    """The top left of each matrix, filled with zeros where that is too small."""
    grown = padded(a, [(0, sizes.relu(rows - dims(a)[-2])), (0, sizes.relu(columns - dims(a)[-1]))], 0)
    return sliced(sliced(grown, a.ndim - 2, 0, rows), a.ndim - 1, 0, columns)


def main_diagonal(a: Tensor) -> Tensor:
    return diagonal(a, 0, -2, -1)


def hermitian(a: Tensor, lower: bool = True) -> Tensor:
    """The Hermitian matrix that shares one triangle with `a`."""
    half = tril(a, -1) if lower else triu(a, 1)
    return half + adjoint(half) + diag_embed(real(main_diagonal(a)))


def _each(a: Tensor, *shape: Dim, dtype: DType | None = None) -> TensorType:
    """The type of a result that has this shape for each matrix of `a`."""
    return TensorType(dtype or a.dtype, (*dims(a)[:-2], *shape))


def _gaps(values: Tensor) -> Tensor:
    """1 / (values[j] - values[i]). Where two are equal it is 0, as only a result that ignores the basis has a slope."""
    gap = values[..., None, :] - values[..., None]
    return where(gap == 0, 0, 1 / where(gap == 0, 1, gap))


def _solve_by_right(g: Tensor, x: Tensor, a: Tensor, b: Tensor) -> Tensor:
    return _solve(adjoint(a), g)


@custom_vjp(lambda g, x, a, b: -_solve_by_right(g, x, a, b) @ adjoint(x), _solve_by_right)
def _solve(a: Tensor, b: Tensor) -> Tensor:
    def solve(a: Array, b: Array) -> list[Array]:
        return [np.linalg.solve(a, b)]

    return on_host(solve, [a, b], [b._type])[0]


def solve(a: Tensor, b: Tensor) -> Tensor:
    """The x for which a @ x is b. The batches broadcast."""
    a, b = matrices(a, square=True), matrices(b)
    rows = require().equal(dims(a)[-1], dims(b)[-2], "cannot solve {} for the right side {}", a._type, b._type)
    batch = broadcast_shapes(require(), "solve", [_each(a), _each(b)])
    dtype = promote([a.dtype, b.dtype])
    a, b = (as_tensor(x, dtype) for x in (a, b))
    return _solve(expanded(a, (*batch, rows, rows)), expanded(b, (*batch, rows, dims(b)[-1])))


def _over(b: Tensor, a: Tensor) -> Tensor:
    """b @ inverse(a)."""
    return adjoint(solve(adjoint(a), adjoint(b)))


def inverted(a: Tensor) -> Tensor:
    return solve(a, identity(dims(a)[-1], dims(a)[-1], a.dtype))


def _cofactors_rule(g: Tensor, c: Tensor, a: Tensor) -> Tensor:
    c, inverse = conj(c), adjoint(inverted(a))
    return reduce("sum", g * c, (-2, -1), True) * inverse - c @ swapaxes(g, -1, -2) @ inverse


@custom_vjp(_cofactors_rule)
def _cofactors(a: Tensor) -> Tensor:
    """From singular values, since the determinant has a slope even where there is no inverse."""

    def cofactors(a: Array) -> list[Array]:
        u, s, vh = np.linalg.svd(a)
        others = np.where(np.eye(s.shape[-1], dtype=bool), 1, s[..., None, :]).prod(-1)
        return [np.linalg.det(u @ vh)[..., None, None] * ((u * others[..., None, :]) @ vh).conj()]

    return on_host(cofactors, [a], [a._type])[0]


@custom_vjp(lambda g, y, a: g[..., None, None] * conj(_cofactors(a)))
def determinant(a: Tensor) -> Tensor:
    def det(a: Array) -> list[Array]:
        return [np.linalg.det(a)]

    return on_host(det, [a], [_each(a)])[0]


def _log_determinant_rule(g_sign: Tensor, g_log: Tensor, sign: Tensor, log: Tensor, a: Tensor) -> Tensor:
    turn = g_sign * conj(sign)  # only its imaginary part counts, as the sign keeps its length
    return (g_log + (turn - real(turn)))[..., None, None] * adjoint(inverted(a))


@custom_vjp(_log_determinant_rule)
def log_determinant(a: Tensor) -> list[Tensor]:
    """The determinant's sign, and the logarithm of its magnitude."""
    return on_host(np.linalg.slogdet, [a], [_each(a), _each(a, dtype=a.dtype.part)])


def cholesky_rule(g: Tensor, factor: Tensor, *_: Tensor) -> Tensor:
    """The gradient among Hermitian matrices, which is itself Hermitian."""
    return _over(solve(adjoint(factor), hermitian(adjoint(factor) @ tril(g))), factor) / 2


@custom_vjp(cholesky_rule)
def lower_root(a: Tensor) -> Tensor:
    """Cholesky's factor, from the lower triangle."""

    def cholesky(a: Array) -> list[Array]:
        try:
            return [np.linalg.cholesky(a)]
        except np.linalg.LinAlgError:
            raise RuntimeError("only a positive definite matrix has a Cholesky factor") from None

    return on_host(cholesky, [a], [a._type])[0]


def _thin(g: Tensor, basis: Tensor, count: Dim) -> tuple[Tensor, Tensor]:
    """The first columns of a basis, and their cotangent. The others only have to stay orthogonal to them."""
    (g_first, g_rest), (first, rest) = (
        (sliced(x, x.ndim - 1, 0, count), sliced(x, x.ndim - 1, count, dims(x)[-1] - count)) for x in (g, basis)
    )
    return g_first - rest @ (adjoint(g_rest) @ first), first


def _orthogonal_rule(g: Tensor, q: Tensor, a: Tensor, complete: bool) -> Tensor:
    g, q = _thin(g, q, dims(a)[-1]) if complete else (g, q)
    return _over(g - q @ hermitian(adjoint(q) @ g, lower=False), adjoint(triu(adjoint(q) @ a)))


@custom_vjp(_orthogonal_rule)
def orthogonal(a: Tensor, complete: bool) -> Tensor:
    """The Q of the QR decomposition of a matrix that is not wide."""

    def qr(a: Array) -> list[Array]:
        return [np.linalg.qr(a, "complete" if complete else "reduced")[0]]

    return on_host(qr, [a], [_each(a, dims(a)[-2], dims(a)[-2 if complete else -1])])[0]


def reflectors(a: Tensor) -> list[Tensor]:
    """The QR decomposition as LAPACK keeps it."""

    def geqrf(a: Array) -> list[Array]:
        packed, tau = np.linalg.qr(a, "raw")
        return [packed.swapaxes(-1, -2), tau]

    return on_host(geqrf, [a], [a._type, _each(a, short_side(a))])


def _svd_rule(gs: Tensor, gu: Tensor, gv: Tensor, s: Tensor, u: Tensor, v: Tensor, a: Tensor, full: bool) -> Tensor:
    (gu, u), (gv, v) = (_thin(g, basis, dims(s)[-1]) if full else (g, basis) for g, basis in ((gu, u), (gv, v)))
    left, right = adjoint(u) @ gu, adjoint(v) @ gv
    by_column, by_row = s[..., None, :], s[..., None]
    inverse = where(by_column == 0, 0, 1 / where(by_column == 0, 1, by_column))
    core = _gaps(s * s) * ((left - adjoint(left)) * by_column + by_row * (right - adjoint(right))) + diag_embed(gs)
    if a.dtype.is_complex:  # the phase that u and v share
        core = core + diag_embed(main_diagonal(left) - real(main_diagonal(left))) * inverse
    return (u @ core + (gu - u @ left) * inverse) @ adjoint(v) + u @ adjoint((gv - v @ right) * inverse)


@custom_vjp(_svd_rule)
def singular_parts(a: Tensor, full: bool) -> list[Tensor]:
    """s, u and v, for which a is u @ diag(s) @ adjoint(v)."""

    def svd(a: Array) -> list[Array]:
        u, s, vh = np.linalg.svd(a, full)
        return [s, u, vh.conj().swapaxes(-1, -2)]

    bases = (_each(a, size, size if full else short_side(a)) for size in dims(a)[-2:])
    return on_host(svd, [a], [_each(a, short_side(a), dtype=a.dtype.part), *bases])


def _between(left: Tensor, values: Tensor, right: Tensor) -> Tensor:
    return (left * values[..., None, :]) @ adjoint(right)


def _singular_values_rule(g: Tensor, s: Tensor, a: Tensor) -> Tensor:
    _, u, v = singular_parts(a, False)
    return _between(u, g, v)


@custom_vjp(_singular_values_rule)
def singular_values(a: Tensor) -> Tensor:
    def svdvals(a: Array) -> list[Array]:
        return [np.linalg.svd(a, compute_uv=False)]

    return on_host(svdvals, [a], [_each(a, short_side(a), dtype=a.dtype.part)])[0]


def _pseudo_inverse_rule(g: Tensor, p: Tensor, a: Tensor, *_: Tensor) -> Tensor:
    """Golub and Pereyra's, which unlike that of the singular vectors holds where singular values repeat."""
    gh, ph = adjoint(g), adjoint(p)
    left, right = gh @ (p @ ph), ph @ (p @ gh)
    return left - a @ (p @ left) + right - (right @ p) @ a - ph @ (g @ ph)


@custom_vjp(_pseudo_inverse_rule, *[lambda g, p, a, atol, rtol: zeros_of(atol._type)] * 2)
def pseudo_inverse(a: Tensor, atol: Tensor, rtol: Tensor) -> Tensor:
    """The tolerances have one shape. A singular value counts if it is above `atol`, and `rtol` times the largest."""
    s, u, v = singular_parts(a, False)
    counts = (s > atol[..., None]) & (s > rtol[..., None] * reduce("max", s, -1, True))
    return _between(v, where(counts, 1 / s, 0), u)


def _eigh_gradient(gw: Tensor, gv: Tensor, w: Tensor, v: Tensor, a: Tensor) -> Tensor:
    return v @ (diag_embed(gw) + _gaps(w) * (adjoint(v) @ gv)) @ adjoint(v)


@custom_vjp(_eigh_gradient)
def hermitian_parts(a: Tensor) -> list[Tensor]:
    """The eigenvalues of a Hermitian matrix in rising order, and its eigenvectors as columns."""
    return on_host(np.linalg.eigh, [a], [_each(a, dims(a)[-1], dtype=a.dtype.part), a._type])


def _eigen_rule(gw: Tensor, gv: Tensor, w: Tensor, v: Tensor, a: Tensor) -> Tensor:
    overlap = adjoint(v) @ gv
    overlap = overlap - (adjoint(v) @ v) * real(main_diagonal(overlap))[..., None, :]  # the vectors keep their length
    return as_tensor(solve(adjoint(v), (diag_embed(gw) + conj(_gaps(w)) * overlap) @ adjoint(v)), a.dtype)


@custom_vjp(_eigen_rule)
def eigen_parts(a: Tensor) -> list[Tensor]:
    """The eigenvalues, and the eigenvectors as columns. Both are complex."""
    dtype = promote([a.dtype, dtypes.complex64])

    def eig(a: Array) -> list[Array]:
        return [part.astype(dtype.numpy) for part in np.linalg.eig(a)]

    return on_host(eig, [a], [_each(a, dims(a)[-1], dtype=dtype), TensorType(dtype, dims(a))])


def row_order(swaps: Tensor, count: Dim) -> Tensor:
    """Which row is where, after each row i in turn has changed places with the row `swaps[i]`."""

    def permutation(swaps: Array, order: Array) -> list[Array]:
        if ((swaps < 0) | (swaps >= order.shape[-1])).any():
            raise ValueError(f"a pivot lies outside the {order.shape[-1]} rows")
        for *batch, row in np.ndindex(swaps.shape):
            rows, other = order[tuple(batch)], swaps[(*batch, row)]
            rows[row], rows[other] = rows[other], rows[row]
        return [order]

    if not swaps.dtype.is_integer:
        raise DTypeError(f"pivots must be integers, got {swaps._type}")
    require().at_least(count, dims(swaps)[-1], "{} holds more pivots than the {} rows", swaps._type, count)
    start = expanded(as_tensor(iota(count), int32), (*dims(swaps)[:-1], count))
    return on_host(permutation, [swaps, start], [start._type])[0]


def permutation_matrix(swaps: Tensor, count: Dim, dtype: DType) -> Tensor:
    """The P of a = P @ L @ U."""
    return as_tensor(iota(count)[:, None] == row_order(swaps, count)[..., None, :], dtype)


def _eliminated_rule(g: Tensor, _: Tensor, packed: Tensor, swaps: Tensor, a: Tensor) -> Tensor:
    rows, columns = dims(a)[-2:]  # the factors are made square with ones on the diagonal
    lower = corner(tril(packed, -1), rows, rows) + identity(rows, rows, a.dtype)
    upper = corner(triu(packed), columns, columns) + diag_embed(iota(columns) >= a.shape[-2])
    inner = tril(adjoint(lower) @ tril(g, -1), -1) + triu(triu(g) @ adjoint(upper))
    return permutation_matrix(swaps, rows, a.dtype) @ _over(solve(adjoint(lower), inner), adjoint(upper))


@custom_vjp(_eliminated_rule)
def eliminated(a: Tensor) -> list[Tensor]:
    """L and U in one matrix, and the row that each row was exchanged with. NumPy does not publish LAPACK's getrf."""

    def lu(a: Array) -> list[Array]:
        swaps = np.zeros((*a.shape[:-2], min(a.shape[-2:])), np.int32)
        batch = tuple(np.indices(a.shape[:-2]))
        for at in range(swaps.shape[-1]):
            column = a[..., at:, at]
            swaps[..., at] = best = at + np.argmax(abs(column.real) + abs(column.imag), -1)
            a[(*batch, best)], a[..., at, :] = a[..., at, :].copy(), a[(*batch, best)].copy()
            column[..., 1:] /= np.where(column[..., :1] == 0, 1, column[..., :1])
            a[..., at + 1 :, at + 1 :] -= column[..., 1:, None] * a[..., at, None, at + 1 :]
        return [a, swaps]

    return on_host(lu, [a], [a._type, _each(a, short_side(a), dtype=int32)])
