"""Type rules of the primitives that make, combine, reduce and index whole tensors."""

from __future__ import annotations

from typing import Any

from numpy.typing import NDArray

from sporec.errors import DTypeError, ShapeError
from sporec.typeinfer import dtypes
from sporec.typeinfer.dtypes import DType
from sporec.typeinfer.promotion import promote
from sporec.typeinfer.shapes import Requirements, Shape, TensorType, broadcast_shapes
from sporec.typeinfer.sizes import Dim


def constant(require: Requirements, array: NDArray[Any]) -> TensorType:
    return TensorType(dtypes.as_dtype(array.dtype), array.shape)


def iota(require: Requirements, size: Dim) -> TensorType:
    return TensorType(dtypes.int64, (size,))


def size_value(require: Requirements, size: Dim) -> TensorType:
    return TensorType(dtypes.int64, ())


def complex_(require: Requirements, real: TensorType, imag: TensorType) -> TensorType:
    return TensorType(promote([real.dtype], [complex]), real.shape)


def part(require: Requirements, z: TensorType, imaginary: bool) -> TensorType:
    return TensorType(z.dtype.part, z.shape)


def concat(require: Requirements, *parts: TensorType, axis: int) -> TensorType:
    template = f"concat needs equal sizes off axis {axis}, got {{}} and {{}}"
    first = parts[0]
    shape = list(first.shape)
    for other in parts[1:]:
        require.equal(len(shape), len(other.shape), template, first, other)
        for at, size in enumerate(other.shape):
            if at == axis:
                shape[at] += size
            else:
                shape[at] = require.equal(shape[at], size, template, first, other)
    if not shape:
        raise ShapeError("concat needs tensors of at least one dimension")
    return TensorType(first.dtype, tuple(shape))


def reduce(require: Requirements, x: TensorType, kind: str, axes: tuple[int, ...], dtype: DType) -> TensorType:
    return TensorType(dtype, tuple(size for axis, size in enumerate(x.shape) if axis not in axes))


def scan(require: Requirements, x: TensorType, kind: str, axis: int) -> TensorType:
    return x


def argsort(require: Requirements, x: TensorType, descending: bool, count: Dim) -> TensorType:
    return TensorType(dtypes.int64, (*x.shape[:-1], count))


def gather(require: Requirements, table: TensorType, index: TensorType, axis: int) -> TensorType:
    return TensorType(table.dtype, (*table.shape[:axis], *index.shape, *table.shape[axis + 1 :]))


def update(require: Requirements, base: TensorType, part: TensorType, starts: Shape, steps: Shape) -> TensorType:
    return base


def scatter(
    require: Requirements, base: TensorType, index: TensorType, rows: TensorType, combine: str = ""
) -> TensorType:
    return base


def matmul(require: Requirements, a: TensorType, b: TensorType) -> TensorType:
    if a.dtype is dtypes.bool_:
        raise DTypeError(f"matmul does not accept {a} and {b}")
    batch = broadcast_shapes(require, "matmul", [TensorType(x.dtype, x.shape[:-2]) for x in (a, b)])
    return TensorType(a.dtype, (*batch, a.shape[-2], b.shape[-1]))


def pad(
    require: Requirements, x: TensorType, margins: tuple[tuple[Dim, Dim], ...], fill: float, dense: bool
) -> TensorType:
    return TensorType(x.dtype, tuple(size + sum(margin) for size, margin in zip(x.shape, margins, strict=True)))
