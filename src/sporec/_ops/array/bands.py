"""Bands of diagonals, packed as the rows of a matrix from the highest diagonal down.

`align` says at which end of its row a short diagonal lies: first for those above the main one, then for those below.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sporec._core.checks import one_of
from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import call, followed, require
from sporec._ops.array.creation import diagonal_numbers, iota
from sporec._ops.array.diagonals import elements_at
from sporec._ops.array.shaping import reshape
from sporec._ops.math.arithmetic import maximum, minimum, where
from sporec._ops.operands import as_dim, as_dims, as_tensor, dims, require_shape
from sporec._ops.registry import operator
from sporec._ops.spellings import as_class
from sporec.errors import ShapeError
from sporec.typeinfer import sizes
from sporec.typeinfer.sizes import Dim


class _Band:
    def __init__(self, k: Any, align: str) -> None:
        self.align = one_of("align", align, "RIGHT_LEFT", "LEFT_RIGHT", "LEFT_LEFT", "RIGHT_RIGHT").split("_")
        if len(ends := as_dims(k)) not in (1, 2):
            raise ShapeError(f"k names one diagonal, or the lowest and the highest, got {len(ends)} values")
        self.low = ends[0]
        self.high = ends[-1]
        require().at_least(self.high, self.low, "the band's lowest diagonal comes first, got {}", ends)
        self.count = sizes.seal(self.high - self.low + 1)

    def width(self, rows: Dim, columns: Dim) -> Dim:
        """The length of the longest diagonal."""
        for margin in (sizes.maximum(rows, 1) + self.low, sizes.maximum(columns, 1) - self.high):
            error_template = "a matrix of {} has no diagonals {}", (rows, columns), (self.low, self.high)
            require().at_least(margin, 1, *error_template)
        return sizes.seal(sizes.relu(sizes.minimum(rows - sizes.relu(-self.high), columns - sizes.relu(self.low))))

    def extent(self, number: Tensor, rows: Dim, columns: Dim) -> tuple[Tensor, Tensor]:
        """Where in its row the diagonal of each number starts, and how long it is."""
        length = minimum(from_dim(rows) + minimum(number, 0), from_dim(columns) - maximum(number, 0))
        above, below = (int(side == "RIGHT") for side in self.align)
        return where(number > 0, above, below) * (from_dim(self.width(rows, columns)) - length), length

    def spread(self, packed: Tensor, rows: Dim, columns: Dim, rest: Tensor) -> Tensor:
        """Matrices with this band from `packed`, and `rest` elsewhere."""
        packed = require_shape(packed, (*dims(packed)[:-2], self.count, self.width(rows, columns)), "the diagonals")
        row = iota(rows)[:, None]
        column = iota(columns)
        slot = from_dim(self.high) - (column - row)
        place = minimum(row, column) + self.extent(column - row, rows, columns)[0]
        inside = (slot >= 0) & (slot < from_dim(self.count))
        return where(inside, elements_at(packed, where(inside, slot, 0), where(inside, place, 0)), rest)

    def by_count(self, single: Callable[[], Tensor], several: Callable[[], Tensor]) -> Tensor:
        """A single diagonal has no axis for the band, so a `k` that is known only at run time decides the rank."""
        if isinstance(self.count, int):
            return single() if self.count == 1 else several()
        result: Tensor = call(_either, from_dim(self.count) == 1, single, several)
        return result


@followed
def _either(condition: bool, first: Callable[[], Tensor], second: Callable[[], Tensor]) -> Tensor:
    return first() if condition else second()


def _matrix_sizes(x: Tensor) -> tuple[Dim, Dim]:
    if x.ndim < 2:
        raise ShapeError(f"expected matrices, got {x._type}")
    return dims(x)[-2], dims(x)[-1]


@as_class("MatrixDiagV3", "align")
@operator(as_method=False)
def matrix_diag(
    x: Tensor, k: Any = 0, num_rows: Any = -1, num_cols: Any = -1, padding_value: Any = 0, align: str = "RIGHT_LEFT"
) -> Tensor:
    """Matrices with the given diagonals. A size of -1 is the least that fits; if both are, the matrices are square."""
    if not x.ndim:
        raise ShapeError("a diagonal needs a tensor of at least one dimension")
    band = _Band(k, align)
    given = (as_dim(num_rows), as_dim(num_cols))
    least = dims(x)[-1] + sizes.relu(-band.high), dims(x)[-1] + sizes.relu(band.low)
    is_square = sizes.is_negative(given[0]) * sizes.is_negative(given[1])
    rows, columns = (
        sizes.seal(sizes.relu(size) + sizes.is_negative(size) * own + is_square * sizes.relu(other - own))
        for size, own, other in zip(given, least, least[::-1], strict=True)
    )
    rest = reshape(as_tensor(padding_value, x.dtype), ())

    def single() -> Tensor:
        return band.spread(x[..., None, :], rows, columns, rest)

    return single() if x.ndim == 1 else band.by_count(single, lambda: band.spread(x, rows, columns, rest))


@as_class("MatrixDiagPartV3", "align")
@operator(as_method=False)
def matrix_diag_part(x: Tensor, k: Any = 0, padding_value: Any = 0, align: str = "RIGHT_LEFT") -> Tensor:
    """A diagonal of each matrix, or a band of them whose short ones are filled up with `padding_value`."""
    band = _Band(k, align)
    rows, columns = _matrix_sizes(x)
    number = from_dim(band.high) - iota(band.count)[:, None]
    start, length = band.extent(number, rows, columns)
    step = iota(band.width(rows, columns)) - start
    inside = (step >= 0) & (step < length)
    found = elements_at(x, where(inside, step + maximum(-number, 0), 0), where(inside, step + maximum(number, 0), 0))
    packed = where(inside, found, reshape(as_tensor(padding_value, x.dtype), ()))
    return band.by_count(lambda: packed[..., 0, :], lambda: packed)


@as_class("MatrixSetDiagV3", "align")
@operator(as_method=False)
def matrix_set_diag(x: Tensor, diagonal: Tensor, k: Any = 0, align: str = "RIGHT_LEFT") -> Tensor:
    """A copy of the matrices with a diagonal, or a band of them, replaced."""
    rows, columns = _matrix_sizes(x)
    packed = diagonal[..., None, :] if diagonal.ndim < x.ndim else diagonal
    packed = require_shape(as_tensor(packed, x.dtype), dims(x)[:-2] + dims(packed)[-2:], "the diagonals")
    return _Band(k, align).spread(packed, rows, columns, x)


@operator("MatrixBandPart", as_method=False)
def matrix_band_part(x: Tensor, lower: Any, upper: Any) -> Tensor:
    """The matrices with zeros outside `lower` diagonals below the main one and `upper` above. A negative keeps all."""
    number = diagonal_numbers(x)
    below = as_tensor(lower)
    above = as_tensor(upper)
    if not (below.dtype.is_integer and above.dtype.is_integer):
        raise TypeError(f"the numbers of diagonals must be integers, got {below._type} and {above._type}")
    inside = ((below < 0) | (-number <= below)) & ((above < 0) | (number <= above))
    return where(inside, x, as_tensor(0, x.dtype))
