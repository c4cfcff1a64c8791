"""The vector type of generated code, and its operators.

Every value in a kernel is a vector; a scalar is a vector of one lane, which widens when it meets a longer one. Unlike
Numba's scalars, vectors never change their dtype on their own.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import cache
from typing import Any

from llvmlite import ir
from numba.core import types
from numba.extending import models, register_model

from sporec.codegen.intrinsics import arithmetic, single_functions
from sporec.codegen.intrinsics.lanes import I32, I64, Lanes, element_type, lanes_for, splat
from sporec.runtime.extending import Emission, Rule, define, intrinsic, reused, target_of
from sporec.typeinfer import dtypes
from sporec.typeinfer.dtypes import DType


class Vector(types.Type):
    def __init__(self, dtype: DType, lanes: int) -> None:
        self.element, self.lanes = dtypes.float32 if dtype in dtypes.HALVES else dtype, lanes
        super().__init__(f"{self.element.name}x{lanes}")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Vector) -> None:
        super().__init__(manager, kind, ir.VectorType(element_type(kind.element), kind.lanes))


class Memory(types.Type):
    """The base of each device's buffers. In memory a bool is a byte, and a float16 is its 16 bits."""

    def __init__(self, dtype: DType, name: str) -> None:
        self.element = dtype
        self.stored = dtypes.uint16 if dtype in dtypes.HALVES else dtypes.uint8 if dtype is dtypes.bool_ else dtype
        super().__init__(name)

    def vector(self, lanes: int) -> Any:
        return ir.VectorType(element_type(self.stored), lanes)

    def decode(self, context: Any, builder: Any, raw: Any) -> Any:
        x = lanes_for(builder, target_of(context), raw, self.stored)
        codec = arithmetic.CODECS.get(self.element)
        return (codec[1](x) if codec else arithmetic.convert(x, self.element)).value

    def encode(self, x: Lanes) -> Any:
        """Floats of 16 bits may also be given as their bits."""
        codec = arithmetic.CODECS.get(self.element) if x.dtype is not self.stored else None
        return (codec[0](x) if codec else arithmetic.convert(x, self.stored)).value


def as_lanes(context: Any, builder: Any, kind: Any, value: Any) -> Lanes:
    """A vector, or a plain number as a vector of one lane."""
    if isinstance(kind, Vector):
        return lanes_for(builder, target_of(context), value, kind.element)
    return lanes_for(builder, target_of(context), splat(builder, value, 1), dtypes.as_dtype(str(types.unliteral(kind))))


def _apply(context: Any, builder: Any, function: Callable[..., Lanes], kinds: Any, lanes: int, *args: Any) -> Any:
    return function(*(as_lanes(context, builder, *pair).widened(lanes) for pair in zip(kinds, args, strict=True))).value


def lanewise(function: Callable[..., Lanes], result: DType | None = None, is_long: bool = False) -> Rule:
    """The rule of an operation on vectors, or on plain indices, whose result has the dtype of its last operand."""

    def rule(*kinds: Any) -> Emission | None:
        vectors = [kind for kind in kinds if isinstance(kind, Vector)]
        lanes = max((vector.lanes for vector in vectors), default=1)

        def emit(context: Any, builder: Any, *args: Any) -> Any:
            operands: tuple[Any, ...] = (function, kinds, lanes, *args)
            value = reused(context, builder, _apply, *operands) if is_long else _apply(context, builder, *operands)
            return value if vectors or result else builder.extract_element(value, I32(0))

        return Vector(result or vectors[-1].element, lanes) if vectors or result else types.int64, emit

    return rule


def _power(base: Lanes, exponent: Lanes) -> Lanes:
    is_own = base.dtype is dtypes.float32 and not base.has_fast_libm
    return single_functions.power(base, exponent) if is_own else arithmetic.power(base, exponent)


def _define_operators() -> None:
    for function in (operator.neg, operator.invert):
        define(function, lanewise(function), Vector)
    rules: dict[Callable[..., Any], Rule] = {
        **{op: lanewise(op) for op in (operator.add, operator.sub, operator.mul, operator.truediv)},
        **{op: lanewise(op) for op in (operator.and_, operator.or_, operator.xor)},
        **{op: lanewise(op, dtypes.bool_) for op in (operator.lt, operator.le)},
        operator.eq: lanewise(Lanes.equals, dtypes.bool_),
        operator.ne: lanewise(Lanes.differs, dtypes.bool_),
        operator.floordiv: lanewise(arithmetic.floor_divide),
        operator.mod: lanewise(arithmetic.remainder),
        operator.pow: lanewise(_power, is_long=True),
        operator.lshift: lanewise(arithmetic.shift_left),
        operator.rshift: lanewise(arithmetic.shift_right),
    }
    for binary, rule in rules.items():
        define(binary, rule, Vector, Vector)
    for binary in (operator.add, operator.sub, operator.mul, operator.floordiv):  # a vector of offsets meets an index
        define(binary, rules[binary], Vector, types.Integer)
        define(binary, rules[binary], types.Integer, Vector)


_define_operators()


def _converter(dtype: DType) -> Callable[..., Any]:
    name = "bool_" if dtype is dtypes.bool_ else dtype.name
    return intrinsic(lanewise(lambda x: arithmetic.convert(x, dtype), dtype), name)


# `float32(x)` converts a vector or a plain number. The same function names the dtype of a buffer.
CONVERTERS = {_converter(dtype): dtype for dtype in dtypes.REALS}


@intrinsic
def fill(value: Vector, lanes: Any) -> Emission:
    def emit(context: Any, builder: Any, single: Any, _: Any) -> Any:
        return as_lanes(context, builder, value, single).widened(lanes.literal_value).value

    return Vector(value.element, lanes.literal_value), emit


@cache
def counting(lanes: int, kind: Any = I64) -> Any:
    return ir.VectorType(kind, lanes)([kind(lane) for lane in range(lanes)])


def first_lanes(builder: Any, count: Any, lanes: int) -> Any:
    """A mask of the first `count` lanes."""
    numbers = counting(lanes, I32)
    return builder.icmp_signed("<", numbers, splat(builder, builder.trunc(count, I32), lanes))


@intrinsic
def lane_indices(start: Any, lanes: Any) -> Emission:
    """start, start + 1, ..."""

    def emit(context: Any, builder: Any, first: Any, _: Any) -> Any:
        return builder.add(splat(builder, first, lanes.literal_value), counting(lanes.literal_value))

    return Vector(dtypes.int64, lanes.literal_value), emit


@intrinsic
def lanes_below(count: Any, lanes: Any) -> Emission:
    width = lanes.literal_value
    return Vector(dtypes.bool_, width), lambda context, builder, n, _: first_lanes(builder, n, width)


@intrinsic
def as_index(value: Any) -> Emission:
    """An integer of one lane, or one of Numba's, as a plain int64."""

    def emit(context: Any, builder: Any, single: Any) -> Any:
        wide = arithmetic.convert(as_lanes(context, builder, value, single), dtypes.int64)
        return builder.extract_element(wide.value, I32(0))

    return types.int64, emit


@intrinsic
def any_lane(mask: Vector) -> Emission:
    return types.boolean, lambda context, builder, value: as_lanes(context, builder, mask, value).any()


def folding(combine: Callable[[Lanes, Lanes], Lanes]) -> Rule:
    """The rule that combines a vector's lanes into one, or into the given number, halves first."""

    def rule(kind: Vector, lanes: Any = None) -> Emission:
        left = 1 if lanes is None else lanes.literal_value

        def emit(context: Any, builder: Any, value: Any, _: Any = None) -> Any:
            x = as_lanes(context, builder, kind, value)
            while (half := x.count // 2) >= left:
                x = combine(x.pick(range(half)), x.pick(range(half, 2 * half)))
            return x.value

        return Vector(kind.element, left), emit

    return rule
