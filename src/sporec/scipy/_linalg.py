"""SciPy's spellings of the linear algebra in `ops`. Integers count as float64.

As in SciPy, `overwrite_a` and `overwrite_b` allow an input to be overwritten, and do not promise it. None ever is.
"""

from __future__ import annotations

from typing import Any

from sporec._core import checks
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array import combinatorics
from sporec._ops.array.creation import zeros
from sporec._ops.linalg import equations, factorizations, lapack, matrix_functions
from sporec._ops.math.reductions import reduce
from sporec._ops.operands import as_dim, as_tensor, dims
from sporec._ops.requirements import check_all
from sporec.typeinfer.dtypes import float32, float64, int64


def _given(x: Tensor, may_overwrite: bool, check_finite: bool) -> Tensor:
    if not isinstance(x, Tensor):
        raise TypeError(f"expected a Tensor, got {type(x).__name__}")
    checks.check_bool("whether an input may be overwritten", may_overwrite)
    if checks.check_bool("check_finite", check_finite):
        check_all(x.isfinite(), ValueError, "{} holds NaN or an infinity", x._type)
    return x if x.dtype.kind in "fc" else as_tensor(x, float64)


def block_diag(*arrs: Tensor) -> Tensor:
    """A matrix with the inputs along its diagonal. A vector counts as a row."""
    return combinatorics.block_diag(*arrs) if arrs else zeros((1, 0))


def cholesky(a: Tensor, lower: bool = False, overwrite_a: bool = False, check_finite: bool = True) -> Tensor:
    """The upper triangle U for which a is adjoint(U) @ U, or with `lower` its adjoint."""
    return factorizations.cholesky(_given(a, overwrite_a, check_finite), not checks.check_bool("lower", lower))


def cho_factor(
    a: Tensor, lower: bool = False, overwrite_a: bool = False, check_finite: bool = True
) -> tuple[Tensor, bool]:
    """Cholesky's factor, and whether it is the lower one, as cho_solve takes them."""
    return cholesky(a, lower, overwrite_a, check_finite), lower


def cho_solve(
    c_and_lower: tuple[Tensor, bool], b: Tensor, overwrite_b: bool = False, check_finite: bool = True
) -> Tensor:
    """The x for which a @ x is b, from cho_factor(a)."""
    factor, upper = _given(c_and_lower[0], False, check_finite), not checks.check_bool("lower", c_and_lower[1])
    return equations.cholesky_solve(_given(b, overwrite_b, check_finite), factor, upper)


def det(a: Tensor, overwrite_a: bool = False, check_finite: bool = True) -> Tensor:
    """The determinant."""
    return matrix_functions.det(_given(a, overwrite_a, check_finite))


def inv(a: Tensor, overwrite_a: bool = False, check_finite: bool = True) -> Tensor:
    """The inverse."""
    return equations.inverse(_given(a, overwrite_a, check_finite))


def eigh(
    a: Tensor,
    b: Tensor | None = None,
    lower: bool = True,
    eigvals_only: bool = False,
    overwrite_a: bool = False,
    overwrite_b: bool = False,
    turbo: bool = True,
    eigvals: Any = None,
    type: int = 1,
    check_finite: bool = True,
) -> Any:
    """The eigenvalues of a Hermitian matrix in rising order, and its eigenvectors as columns. It reads one triangle."""
    checks.unsupported(b=b, overwrite_b=overwrite_b, eigvals=eigvals, turbo=turbo is not True, type=type != 1)
    matrix = _given(a, overwrite_a, check_finite)
    matrix = as_tensor(matrix, float32) if a.dtype.is_integer and a.dtype is not int64 else matrix
    with_vectors = not checks.check_bool("eigvals_only", eigvals_only)
    return factorizations.eigh(matrix, compute_eigenvectors=with_vectors, lower=checks.check_bool("lower", lower))


def lu_factor(a: Tensor, overwrite_a: bool = False, check_finite: bool = True) -> tuple[Tensor, ...]:
    """L and U in one matrix, and the row that each row was exchanged with, counted from 0."""
    return tuple(lapack.eliminated(lapack.matrices(_given(a, overwrite_a, check_finite))))


def lu(a: Tensor, permute_l: bool = False, overwrite_a: bool = False, check_finite: bool = True) -> tuple[Tensor, ...]:
    """P, L and U, whose product is a. With `permute_l`, P @ L and U."""
    packed, swaps = lu_factor(a, overwrite_a, check_finite)
    order, lower, upper = factorizations.lu_unpack(packed, swaps + 1)
    return (order @ lower, upper) if checks.check_bool("permute_l", permute_l) else (order, lower, upper)


def lu_pivots_to_permutation(pivots: Tensor, permutation_size: int) -> Tensor:
    """The order of the rows after the exchanges that lu_factor lists."""
    return lapack.row_order(pivots, as_dim(permutation_size))


def lu_solve(
    lu_and_piv: tuple[Tensor, Tensor], b: Tensor, trans: int = 0, overwrite_b: bool = False, check_finite: bool = True
) -> Tensor:
    """The x for which a @ x is b, from lu_factor(a). A `trans` of 1 or 2 takes the transpose or the adjoint of a."""
    packed, swaps = lu_and_piv
    return equations.for_vectors_too(
        lambda a, b: equations.solve_by_factors(a, swaps + 1, b, trans),
        _given(packed, False, check_finite),
        _given(b, overwrite_b, check_finite),
    )


def solve_triangular(
    a: Tensor,
    b: Tensor,
    trans: int | str = 0,
    lower: bool = False,
    unit_diagonal: bool = False,
    overwrite_b: bool = False,
    debug: Any = None,
    check_finite: bool = True,
) -> Tensor:
    """The x for which a @ x is b, where one triangle of `a` is read."""
    checks.unsupported(debug=debug)
    a, b = _given(a, False, check_finite), _given(b, overwrite_b, check_finite)
    lower, unit_diagonal = checks.check_bool("lower", lower), checks.check_bool("unit_diagonal", unit_diagonal)
    return equations.solve_triangular(a, b, lower=lower, unit_diagonal=unit_diagonal, trans=trans)


def lstsq(A: Tensor, B: Tensor, rcond: float | None = None, driver: str | None = None) -> tuple[Tensor, ...]:
    """The shortest x that brings A @ x nearest to B, its squared residues, the rank, and the singular values.

    As in MindSpore, the residues are empty for the driver "gelsy", and the singular values also for "gels".
    """
    driver = checks.one_of("driver", driver, None, "gels", "gelsy", "gelsd", "gelss") or "gelsy"
    a, b = lapack.matrices(_given(A, False, False)), _given(B, False, False)
    share = equations.default_tolerance(a) if rcond is None else checks.check_number("rcond", rcond)
    x = equations.for_vectors_too(lambda a, b: equations.pinv(a, rtol=share) @ b, a, b)
    values, nothing = lapack.singular_values(a), zeros(0, a.dtype.part)
    rank = reduce("sum", values > share * values[..., :1], -1, False, int64)
    misses = abs(equations.for_vectors_too(lambda a, x: a @ x, a, x) - b)
    residues = nothing if driver == "gelsy" else reduce("sum", misses * misses, len(dims(a)) - 2, False)
    return x, residues, rank, values if driver in ("gelsd", "gelss") else nothing
