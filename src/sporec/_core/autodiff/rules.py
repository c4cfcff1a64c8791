"""The gradient of each primitive.

A rule takes the cotangent `g`, the result `y`, the inputs and the attributes, and returns the cotangent of one input.
That may still have the broadcast shape of the result. None stands for an input that has no gradient, such as an index.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from sporec._core.autodiff.large import GRADIENTS
from sporec._core.ir.graph import Primitive
from sporec._core.primitives import arrays, control, scalar, views
from sporec._core.primitives.boxes import is_small
from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor, apply, from_value
from sporec._ops.array.creation import iota
from sporec._ops.array.positions import compiling, laid_out
from sporec._ops.array.shaping import flip, sliced, transpose
from sporec._ops.math.arithmetic import sign, where
from sporec._ops.math.complexes import complex_, hypot, imag, real
from sporec._ops.math.elementary import cos, cosh, exp, floor, log, rsqrt, sin, sinh, trunc
from sporec._ops.math.reductions import reduce
from sporec._ops.math.scans import running
from sporec._ops.nn.pooling import overlap_add
from sporec._ops.operands import as_tensor, dims, expanded, unbroadcast, zeros_of
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import int64
from sporec.typeinfer.shapes import TensorType
from sporec.typeinfer.sizes import Dim


@dataclass(frozen=True)
class Selected:
    """The cotangent of what a slice or a gather has read. The rest of its input's is zero, and is never spelled out."""

    value: Tensor


def _reshaped(x: Tensor, shape: Any) -> Tensor:
    return apply(views.reshape, x, shape=tuple(shape))


def _share_of_larger(g: Tensor, y: Tensor, mine: Tensor, other: Tensor) -> Tensor:
    share = where(mine == other, g / 2, g) if g.dtype.is_float else g
    return where((mine == y) | (mine != mine), share, 0)


def _power_by_base(g: Tensor, y: Tensor, x: Tensor, n: Tensor) -> Tensor:
    return g * n * apply(scalar.power, x, where(n == 0, 1, n - 1))  # x ** -1 would make 0 * inf


def _over_squared_radius(side: Tensor, other: Tensor) -> Tensor:
    """side / (side ** 2 + other ** 2), without overflow or underflow; and zero at the origin."""
    radius = hypot(side, other)
    return where(radius == 0, 0, side / radius / radius)


def _cast(g: Tensor, y: Tensor, x: Tensor, dtype: Any) -> Tensor | None:
    return None if x.dtype.is_float and not dtype.is_float else g


def _slice(g: Tensor, y: Tensor, x: Tensor, starts: Any, steps: Any, shape: Any) -> Tensor | Selected:
    if shape == dims(x) and set(steps) <= {1}:
        return g
    if shape == dims(x) and set(steps) <= {1, -1}:  # a flip
        return apply(views.slice_, g, starts=starts, steps=steps, shape=shape)
    if sizes.is_static(starts, shape, dims(x)) and set(steps) == {1} and 2 * sizes.likely(y.size) > x.size:
        margins = tuple(
            (start, whole - start - size) for start, size, whole in zip(starts, shape, dims(x), strict=True)
        )
        return apply(arrays.pad, g, margins=margins, fill=0, dense=False)
    return Selected(g)


def _part_of(g: Tensor, part: Tensor, starts: Any, steps: Any = None) -> Tensor:
    return apply(views.slice_, g, starts=tuple(starts), steps=steps or (1,) * g.ndim, shape=dims(part))


def _pad(g: Tensor, y: Tensor, x: Tensor, margins: Any, fill: float, dense: bool) -> Tensor:
    if dense and dims(y) == dims(x):
        return laid_out(g)
    return _part_of(g, x, [before for before, _ in margins])


def _concat(g: Tensor, types: Sequence[TensorType], axis: int) -> Iterator[Tensor]:
    start: Dim = 0
    for _, shape in types:
        yield _reshaped(sliced(g, axis, start, shape[axis]), shape)
        start += shape[axis]


def _reduce(g: Tensor, y: Tensor, x: Tensor, kind: str, axes: tuple[int, ...], dtype: Any) -> Tensor | None:
    if kind == "peak":  # it only ever shifts a softmax, which does not depend on the shift
        return None
    kept = [1 if axis in axes else size for axis, size in enumerate(dims(x))]
    g, y = _reshaped(as_tensor(g, x.dtype), kept), _reshaped(as_tensor(y, x.dtype), kept)
    if kind.endswith("sum"):
        return expanded(g, dims(x))
    hits = x == 0 if kind == "prod" else (x == y) | (x != x)
    count = reduce("sum", as_tensor(hits, x.dtype), axes, True)
    if kind != "prod":
        return where(hits, g / count if x.dtype.is_float else g, 0)
    # The product of the others, without dividing by zero. The factor of zeros keeps the second derivative right.
    whole = where(hits, 1, x)
    rest, zero = reduce("prod", whole, axes, True), where(hits, x, 0)
    other_zeros = count - as_tensor(hits, x.dtype)
    factor = where(other_zeros == 0, 1, where(other_zeros == 1, reduce("sum", zero, axes, True) - zero, 0))
    return g * factor * (rest / whole if x.dtype.is_float else rest // whole)


def _scan(g: Tensor, y: Tensor, x: Tensor, kind: str, axis: int) -> Tensor:
    def from_behind(values: Tensor) -> Tensor:
        return flip(running("sum", flip(values, axis), axis), axis)

    if kind == "sum":
        return from_behind(g)
    if kind == "prod":  # the first zero cannot be divided out, and past it every product is zero
        zeros = running("sum", as_tensor(x == 0, x.dtype), axis)
        is_first = (x == 0) & (zeros == 1)
        at_first = from_behind(g * running("prod", where(is_first, 1, x), axis))
        return where(is_first, at_first, from_behind(g * y) / where(x == 0, 1, x))
    places = _reshaped(iota(x._type.size), dims(x))
    winners = _reshaped(running("max", where((x == y) | (x != x), places, 0), axis), [x._type.size])
    flat = _reshaped(g, [x._type.size])
    return _reshaped(apply(arrays.scatter, zeros_of(flat._type), winners, flat, combine="add"), dims(x))


def _tied(y: Tensor, base: Tensor, index: Tensor, rows: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Where the base and the rows of a scattered maximum or minimum have won, and how many have for each place."""
    base_won, row_won = base == y, rows == apply(arrays.gather, y, index, axis=0)
    count = apply(arrays.scatter, as_tensor(base_won, y.dtype), index, as_tensor(row_won, y.dtype), combine="add")
    return base_won, row_won, count


def _scatter_by_base(g: Tensor, y: Tensor, base: Tensor, index: Tensor, rows: Tensor, combine: str = "") -> Tensor:
    if combine in ("maximum", "minimum"):
        won, _, count = _tied(y, base, index, rows)
        return where(won, g / count, 0)
    if combine == "multiply":
        return apply(arrays.scatter, g, index, rows, combine=combine)
    return g if combine else apply(arrays.scatter, g, index, zeros_of(rows._type))


def _scatter_by_rows(g: Tensor, y: Tensor, base: Tensor, index: Tensor, rows: Tensor, combine: str = "") -> Tensor:
    def picked(x: Tensor) -> Tensor:
        return apply(arrays.gather, x, index, axis=0)

    if combine in ("maximum", "minimum"):
        _, won, count = _tied(y, base, index, rows)
        return where(won, picked(g / count), 0)
    if combine == "multiply":
        zero, whole = as_tensor(rows == 0, y.dtype), where(rows == 0, 1, rows)
        other_zeros = picked(apply(arrays.scatter, zeros_of(y._type), index, zero, combine="add")) - zero
        return where(
            other_zeros == 0, picked(g * apply(arrays.scatter, base, index, whole, combine=combine)) / whole, 0
        )
    if combine:
        return picked(g)
    if dims(index) == (1,):
        return picked(g)
    return where(_reshaped(_is_last(index, dims(base)[0]), dims(index) + (1,) * (rows.ndim - 1)), picked(g), 0)


def _is_last(index: Tensor, limit: Dim) -> Tensor:
    """For each of some positions below `limit`, whether no later one is the same."""
    (count,) = dims(index)
    turns = iota(count)
    if trace := compiling():  # only the places that are written are read, so the others need no filling
        unset = from_value(trace, trace.add(control.undefined, [], [TensorType(int64, (limit,))]).outputs[0])
        return apply(arrays.gather, apply(arrays.scatter, unset, index, turns), index, axis=0) == turns
    if not is_small(count, limit):
        return apply(arrays.gather, apply(arrays.scatter, iota(limit), index, turns), index, axis=0) == turns
    order = apply(arrays.argsort, index, descending=False, count=count)
    ranked = apply(arrays.gather, index, order, axis=0)
    is_final = turns == from_dim(count - 1)
    ends_run = is_final | (ranked != apply(arrays.gather, ranked, where(is_final, turns, turns + 1), axis=0))
    return apply(arrays.scatter, ends_run, order, ends_run)


def _same(g: Tensor, *_: Any, **__: Any) -> Tensor:
    return g


_SLOPE_OF_ERF = 2 / math.sqrt(math.pi)
_FLAT = (
    *(scalar.floor, scalar.ceil, scalar.trunc, scalar.rint, scalar.floor_divide),
    *(scalar.equal, scalar.not_equal, scalar.less, scalar.less_equal),
    *(scalar.bitwise_and, scalar.bitwise_or, scalar.bitwise_xor, scalar.invert, scalar.shift_left, scalar.shift_right),
    *(arrays.constant, arrays.iota, arrays.size_value, arrays.argsort),
    *(control.undefined, control.bind_size, control.check, control.check_size, control.host),
)

RULES: dict[Primitive, Any] = {
    **GRADIENTS,
    **dict.fromkeys(_FLAT, ()),
    scalar.cast: [_cast],
    scalar.select: [None, _same, _same],  # the backward pass masks these
    scalar.add: [_same, _same],
    scalar.subtract: [_same, lambda g, y, a, b: -g],
    scalar.multiply: [lambda g, y, a, b: g * b, lambda g, y, a, b: g * a],
    scalar.divide: [lambda g, y, a, b: g / b, lambda g, y, a, b: -g * y / b],
    scalar.remainder: [_same, lambda g, y, a, b: -g * floor(a // b)],
    scalar.fmod: [_same, lambda g, y, a, b: -g * trunc(a / b)],
    scalar.power: [_power_by_base, lambda g, y, x, n: g * y * log(where(x == 0, 1, x))],
    scalar.atan2: [
        lambda g, y, a, b: g * _over_squared_radius(b, a),
        lambda g, y, a, b: -g * _over_squared_radius(a, b),
    ],
    scalar.maximum: [_share_of_larger, lambda g, y, a, b: _share_of_larger(g, y, b, a)],
    scalar.minimum: [_share_of_larger, lambda g, y, a, b: _share_of_larger(g, y, b, a)],
    scalar.negative: [lambda g, y, x: -g],
    scalar.absolute: [lambda g, y, x: g * sign(x)],
    scalar.sqrt: [lambda g, y, x: g / (2 * y)],
    scalar.exp: [lambda g, y, x: g * y],
    scalar.exp_nonpositive: [lambda g, y, x: g * y],
    scalar.expm1: [lambda g, y, x: g * exp(x)],
    scalar.log: [lambda g, y, x: g / x],
    scalar.log1p: [lambda g, y, x: g / (1 + x)],
    scalar.log2: [lambda g, y, x: g / (x * math.log(2))],
    scalar.log10: [lambda g, y, x: g / (x * math.log(10))],
    scalar.erf: [lambda g, y, x: g * (_SLOPE_OF_ERF * exp(-x * x))],
    scalar.erfc: [lambda g, y, x: g * (-_SLOPE_OF_ERF * exp(-x * x))],
    scalar.sin: [lambda g, y, x: g * cos(x)],
    scalar.cos: [lambda g, y, x: -g * sin(x)],
    scalar.tan: [lambda g, y, x: g * (1 + y * y)],
    scalar.asin: [lambda g, y, x: g * rsqrt((1 - x) * (1 + x))],
    scalar.acos: [lambda g, y, x: -g * rsqrt((1 - x) * (1 + x))],
    scalar.atan: [lambda g, y, x: g / (1 + x * x)],
    scalar.sinh: [lambda g, y, x: g * cosh(x)],
    scalar.cosh: [lambda g, y, x: g * sinh(x)],
    scalar.tanh: [lambda g, y, x: g * (1 - y * y)],
    scalar.asinh: [lambda g, y, x: g / cosh(y)],
    scalar.acosh: [lambda g, y, x: g / sinh(y)],
    scalar.atanh: [lambda g, y, x: g / ((1 - x) * (1 + x))],
    views.reshape: [lambda g, y, x, shape: _reshaped(g, dims(x))],
    views.transpose: [lambda g, y, x, order: transpose(g, np.argsort(order).tolist())],
    views.broadcast: [lambda g, y, x, shape: unbroadcast(g, dims(x))],
    views.slice_: [_slice],
    views.windows: [lambda g, y, x, window, strides, dilation: overlap_add(g, dims(x), strides, dilation)],
    arrays.concat: _concat,  # one rule, which gives the cotangents of all inputs
    arrays.reduce: [_reduce],
    arrays.complex_: [lambda g, y, a, b: real(g), lambda g, y, a, b: imag(g)],
    arrays.part: [lambda g, y, z, imaginary: complex_(*(0, g) if imaginary else (g, 0))],
    arrays.scan: [_scan],
    arrays.gather: [lambda g, y, table, index, axis: Selected(g), None],
    arrays.update: [
        lambda g, y, base, part, **where: apply(arrays.update, g, zeros_of(part._type), **where),
        lambda g, y, base, part, **where: _part_of(g, part, **where),
    ],
    arrays.scatter: [_scatter_by_base, None, _scatter_by_rows],
    arrays.pad: [_pad],
}
