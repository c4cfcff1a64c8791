"""From what users pass, such as numbers, arrays and sizes in several spellings, to what primitives take."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sporec._core.primitives import arrays, scalar, views
from sporec._core.tensors import number
from sporec._core.tensors.tensor import Tensor, apply, from_array, from_value
from sporec._core.tensors.trace import Untraced, current, require
from sporec.errors import ShapeError
from sporec.typeinfer import dtypes, sizes
from sporec.typeinfer.dtypes import DType
from sporec.typeinfer.promotion import promote
from sporec.typeinfer.shapes import Shape, TensorType
from sporec.typeinfer.sizes import Dim

Operand: TypeAlias = "Tensor | float"
Axes: TypeAlias = "int | tuple[int, ...] | list[int] | None"
_OPERAND_TYPES = (Tensor, float, int, np.ndarray, list, tuple, complex, np.complex64)


def is_operand(x: Any) -> bool:
    return isinstance(x, _OPERAND_TYPES) or number.kind_of(x) is not None


@lru_cache(maxsize=256, typed=True)
def _converted(x: float, dtype: DType) -> NDArray[Any]:
    with Untraced():
        return Tensor(float(x) if dtype.is_float else x, dtype).asnumpy()


def as_tensor(x: Any, dtype: DType | None = None) -> Tensor:
    """`x` as a tensor, copied only if it has to be."""
    if isinstance(x, Tensor):
        return x if dtype is None or dtype is x._type.dtype else apply(scalar.cast, x, dtype=dtype)
    if dtype is not None and (type(x) is int or (type(x) is float and abs(x) > 0)):  # as keys, 0.0 and -0.0 are one
        array, trace = _converted(x, dtype), current()
        return from_value(trace, trace.constant(array)) if trace else from_array(array.copy())
    if not is_operand(x):
        raise TypeError(f"expected a Tensor or a number, got {type(x).__name__}")
    return Tensor(float(x) if dtype and dtype.is_float and type(x) is int else x, dtype)


def _obvious_dtype(operands: tuple[Any, ...]) -> DType | None:
    """That of tensors which all have the same, unless one of Python's numbers among them is of a higher kind."""
    found, kinds = None, "biufc"
    for x in operands:
        if isinstance(x, Tensor) and (found is None or found is x._type.dtype):
            found = x._type.dtype
        elif type(x) is float:
            kinds = "fc"
        elif type(x) is int:
            kinds = kinds.lstrip("b")
        else:
            return None
    return found if found and found.kind in kinds else None


def common_dtype(*operands: Any) -> DType:
    if dtype := _obvious_dtype(operands):
        return dtype
    kinds = [complex if type(x) is complex else number.kind_of(x) for x in operands]
    tensors = (as_tensor(x).dtype for x, kind in zip(operands, kinds, strict=True) if kind is None)
    return promote(tensors, filter(None, kinds))


def promoted(*operands: Any, to_float: bool = False) -> list[Tensor]:
    dtype = common_dtype(*operands)
    dtype = dtypes.float32 if to_float and dtype.kind not in "fc" else dtype
    return [as_tensor(x, dtype) for x in operands]


def as_float(x: Any) -> Tensor:
    return promoted(x, to_float=True)[0]


def widened(x: Any) -> tuple[Tensor, DType]:
    """`x` in float32 or better, for a formula of several steps; and the dtype that the result should have."""
    x = as_float(x)
    return as_tensor(x, promote([x.dtype, dtypes.float32])), x.dtype


def as_dim(x: Any, signed: bool = True) -> Dim:
    """Without `signed`, the caller knows that `x` is not negative."""
    return number.to_dim(x.item() if isinstance(x, Tensor) else x, signed)


def as_dims(x: Any) -> Shape:
    """One integer or a sequence of them."""
    if type(x) is tuple and set(map(type, x)) <= {int}:
        return x
    several = isinstance(x, tuple | list) or (isinstance(x, Tensor | np.ndarray) and x.ndim > 0)
    return tuple(map(as_dim, x if several else [x]))


def as_shape(x: Any) -> Shape:
    shape = as_dims(x)
    for size in shape:
        require().at_least(size, 0, "a size cannot be negative, got {}", shape)
    return shape


def unpacked(args: tuple[Any, ...]) -> Any:
    """The sequence that was passed as either `f(a, b)` or `f((a, b))`."""
    return args[0] if len(args) == 1 else args


def positive_ints(value: Any, count: int, name: str, least: int = 1) -> tuple[int, ...]:
    """An int repeated `count` times, or a sequence of that length."""
    items = tuple(value) if isinstance(value, tuple | list) else (value,) * count
    if any(type(item) is bool or not isinstance(item, int | np.integer) for item in items):
        raise TypeError(f"{name} must be an int or {count} of them, got {value!r}")
    if len(items) != count or min(items) < least:
        raise ShapeError(f"{name} must be an int or {count} of them, each {least} or more, got {value!r}")
    return tuple(map(int, items))


def dims(x: Tensor) -> Shape:
    return x._type.shape


def require_shape(x: Tensor, shape: Shape, name: str) -> Tensor:
    if not isinstance(x, Tensor):
        raise TypeError(f"{name} must be a Tensor, got {type(x).__name__}")
    if x.ndim != len(shape):
        raise ShapeError(f"{name} must have the shape {list(shape)}, got {x._type}")
    for size, wanted in zip(dims(x), shape, strict=True):
        require().equal(size, wanted, f"{name} must have the shape {{}}, got {{}}", shape, x._type)
    return apply(views.reshape, x, shape=tuple(shape))


def expanded(x: Tensor, shape: Shape) -> Tensor:
    """A broadcast of `x`, to be read and never handed to users."""
    return x if dims(x) == shape else apply(views.broadcast, x, shape=shape)


def zeros_of(kind: TensorType) -> Tensor:
    """Zeros that take no memory, and are likewise only to be read."""
    return expanded(as_tensor(0, kind.dtype), kind.shape)


def unbroadcast(x: Tensor, shape: Shape) -> Tensor:
    """The sum over the axes along which `shape` would be repeated to fill `x`. For bools, whether any is true."""
    if dims(x) == shape:
        return x
    split: list[Dim] = []  # each axis as what is kept and what is summed, since a symbol may or may not be 1
    for size, kept in zip(dims(x), (1,) * (x.ndim - len(shape)) + shape, strict=True):
        is_plain = kept == size or (isinstance(kept, int) and kept != 1)
        split += (size, 1) if is_plain else (kept, size // sizes.maximum(kept, 1))
    axes = tuple(axis for axis in range(1, len(split), 2) if split[axis] != 1)
    x, kind = apply(views.reshape, x, shape=tuple(split)), "max" if x.dtype is dtypes.bool_ else "sum"
    return apply(
        views.reshape, apply(arrays.reduce, x, kind=kind, axes=axes, dtype=x.dtype) if axes else x, shape=shape
    )
