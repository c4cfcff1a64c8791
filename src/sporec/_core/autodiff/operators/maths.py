"""The gradients of elementwise functions, distances, statistics and linear algebra."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

from sporec._core import checks
from sporec._core.autodiff.operators.neural import derive
from sporec._core.autodiff.pullback import pulled_back
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.creation import tril, triu, zeros_like
from sporec._ops.linalg.contractions import einsum
from sporec._ops.linalg.lapack import cholesky_rule, corner, identity, matrices
from sporec._ops.math.arithmetic import maximum, minimum, sign, where
from sporec._ops.math.complexes import conj
from sporec._ops.math.elementary import cosh, sinh
from sporec._ops.math.gamma import igamma
from sporec._ops.math.reductions import reduce
from sporec._ops.operands import as_shape, as_tensor, dims, promoted, require_shape, widened
from sporec._ops.registry import operator_class

for _forward in ("Abs", "ACos", "Asin", "Atan"):
    derive(_forward, "x dy")
derive("Logit", "dy x")
derive("Mvlgamma", "dy x")
derive("Pdist", "dy x y")
derive("Median", "dy x y indices?")


def _define_by_result(name: str, slope: Callable[[Tensor], Tensor]) -> None:
    def gradient(y: Tensor, dy: Tensor) -> Tensor:
        return as_tensor(widened(require_shape(dy, dims(y), "dy"))[0] * conj(slope(widened(y)[0])), y.dtype)

    gradient.__doc__ = f"The gradient of {name}, whose result is `y`."
    operator_class(f"{name}Grad")(gradient)


_define_by_result("Acosh", lambda y: 1 / sinh(y))
_define_by_result("Asinh", lambda y: 1 / cosh(y))
_define_by_result("Sqrt", lambda y: 0.5 / y)
_define_by_result("Rsqrt", lambda y: -0.5 * y * y * y)
_define_by_result("Reciprocal", lambda y: -y * y)
_define_by_result("Inv", lambda y: -y * y)


def _define_extreme(name: str, extreme: Callable[[Tensor, Tensor], Tensor]) -> None:
    @operator_class(f"{name}Grad")
    def first(x: Tensor, y: Tensor, dout: Tensor, *, grad_x: bool = True, grad_y: bool = True) -> tuple[Tensor, ...]:
        """The gradients by both operands, which share a tie. One that is not wanted is zero."""
        found = pulled_back(extreme, [widened(z)[0] for z in promoted(x, y)], dout)
        pairs = zip(found, (grad_x, grad_y), strict=True)
        return tuple(as_tensor(g if is_wanted else zeros_like(g), dout.dtype) for g, is_wanted in pairs)

    @operator_class(f"{name}GradGrad")
    def second(
        x: Tensor, y: Tensor, dx: Tensor, dy: Tensor, *, grad_x: bool = True, grad_y: bool = True
    ) -> tuple[Tensor, ...]:
        """The gradient of that gradient: zero for both operands, and for the cotangent that of the one that won."""
        chosen = where(extreme(x, y) == x, dx if grad_x else zeros_like(dx), dy if grad_y else zeros_like(dy))
        return zeros_like(x), zeros_like(y), chosen


_define_extreme("Maximum", maximum)
_define_extreme("Minimum", minimum)


@operator_class("CdistGrad")
def _cdist(grad: Tensor, x1: Tensor, x2: Tensor, cdist: Tensor, *, p: float = 2.0) -> Tensor:
    """The gradient of Cdist by `x1`, from the distances."""
    (first, dtype), distance = widened(x1), cdist[..., None]
    gap = first[..., None, :] - x2[..., None, :, :]
    slope = abs(gap) == distance if checks.check_number("p", p) == math.inf else (abs(gap) / distance) ** (p - 1)
    terms = where((gap == 0) | (distance == 0) | (p == 0), 0, grad[..., None] * sign(gap) * slope)
    return as_tensor(reduce("sum", terms, -2, False), dtype)


@operator_class("EinsumGrad")
def _einsum(operands: Sequence[Tensor], dout: Any, *, equation: str) -> tuple[Tensor, ...]:
    """The gradient of Einsum by each operand. The cotangent may be the only item of a tuple."""
    cotangents = dout if isinstance(dout, tuple | list) else [dout]
    return tuple(pulled_back(lambda *own: einsum(equation, *own), operands, *cotangents))


@operator_class("IgammaGradA")
def _igamma_by_shape(a: Tensor, x: Tensor) -> Tensor:
    """The slope of Igamma by `a`, at each place of the result."""
    return pulled_back(lambda own: igamma(own, x), [a + zeros_like(x)], as_tensor(1))[0]


@operator_class("TraceGrad")
def _trace(y_grad: Tensor, x_shape: Any) -> Tensor:
    """The gradient of Trace, for a matrix of this shape."""
    rows, columns = as_shape(x_shape)
    return identity(rows, columns, y_grad.dtype) * y_grad


@operator_class("CholeskyGrad")
def _cholesky(x: Tensor, grad: Tensor) -> Tensor:
    """The gradient of Cholesky, whose lower factor is `x`."""
    return cholesky_rule(require_shape(grad, dims(x), "grad"), tril(matrices(x, square=True)))


@operator_class("LuUnpackGrad")
def _lu_unpack(
    L_grad: Tensor, U_grad: Tensor, LU_data: Tensor, *, L_grad_flag: bool, U_grad_flag: bool
) -> tuple[Tensor, ...]:
    """The gradients of LuUnpack through L and through U. One that is not wanted is zero."""
    parts = zip((tril(L_grad, -1), triu(U_grad)), (L_grad_flag, U_grad_flag), strict=True)
    return tuple(corner(part, *dims(LU_data)[-2:]) if is_wanted else zeros_like(LU_data) for part, is_wanted in parts)
