"""Products of vectors, matrices and tensors, and norms."""

from __future__ import annotations

import functools
from typing import Any

from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.arranging import movedim
from sporec._ops.array.shaping import padded
from sporec._ops.linalg import contractions, matmuls, matrix_functions
from sporec._ops.operands import as_float, dims
from sporec.errors import ShapeError
from sporec.numpy._conversion import asarray, flat, public
from sporec.typeinfer import sizes


@public
def dot(a: Tensor, b: Tensor) -> Tensor:
    """The sums of products over the last axis of `a` and the last but one of `b`."""
    return contractions.dot(a, b)


@public
def inner(a: Tensor, b: Tensor) -> Tensor:
    """The sums of products over the last axis of each."""
    return contractions.inner(a, b)


@public
def outer(a: Tensor, b: Tensor) -> Tensor:
    """The product of each element of `a` with each of `b`, as a matrix."""
    return flat(a)[:, None] * flat(b)


@public
def tensordot(a: Tensor, b: Tensor, axes: Any = 2) -> Tensor:
    """The sums of products over the last `axes` axes of `a` and the first of `b`, or over a pair of lists of axes."""
    return contractions.tensor_dot(a, b, axes)


@public
def kron(a: Tensor, b: Tensor) -> Tensor:
    """The Kronecker product."""
    return matmuls.kron(a, b)


@public
def cross(a: Tensor, b: Tensor, axisa: int = -1, axisb: int = -1, axisc: int = -1, axis: int | None = None) -> Tensor:
    """The cross product. A vector of two has a third component of zero, and two of them give only that component."""
    axisa, axisb, axisc = (axisa, axisb, axisc) if axis is None else (axis,) * 3
    a, b = movedim(a, axisa, -1), movedim(b, axisb, -1)
    lengths = [int(x.shape[-1]) if x.ndim else 0 for x in (a, b)]
    if not set(lengths) <= {2, 3}:
        raise ShapeError(f"cross needs vectors of two or three components, got {lengths[0]} and {lengths[1]}")
    a, b = padded(a, [(0, 3 - lengths[0])], 0), padded(b, [(0, 3 - lengths[1])], 0)
    product = a[..., [1, 2, 0]] * b[..., [2, 0, 1]] - a[..., [2, 0, 1]] * b[..., [1, 2, 0]]
    return product[..., 2] if lengths == [2, 2] else movedim(product, -1, axisc)


@public
def multi_dot(arrays: Any) -> Tensor:
    """The product of several matrices, in the order that takes the fewest steps. Either end may be a vector."""
    factors = [asarray(x) for x in arrays]
    if len(factors) == 2:
        return dot(*factors)
    if len(factors) < 2 or any(x.ndim != 2 for x in factors[1:-1]) or {factors[0].ndim, factors[-1].ndim} - {1, 2}:
        raise ShapeError(f"multi_dot needs two matrices or more, got {[x._type for x in factors]}")
    sides = [dims(factors[0])[:-1], *(dims(x)[:1] for x in factors[1:]), dims(factors[-1])[1:]]
    widths = [sizes.likely(sizes.product(side)) for side in sides]

    @functools.cache
    def cheapest(start: int, end: int) -> tuple[int, int]:
        """The cost of the product of `factors[start:end]`, and where to cut them."""
        costs = (
            (cheapest(start, cut)[0] + cheapest(cut, end)[0] + widths[start] * widths[cut] * widths[end], cut)
            for cut in range(start + 1, end)
        )
        return min(costs, default=(0, 0))

    def product(start: int, end: int) -> Tensor:
        cut = cheapest(start, end)[1]
        return matmuls.matmul(product(start, cut), product(cut, end)) if cut else factors[start]

    return product(0, len(factors))


@public
def matrix_power(a: Tensor, n: int) -> Tensor:
    """Square matrices to a whole power."""
    return matrix_functions.matrix_power(a, n)


@public
def norm(x: Tensor, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Tensor:
    """The norm of vectors along one axis, or of matrices along two."""
    return matrix_functions.norm(as_float(x), ord, axis, keepdims)
