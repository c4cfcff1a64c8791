"""Functions that call the user's function. In compiled code, that is compiled with them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sporec._core.autodiff.vmap import vmap
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import call, current
from sporec._ops.array.creation import zeros_like
from sporec._ops.array.shaping import expand_dims, reshape, stack, transpose
from sporec._ops.math.arithmetic import where
from sporec._ops.operands import as_tensor, dims
from sporec.errors import ShapeError
from sporec.numpy._conversion import asarray, public
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import bool_
from sporec.typeinfer.shapes import normalize_axis


@public
def apply_along_axis(func1d: Callable[..., Any], axis: int, arr: Tensor, *args: Any, **kwargs: Any) -> Tensor:
    """The results of a function for each vector along an axis. Their axes take its place."""
    axis, last = normalize_axis(axis, arr.ndim), arr.ndim - 1
    moved = transpose(arr, [*range(axis), *range(axis + 1, arr.ndim), axis])
    rows = reshape(moved, (sizes.product(dims(moved)[:-1]), dims(arr)[axis]))

    def one(row: Tensor) -> Tensor:
        return asarray(call(func1d, row, *args, **kwargs))

    trace = current()
    results = vmap(one)(rows) if trace and not trace.is_eager else stack([one(row) for row in rows])
    results = reshape(results, dims(moved)[:-1] + dims(results)[1:])
    return transpose(results, [*range(axis), *range(last, results.ndim), *range(axis, last)])


@public
def apply_over_axes(func: Callable[[Tensor, int], Tensor], a: Tensor, axes: Any) -> Tensor:
    """`func(a, axis)` for each axis in turn. An axis that it removes is put back with size one."""
    for axis in axes if isinstance(axes, tuple | list) else [axes]:
        result = call(func, a, axis := normalize_axis(axis, a.ndim))
        if a.ndim - result.ndim not in (0, 1):
            raise ShapeError(f"the function may remove only its own axis, but made {result._type} of {a._type}")
        a = result if result.ndim == a.ndim else expand_dims(result, axis)
    return a


@public
def piecewise(x: Tensor, condlist: Any, funclist: Any, *args: Any, **kw: Any) -> Tensor:
    """Each function or value where its condition holds; one more serves elsewhere. Functions see the whole of `x`."""
    several = isinstance(condlist, tuple | list) or asarray(condlist).ndim > x.ndim
    conditions = [as_tensor(mask, bool_) for mask in (condlist if several else [condlist])]
    if len(funclist) - len(conditions) not in (0, 1):
        raise ValueError(f"{len(conditions)} conditions need as many functions, or one more, got {len(funclist)}")
    pieces = [as_tensor(call(f, x, *args, **kw) if callable(f) else f, x.dtype) for f in funclist]
    result = zeros_like(x) + pieces.pop() if len(pieces) > len(conditions) else zeros_like(x)
    for condition, piece in zip(conditions, pieces, strict=True):
        result = where(condition, piece, result)
    return result
