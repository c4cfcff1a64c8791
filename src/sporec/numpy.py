"""`mindspore.numpy`: so far, making, joining and multiplying arrays. Python's numbers become 32 bits wide."""

from __future__ import annotations

from typing import Any

from sporec.ops import creation, linear, shaping, sorting
from sporec.ops.operands import as_tensor, promoted
from sporec.tensors.tensor import Tensor
from sporec.typeinfer.dtypes import as_dtype, float32, float64, int32, int64

__all__ = ["arange", "array", "asarray", "concatenate", "dot", "matmul", "ones", "stack", "unique", "zeros"]


def _narrowed(x: Tensor) -> Tensor:
    return as_tensor(x, {int64: int32, float64: float32}.get(x.dtype))


def asarray(a: Any, dtype: Any = None) -> Tensor:
    """`a` as a tensor, copied only if it has to be."""
    if dtype is not None:
        return as_tensor(a, as_dtype(dtype))
    return a if isinstance(a, Tensor) else _narrowed(as_tensor(a))


def array(obj: Any, dtype: Any = None, copy: bool = True, ndmin: int = 0) -> Tensor:
    """`obj` as a tensor of at least `ndmin` dimensions."""
    x = asarray(obj, dtype)
    x = shaping.reshape(x, (1,) * (ndmin - x.ndim) + x.shape)
    return shaping.copy(x) if copy else x


def arange(start: Any, stop: Any = None, step: Any = None, dtype: Any = None) -> Tensor:
    """Evenly spaced values from `start` up to, and without, `stop`."""
    values = creation.arange(start, stop, 1 if step is None else step, dtype=dtype)
    return _narrowed(values) if dtype is None else values


def zeros(shape: Any, dtype: Any = float32) -> Tensor:
    """A tensor of zeros."""
    return creation.zeros(shape, dtype)


def ones(shape: Any, dtype: Any = float32) -> Tensor:
    """A tensor of ones."""
    return creation.ones(shape, dtype)


def stack(arrays: Any, axis: int = 0) -> Tensor:
    """The tensors, joined along a new axis."""
    return shaping.stack(list(arrays), axis)


def concatenate(arrays: Any, axis: int | None = 0) -> Tensor:
    """The tensors, joined along an axis; with None, after they are flattened."""
    return shaping.concat([shaping.reshape(x, -1) if axis is None else x for x in arrays], axis or 0)


def matmul(x1: Tensor, x2: Tensor, dtype: Any = None) -> Tensor:
    """The matrix product over the last two axes."""
    return asarray(linear.matmul(x1, x2), dtype)


def dot(a: Tensor, b: Tensor) -> Tensor:
    """The sums of products over the last axis of `a` and the last but one of `b`."""
    a, b = promoted(a, b)
    if not a.ndim or not b.ndim:
        return a * b
    if b.ndim <= 2:
        return linear.matmul(a, b)
    inner_first = shaping.transpose(b, [b.ndim - 2, *range(b.ndim - 2), b.ndim - 1])
    product = linear.matmul(a, shaping.reshape(inner_first, (b.shape[-2], -1)))
    return shaping.reshape(product, a.shape[:-1] + inner_first.shape[1:])


def unique(x: Tensor, return_inverse: bool = False) -> Any:
    """The distinct values in the order in which they first occur; and perhaps each element's position among them."""
    found = sorting.unique(shaping.reshape(x, (x.size,)))
    return found if return_inverse else found[0]
