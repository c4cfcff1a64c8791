# Written by tools/generate_api.py. Do not edit.
from sporec.scipy.linalg import (
    block_diag as block_diag,
    cho_factor as cho_factor,
    cho_solve as cho_solve,
    cholesky as cholesky,
    det as det,
    eigh as eigh,
    inv as inv,
    lstsq as lstsq,
    lu as lu,
    lu_factor as lu_factor,
    lu_pivots_to_permutation as lu_pivots_to_permutation,
    lu_solve as lu_solve,
    solve_triangular as solve_triangular,
)

__all__ = [
    "block_diag", "cho_factor", "cho_solve", "cholesky", "det", "eigh", "inv", "lstsq", "lu", "lu_factor",
    "lu_pivots_to_permutation", "lu_solve", "solve_triangular"
]
