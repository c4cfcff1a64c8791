"""`mindspore.scipy.linalg`."""

from sporec.scipy._linalg import (
    block_diag,
    cho_factor,
    cho_solve,
    cholesky,
    det,
    eigh,
    inv,
    lstsq,
    lu,
    lu_factor,
    lu_pivots_to_permutation,
    lu_solve,
    solve_triangular,
)

__all__ = [
    "block_diag",
    "cho_factor",
    "cho_solve",
    "cholesky",
    "det",
    "eigh",
    "inv",
    "lstsq",
    "lu",
    "lu_factor",
    "lu_pivots_to_permutation",
    "lu_solve",
    "solve_triangular",
]
