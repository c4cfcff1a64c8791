"""Reading, writing and making diagonals."""

from __future__ import annotations

from sporec._core.primitives import arrays
from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor, apply
from sporec._ops.array.arranging import movedim
from sporec._ops.array.creation import iota
from sporec._ops.array.shaping import copy, padded, ravel, reshape
from sporec._ops.math.arithmetic import where
from sporec._ops.operands import as_dim, as_tensor, dims, require_shape
from sporec._ops.registry import method, operator, operator_class
from sporec._ops.spellings import renaming
from sporec.errors import ShapeError
from sporec.typeinfer import sizes
from sporec.typeinfer.sizes import Dim


def _matrices(x: Tensor, dim1: int, dim2: int) -> Tensor:
    if x.ndim < 2:
        raise ShapeError(f"a diagonal needs two dimensions or more, got {x._type}")
    return movedim(x, (dim1, dim2), (-2, -1))


def diagonal_length(rows: Dim, columns: Dim, offset: Dim) -> Dim:
    return sizes.relu(sizes.minimum(rows - sizes.relu(-offset), columns - sizes.relu(offset)))


def _places(matrices: Tensor, offset: int) -> tuple[Tensor, Tensor]:
    """The row and the column of each element of a diagonal."""
    above = as_dim(offset)
    steps = iota(diagonal_length(dims(matrices)[-2], dims(matrices)[-1], above))
    return steps + from_dim(sizes.relu(-above)), steps + from_dim(sizes.relu(above))


def elements_at(matrices: Tensor, row: Tensor, column: Tensor) -> Tensor:
    """`matrices[..., row, column]` for positions that are known to be in range."""
    *batch, rows, columns = dims(matrices)
    flat = reshape(matrices, (*batch, rows * columns))
    return apply(arrays.gather, flat, row * from_dim(columns) + column, axis=len(batch))


@operator()
@renaming(axis1="dim1", axis2="dim2")
def diagonal(input: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1) -> Tensor:
    """A copy of a diagonal of two axes, as the last axis. A positive offset lies above the main one."""
    matrices = _matrices(input, dim1, dim2)
    return elements_at(matrices, *_places(matrices, offset))


@operator()
def diagonal_scatter(input: Tensor, src: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1) -> Tensor:
    """A copy with a diagonal replaced by `src`."""
    matrices = _matrices(result := copy(input), dim1, dim2)
    row, column = _places(matrices, offset)
    matrices[..., row, column] = require_shape(src, dims(matrices)[:-2] + dims(row), "src")
    return result


@operator()
def diag_embed(input: Tensor, offset: int = 0, dim1: int = -2, dim2: int = -1) -> Tensor:
    """Square matrices of zeros, with the input's last axis on a diagonal."""
    if not input.ndim:
        raise ShapeError("a diagonal needs a tensor of at least one dimension")
    above = as_dim(offset)
    by_column = padded(input, [(sizes.relu(above), sizes.relu(-above))], 0)
    places = iota(dims(by_column)[-1])
    matrices = where(places - places[:, None] == offset, by_column[..., None, :], as_tensor(0, input.dtype))
    return movedim(matrices, (-2, -1), (dim1, dim2))


@operator()
def diagflat(input: Tensor, offset: int = 0) -> Tensor:
    """A square matrix of zeros, with the flattened input on a diagonal."""
    return diag_embed(ravel(input), offset)


@operator("Diag", as_method=False)
def diag(input: Tensor) -> Tensor:
    """Zeros with twice the input's axes, and the input where both halves of the index agree."""
    if not input.ndim:
        raise ShapeError("a diagonal needs a tensor of at least one dimension")
    return reshape(diagflat(input), dims(input) * 2)


@method("diag")
@renaming(diagonal="offset")
def _diag(self: Tensor, offset: int | None = None) -> Tensor:
    """`ops.diag`. With an offset: the matrix that has this vector there, or that diagonal of this matrix."""
    if offset is None:
        return diag(self)
    if self.ndim not in (1, 2):
        raise ShapeError(f"diag with an offset needs a vector or a matrix, got {self._type}")
    return diag_embed(self, offset) if self.ndim == 1 else diagonal(self, offset)


@operator_class("DiagPart")
def _diag_part(input_x: Tensor) -> Tensor:
    """The elements at which both halves of the index agree."""
    half = dims(input_x)[: max(input_x.ndim // 2, 1)]
    square = reshape(require_shape(input_x, half * 2, "the input"), [sizes.product(half)] * 2)
    return reshape(diagonal(square), half)
