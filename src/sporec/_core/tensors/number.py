"""A Python number whose value is known only at run time: a symbolic size, a loop's counter, a tensor's `item()`."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np

from sporec._core.ir.graph import Primitive, Value
from sporec._core.primitives import arrays, control, scalar
from sporec._core.tensors.trace import Trace, current
from sporec.errors import UnknownValueError
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import EXACT_FOR, bool_, float64, int64, uint64
from sporec.typeinfer.shapes import ErrorTemplate
from sporec.typeinfer.sizes import Dim

_KINDS = (bool, int, float)
_OVERFLOW = ErrorTemplate(OverflowError, "a Python int that is computed at run time must fit in 64 bits")


def _trace() -> Trace:
    if trace := current():
        return trace
    raise UnknownValueError("this number belongs to a function that was being compiled, and has no value here")


def kind_of(x: Any) -> type | None:
    """bool, int or float for a number of Python's, NumPy's or ours; else None."""
    if type(x) in _KINDS:
        return type(x)
    if isinstance(x, Number):
        return x.kind
    x = x.item() if isinstance(x, np.generic) else x
    return next((kind for kind in _KINDS if isinstance(x, kind)), None)


def from_dim(dim: Dim, kind: type = int) -> Any:
    dim = trace.settled(dim) if kind is bool and (trace := current()) else dim
    return kind(dim) if isinstance(dim, int) else Number(kind, dim)


def from_value(value: Value, kind: type) -> Any:
    """The scalar `value` as a Python number of the given kind."""
    if value.type.dtype is uint64 and kind is int:
        if (known := _trace().known(value)) is not None:
            return known.item()
        _trace().check(_trace().apply(scalar.less, value, _trace().constant(1 << 63, uint64)), _OVERFLOW)
    if value.type.dtype is not EXACT_FOR[kind]:
        value = _trace().apply(scalar.cast, value, dtype=EXACT_FOR[kind])
    known = _trace().known(value)
    return Number(kind, value) if known is None else known.item()


def value_of(x: Any, kind: type | None = None) -> Value:
    trace, dtype = _trace(), EXACT_FOR[kind or kind_of(x) or float]
    if not isinstance(x, Number):
        return trace.constant(x, dtype)
    value = x.source if isinstance(x.source, Value) else trace.apply(arrays.size_value, size=x.source)
    return value if value.type.dtype is dtype else trace.apply(scalar.cast, value, dtype=dtype)


def to_dim(x: Any, signed: bool = True) -> Dim:
    """An integer as a size or an index."""
    if not isinstance(x, Number):
        return x if isinstance(x, sizes.Expr) else operator.index(x)
    if x.kind is float:
        raise TypeError("'float' object cannot be interpreted as an integer")
    if not isinstance(x.source, Value):
        return x.source
    trace = _trace()
    if x.bound is None or not trace.sees(x.bound, trace.region):
        x.bound = trace.symbol("n", signed=signed)
        trace.add(control.bind_size, [value_of(x, int)], symbol=x.bound)
    return x.bound.dim


def convert(x: Any, kind: type) -> Any:
    """`bool(x)`, `int(x)` or `float(x)`."""
    if not isinstance(x, Number) or x.kind is kind:
        return x if isinstance(x, Number) else kind(x)
    if not isinstance(x.source, Value) and kind is not float:
        return from_dim(sizes.nonzero(x.source) if kind is bool else x.source, kind)
    if kind is int and x.kind is float:
        _trace().check(value_of(abs(x) < 2.0**63), ErrorTemplate(ValueError, "this float has no value as a 64-bit int"))
    return from_value(value_of(x), kind)


def choose(condition: Any, a: Any, b: Any) -> Any:
    """`a if condition else b`, for two numbers. An int beside a float becomes a float."""
    if not isinstance(condition, Number):
        return a if condition else b
    kind = max(kind_of(a), kind_of(b), key=_KINDS.index)
    assert kind
    return from_value(
        _trace().apply(scalar.select, value_of(condition, bool), value_of(a, kind), value_of(b, kind)), kind
    )


def dims_of(*numbers: Any) -> list[Dim] | None:
    """The numbers as sizes, if that takes no kernel."""
    sources = [x.source if isinstance(x, Number) else x for x in numbers]
    return None if any(isinstance(x, Value) or kind_of(x) is float for x in sources) else list(map(to_dim, sources))


def _arithmetic(primitive: Primitive, on_sizes: Any = None, swapped: bool = False) -> Callable[[Number, Any], Any]:
    def method(self: Number, other: Any) -> Any:
        if kind_of(other) is None:
            return NotImplemented
        if isinstance(other, np.generic) and _trace().is_speculative:  # the result would be one of NumPy's too
            self._unknown()
        a, b = (other, self) if swapped else (self, other)
        divides = primitive in (scalar.divide, scalar.floor_divide, scalar.remainder)
        dims = dims_of(a, b)
        if on_sizes and dims and (not divides or sizes.is_nonnegative(dims[1] - 1)):
            return from_dim(on_sizes(*dims))
        trace, kinds = _trace(), (kind_of(a), kind_of(b))
        bitwise = primitive in (scalar.bitwise_and, scalar.bitwise_or, scalar.bitwise_xor)
        kind = float if float in kinds or primitive is scalar.divide else int
        kind = bool if bitwise and kinds == (bool, bool) else kind
        if divides:
            trace.check(value_of(b != 0), ErrorTemplate(ZeroDivisionError, "division by zero"))
        if primitive is scalar.power:
            whole = b >= 0 if kind is int else ((a >= 0) | (b % 1 == 0)) & ((a != 0) | (b >= 0))
            trace.check(value_of(whole), ErrorTemplate(ValueError, "this power has no value of its operands' type"))
        if kind is int and primitive in (scalar.add, scalar.subtract, scalar.multiply, scalar.power):
            rough = trace.apply(scalar.absolute, trace.apply(primitive, value_of(a, float), value_of(b, float)))
            trace.check(trace.apply(scalar.less, rough, trace.constant(2.0**63 - 4096, float64)), _OVERFLOW)
        result = from_value(trace.apply(primitive, value_of(a, kind), value_of(b, kind)), kind)
        if primitive is scalar.power and kind is float and trace.is_speculative:  # Python raises where this gives inf
            trace.check(value_of(abs(result) != math.inf), ErrorTemplate(OverflowError, "this power is too large"))
        return result

    return method


def _comparison(primitive: Primitive, on_difference: Callable[[Dim], Dim], swapped: bool = False) -> Any:
    def method(self: Number, other: Any) -> Any:
        if kind_of(other) is None:
            return NotImplemented
        a, b = (other, self) if swapped else (self, other)
        if dims := dims_of(a, b):
            return from_dim(on_difference(dims[0] - dims[1]), bool)
        kind = float if float in (kind_of(a), kind_of(b)) else int
        return from_value(_trace().apply(primitive, value_of(a, kind), value_of(b, kind)), bool)

    return method


def _whole(x: Any) -> Any:
    if kind_of(x) is float:
        raise TypeError("an operator on bits needs integers, got a float")
    return x


def _shifted(x: Any, count: Any, left: bool) -> Any:
    _trace().check(value_of(_whole(count) >= 0), ErrorTemplate(ValueError, "negative shift count"))
    if left:
        return _whole(x) * 2**count
    return choose(count > 62, (x < 0) * -1, _whole(x) // 2 ** choose(count > 62, 0, count))


class Number:
    """Follows Python's arithmetic, except that an int outside 64 bits is an error."""

    __array_ufunc__ = None

    def __init__(self, kind: type, source: Value | sizes.Expr) -> None:
        assert not isinstance(source, Value) or source.type.dtype in (bool_, int64, float64)
        self.kind, self.source = kind, source
        self.bound: sizes.Atom | None = None

    __add__ = __radd__ = _arithmetic(scalar.add, operator.add)
    __mul__ = __rmul__ = _arithmetic(scalar.multiply, operator.mul)
    __sub__, __rsub__ = (_arithmetic(scalar.subtract, operator.sub, side) for side in (False, True))
    __truediv__, __rtruediv__ = (_arithmetic(scalar.divide, None, side) for side in (False, True))
    __floordiv__, __rfloordiv__ = (_arithmetic(scalar.floor_divide, operator.floordiv, side) for side in (False, True))
    __mod__, __rmod__ = (_arithmetic(scalar.remainder, operator.mod, side) for side in (False, True))
    __pow__, __rpow__ = (_arithmetic(scalar.power, None, side) for side in (False, True))
    __and__ = __rand__ = _arithmetic(scalar.bitwise_and)
    __or__ = __ror__ = _arithmetic(scalar.bitwise_or)
    __xor__ = __rxor__ = _arithmetic(scalar.bitwise_xor)
    __eq__ = _comparison(scalar.equal, lambda gap: 1 - sizes.nonzero(gap))
    __ne__ = _comparison(scalar.not_equal, sizes.nonzero)
    __lt__, __gt__ = (_comparison(scalar.less, sizes.is_negative, side) for side in (False, True))
    __le__, __ge__ = (_comparison(scalar.less_equal, lambda gap: sizes.is_negative(gap - 1), s) for s in (False, True))

    def __neg__(self) -> Any:
        return self * -1

    def __pos__(self) -> Any:
        return self * 1

    def __invert__(self) -> Any:
        return _whole(self) * -1 - 1

    def __lshift__(self, other: Any) -> Any:
        return NotImplemented if kind_of(other) is None else _shifted(self, other, left=True)

    def __rlshift__(self, other: Any) -> Any:
        return NotImplemented if kind_of(other) is None else _shifted(other, self, left=True)

    def __rshift__(self, other: Any) -> Any:
        return NotImplemented if kind_of(other) is None else _shifted(self, other, left=False)

    def __rrshift__(self, other: Any) -> Any:
        return NotImplemented if kind_of(other) is None else _shifted(other, self, left=False)

    def __divmod__(self, other: Any) -> Any:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> Any:
        return other // self, other % self

    def __abs__(self) -> Any:
        return from_value(_trace().apply(scalar.absolute, value_of(+self)), float if self.kind is float else int)

    def _unknown(self, *args: Any) -> NoReturn:
        raise UnknownValueError(f"Python needs the value of this {self.kind.__name__}, which is known only at run time")

    __bool__ = __index__ = __int__ = __float__ = __hash__ = __repr__ = __format__ = __array__ = _unknown
