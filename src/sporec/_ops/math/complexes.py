"""Complex numbers. Each primitive on them is spelled in real parts, so it fuses and differentiates like any other."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from sporec._core.ir.graph import Primitive
from sporec._core.primitives import arrays, scalar
from sporec._core.tensors.methods import attach
from sporec._core.tensors.tensor import Tensor, apply
from sporec._core.tensors.trace import require
from sporec._ops.array.shaping import copy, stack, swapaxes
from sporec._ops.math.arithmetic import atan2, maximum, minimum, where
from sporec._ops.math.elementary import cos, cosh, exp, expm1, log, log1p, sin, sinh, sqrt, tanh
from sporec._ops.operands import Operand, as_float, as_tensor, expanded, promoted, zeros_of
from sporec._ops.registry import operator
from sporec.errors import DTypeError
from sporec.typeinfer import dtypes
from sporec.typeinfer.promotion import promote
from sporec.typeinfer.shapes import broadcast_shapes


@operator("Complex", as_method=False)
def complex_(real: Operand, imag: Operand) -> Tensor:
    """real + imag * 1j."""
    parts = promoted(real, imag, to_float=True)
    if parts[0].dtype.is_complex:
        raise DTypeError(f"the parts of a complex number must be real, got {parts[0]._type}")
    shape = broadcast_shapes(require(), "complex", [x._type for x in parts])
    dtype = promote([parts[0].dtype, dtypes.float32])
    return apply(arrays.complex_, *(expanded(as_tensor(x, dtype), shape) for x in parts))


def _parts(z: Tensor) -> tuple[Tensor, Tensor]:
    if not z.dtype.is_complex:
        return z, zeros_of(z._type)
    return apply(arrays.part, z, imaginary=False), apply(arrays.part, z, imaginary=True)


@operator("Real")
def real(input: Tensor) -> Tensor:
    """The real part."""
    return apply(arrays.part, input, imaginary=False) if input.dtype.is_complex else copy(input)


@operator("Imag")
def imag(input: Tensor) -> Tensor:
    """The imaginary part."""
    return apply(arrays.part, input, imaginary=True) if input.dtype.is_complex else copy(zeros_of(input._type))


@operator("Conj")
def conj(input: Tensor) -> Tensor:
    """The complex conjugate."""
    return complex_(real(input), -imag(input)) if input.dtype.is_complex else copy(input)


@operator(as_method=False)
def view_as_real(input: Tensor) -> Tensor:
    """A copy with a new last axis for the real and the imaginary part."""
    if not input.dtype.is_complex:
        raise DTypeError(f"view_as_real needs a complex tensor, got {input._type}")
    return stack(_parts(input), -1)


@operator()
def adjoint(x: Tensor) -> Tensor:
    """The conjugate, with the last two axes exchanged."""
    return swapaxes(conj(x) if x.dtype.is_complex else x, -1, -2)


def _hermitian(self: Tensor) -> Tensor:
    """The conjugate, with the axes reversed."""
    return conj(self).T


attach(Tensor, "mH", property(adjoint))
attach(Tensor, "H", property(_hermitian))


@operator("Angle")
def angle(input: Tensor) -> Tensor:
    """The angle to the positive real axis, from -pi to pi."""
    return atan2(imag(input), real(input))


@operator("Polar", as_method=False)
def polar(abs: Operand, angle: Operand) -> Tensor:
    """The complex number of a given magnitude and angle."""
    return complex_(cos(angle) * abs, sin(angle) * abs)


@operator()
def is_complex(input: Tensor) -> bool:
    """Whether the dtype is complex."""
    return input.dtype.is_complex


@operator("Hypot")
def hypot(input: Operand, other: Operand) -> Tensor:
    """sqrt(input ** 2 + other ** 2), without overflow."""
    a, b = map(abs, promoted(input, other, to_float=True))
    large, small = maximum(a, b), minimum(a, b)
    ratio = small / where(large == 0, 1, large)
    return where((a == math.inf) | (b == math.inf), math.inf, large * sqrt(1 + ratio * ratio))


@operator("ComplexAbs", as_method=False)
def complex_abs(input: Tensor) -> Tensor:
    """The magnitude."""
    return hypot(*_parts(as_float(input)))


def _product(multiply: Callable[[Tensor, Tensor], Tensor], z: Tensor, w: Tensor) -> Tensor:
    (a, b), (c, d) = _parts(z), _parts(w)
    return complex_(multiply(a, c) - multiply(b, d), multiply(a, d) + multiply(b, c))


def _divide(z: Tensor, w: Tensor) -> Tensor:
    (a, b), (c, d) = _parts(z), _parts(w)
    scale = maximum(abs(c), abs(d))  # keeps the squares in range
    p, q = where(scale == 0, 1, c / scale), where(scale == 0, 0, d / scale)
    length = (p * p + q * q) * scale
    return complex_((a * p + b * q) / length, (b * p - a * q) / length)


def _exp(z: Tensor) -> Tensor:
    a, b = _parts(z)
    return complex_(exp(a) * cos(b), where(b == 0, b * exp(minimum(a, 80)), exp(a) * sin(b)))


def _expm1(z: Tensor) -> Tensor:
    a, b = _parts(z)
    return complex_(expm1(a) * cos(b) - 2 * sin(b / 2) ** 2, imag(exp(z)))


def _log1p(z: Tensor) -> Tensor:
    a, b = _parts(z)
    return complex_(where(abs(z) < 0.5, log1p(a * (2 + a) + b * b) / 2, log(abs(z + 1))), atan2(b, a + 1))


def _sqrt(z: Tensor) -> Tensor:
    a, b = _parts(z)
    large = sqrt(abs(a) / 2 + abs(z) / 2)
    small = b / where(large == 0, 1, 2 * large)
    is_below = atan2(b, -1) < 0  # also for -0
    sign = where(is_below, as_tensor(-1, a.dtype), 1)
    return complex_(where(a >= 0, large, small * sign), where(a >= 0, small, large * sign))


def _power(z: Tensor, w: Tensor) -> Tensor:
    base = where(z == 0, 1, z)  # the logarithm of zero would reach the gradient
    return where(z == 0, as_tensor(w == 0, z.dtype), exp(w * log(base)))


def _tanh(z: Tensor) -> Tensor:
    a, b = _parts(z)
    flat = 1 / cosh(2 * a)  # divides both sides, which would overflow
    return complex_(tanh(2 * a), sin(2 * b) * flat) / (1 + cos(2 * b) * flat)


def _turned(z: Tensor, sign: int = 1) -> Tensor:
    """z * 1j, or z * -1j, exactly."""
    return complex_(-sign * imag(z), sign * real(z))


def _asin(z: Tensor) -> Tensor:
    """Kahan's form, which is right on both sides of the branch cuts."""
    a, b = _parts(z)
    low, high = sqrt(complex_(1 - a, -b)), sqrt(complex_(1 + a, b))
    return complex_(atan2(a, real(low * high)), apply(scalar.asinh, imag(conj(low) * high)))


def _acosh(z: Tensor) -> Tensor:
    a, b = _parts(z)
    low, high = sqrt(complex_(a - 1, b)), sqrt(complex_(a + 1, b))
    return complex_(apply(scalar.asinh, real(conj(low) * high)), 2 * atan2(imag(low), real(high)))


def _cast(z: Tensor, dtype: dtypes.DType) -> Tensor:
    if dtype.is_complex:
        return complex_(*(as_tensor(x, dtype.part) for x in _parts(z)))
    return z != 0 if dtype is dtypes.bool_ else as_tensor(real(z), dtype)


def _total(primitive: Primitive, z: Tensor, kind: str, **attrs: Any) -> Tensor:
    """A reduction or a scan. A product multiplies the magnitudes and adds the angles."""
    attrs |= {"dtype": attrs["dtype"].part} if "dtype" in attrs else {}
    if kind.endswith("sum"):
        return complex_(*(apply(primitive, x, kind=kind, **attrs) for x in _parts(z)))
    if kind != "prod":
        raise DTypeError(f"complex numbers have no order, got {z._type}")

    def summed(x: Tensor) -> Tensor:
        return _total(primitive, x, "sum", **attrs) if x.dtype.is_complex else apply(primitive, x, kind="sum", **attrs)

    # Zero has no angle, so it is multiplied in by itself. Its gradient is then the product of the others.
    is_zero = z == 0
    others = where(is_zero, 1, z)
    product = polar(apply(primitive, abs(others), kind=kind, **attrs), summed(angle(others)))
    zeros = summed(as_tensor(is_zero, z.dtype.part))
    return where(zeros == 0, product, product * where(zeros == 1, summed(where(is_zero, z, 0)), 0))


_RULES: dict[Primitive, Callable[..., Tensor]] = {
    scalar.cast: _cast,
    scalar.multiply: lambda z, w: _product(lambda a, b: a * b, z, w),
    scalar.divide: _divide,
    scalar.power: _power,
    scalar.absolute: complex_abs,
    scalar.equal: lambda z, w: (real(z) == real(w)) & (imag(z) == imag(w)),
    scalar.not_equal: lambda z, w: ~(z == w),
    scalar.sqrt: _sqrt,
    scalar.exp: _exp,
    scalar.expm1: _expm1,
    scalar.log: lambda z: complex_(log(abs(z)), angle(z)),
    scalar.log1p: _log1p,
    scalar.log2: lambda z: log(z) / math.log(2),
    scalar.log10: lambda z: log(z) / math.log(10),
    scalar.sinh: lambda z: complex_(sinh(real(z)) * cos(imag(z)), cosh(real(z)) * sin(imag(z))),
    scalar.cosh: lambda z: complex_(cosh(real(z)) * cos(imag(z)), sinh(real(z)) * sin(imag(z))),
    scalar.tanh: _tanh,
    scalar.sin: lambda z: _turned(sinh(_turned(z)), -1),
    scalar.cos: lambda z: cosh(_turned(z)),
    scalar.tan: lambda z: _turned(tanh(_turned(z)), -1),
    scalar.asin: _asin,
    scalar.acos: lambda z: math.pi / 2 - _asin(z),
    scalar.atan: lambda z: _turned(apply(scalar.atanh, _turned(z)), -1),
    scalar.asinh: lambda z: _turned(_asin(_turned(z)), -1),
    scalar.acosh: _acosh,
    scalar.atanh: lambda z: (log1p(z) - log1p(-z)) / 2,
    arrays.reduce: lambda z, **attrs: _total(arrays.reduce, z, **attrs),
    arrays.scan: lambda z, **attrs: _total(arrays.scan, z, **attrs),
    arrays.matmul: lambda z, w, **attrs: _product(lambda a, b: apply(arrays.matmul, a, b), z, w),
}
_PART_BY_PART: set[Primitive] = {
    scalar.add,
    scalar.subtract,
    scalar.negative,
    scalar.select,
    scalar.rint,
    arrays.concat,
    arrays.gather,
}
_PART_BY_PART |= {arrays.scatter, arrays.pad}


def _in_parts(primitive: Primitive, *inputs: Tensor, **attrs: Any) -> Tensor:
    """Serves `apply` wherever a complex value is involved."""
    if primitive in _RULES:
        return _RULES[primitive](*inputs, **attrs)
    if primitive not in _PART_BY_PART or attrs.get("combine", "") not in ("", "add"):
        raise DTypeError(f"{primitive.name} does not accept {' and '.join(str(x._type) for x in inputs)}")

    def half(take: Callable[[Any], Any], imaginary: bool) -> Tensor:
        own = attrs | ({"fill": attrs["fill"].imag if imaginary else attrs["fill"].real} if "fill" in attrs else {})
        return apply(primitive, *(take(x) if x.dtype.is_complex else x for x in inputs), **own)

    return complex_(half(real, False), half(imag, True))


attach(Tensor, "_in_parts", staticmethod(_in_parts))
