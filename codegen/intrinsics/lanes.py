"""An LLVM vector with Python's operators, so that intrinsics read as arithmetic."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from sporec.runtime.target import Target
from sporec.typeinfer import dtypes
from sporec.typeinfer.dtypes import DType

I32, I64 = ir.IntType(32), ir.IntType(64)


def element_type(dtype: DType) -> Any:
    if dtype.is_float:
        return {2: ir.HalfType, 4: ir.FloatType, 8: ir.DoubleType}[dtype.itemsize]()
    return ir.IntType(1 if dtype is dtypes.bool_ else 8 * dtype.itemsize)


def suffix(vector_type: Any) -> str:
    """How LLVM's intrinsics spell a vector type in their names."""
    return f"v{vector_type.count}{vector_type.element.intrinsic_name}"


def call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args)


@cache
def _mask(picks: tuple[int, ...]) -> Any:
    """A constant keeps its text, and printing one takes longer than printing an instruction."""
    return ir.Constant(ir.VectorType(I32, len(picks)), [I32(pick) for pick in picks])


@lru_cache(1024)
def _filled(scalar: Any, count: int) -> Any:
    return ir.Constant(ir.VectorType(scalar.type, count), [scalar] * count)


def shuffle(builder: Any, first: Any, second: Any, picks: Iterable[int]) -> Any:
    return builder.shuffle_vector(first, second, _mask(tuple(picks)))


def splat(builder: Any, scalar: Any, count: int) -> Any:
    if isinstance(scalar, ir.Constant):
        return _filled(scalar, count)
    single = builder.insert_element(ir.VectorType(scalar.type, 1)(ir.Undefined), scalar, I32(0))
    return single if count == 1 else shuffle(builder, single, single, [0] * count)


def packed(builder: Any, scalars: list[Any]) -> Any:
    result = ir.VectorType(scalars[0].type, len(scalars))(ir.Undefined)
    for at, scalar in enumerate(scalars):
        result = builder.insert_element(result, scalar, I32(at))
    return result


def _binary(for_floats: str, for_signed: str, for_unsigned: str = "") -> Callable[[Lanes, Any], Lanes]:
    def method(self: Lanes, other: Any) -> Lanes:
        name = {"f": for_floats, "i": for_signed}.get(self.dtype.kind, for_unsigned or for_signed)
        return self.with_value(getattr(self.builder, name)(self.value, self.like(other).value))

    return method


def _comparison(sign: str) -> Callable[[Lanes, Any], Lanes]:
    def method(self: Lanes, other: Any) -> Lanes:
        for_floats = "fcmp_unordered" if sign == "!=" else "fcmp_ordered"
        name = {"f": for_floats, "i": "icmp_signed"}.get(self.dtype.kind, "icmp_unsigned")
        return self.with_value(getattr(self.builder, name)(sign, self.value, self.like(other).value), dtypes.bool_)

    return method


class Lanes:
    """Division and shifts are LLVM's own here: undefined for a zero divisor or a count out of range.

    A target whose compiler needs other instructions has a subclass in `DIALECTS`.
    """

    has_fast_libm = False  # the C library has nothing for vectors, so our own polynomials beat it

    def __init__(self, builder: Any, target: Target, value: Any, dtype: DType) -> None:
        self.builder, self.target, self.value, self.dtype = builder, target, value, dtype
        self.count: int = value.type.count

    def with_value(self, value: Any, dtype: DType | None = None) -> Lanes:
        return type(self)(self.builder, self.target, value, dtype or self.dtype)

    def like(self, other: Lanes | float) -> Lanes:
        """`other`, or a vector of this type filled with it."""
        if isinstance(other, Lanes):
            return other
        number = float(other) if self.dtype.is_float else int(other)
        return self.with_value(splat(self.builder, self.value.type.element(number), self.count))

    def widened(self, count: int) -> Lanes:
        return self if self.count == count else self.pick([0] * count)

    def pick(self, lanes: Iterable[int]) -> Lanes:
        return self.with_value(shuffle(self.builder, self.value, self.value, lanes))

    def recast(self, instruction: str, dtype: DType) -> Lanes:
        kind = ir.VectorType(element_type(dtype), self.count)
        return self.with_value(getattr(self.builder, instruction)(self.value, kind), dtype)

    def bits(self) -> Lanes:
        return self.recast("bitcast", dtypes.as_dtype(f"int{8 * self.dtype.itemsize}"))

    def llvm(self, name: str, *others: Lanes | float) -> Lanes:
        operands = [self.like(other) for other in others]
        args = [x.value for x in (self, *operands)]
        return self.with_value(call(self.builder, f"llvm.{name}.{suffix(self.value.type)}", self.value.type, *args))

    def lane(self, at: int) -> Any:
        return self.builder.extract_element(self.value, I32(at))

    def mapped(self, function: Callable[..., Any], dtype: DType, *others: Lanes) -> Lanes:
        """A function of LLVM scalars, lane by lane."""
        results = [function(*(x.lane(at) for x in (self, *others))) for at in range(self.count)]
        return self.with_value(packed(self.builder, results), dtype)

    def called(self, name: str, *others: Lanes) -> Lanes:
        return self.mapped(lambda *args: call(self.builder, name, args[0].type, *args), self.dtype, *others)

    def libm(self, name: str, *others: Lanes) -> Lanes:
        """The function of the C library."""
        return self.called(f"{name}f" if self.dtype is dtypes.float32 else name, *others)

    def to_half_bits(self) -> Lanes:
        """Float32 rounded to the bits of a float16, on a target that `converts_half`."""
        return self.recast("fptrunc", dtypes.float16).recast("bitcast", dtypes.uint16)

    def from_half_bits(self) -> Lanes:
        return self.recast("bitcast", dtypes.float16).recast("fpext", dtypes.float32)

    def times_plus(self, factor: Lanes | float, addend: Lanes | float) -> Lanes:
        return self.llvm("fmuladd", factor, addend)

    def where(self, condition: Lanes, otherwise: Lanes | float) -> Lanes:
        return self.with_value(self.builder.select(condition.value, self.value, self.like(otherwise).value))

    def replace(self, condition: Lanes, replacement: Lanes | float) -> Lanes:
        return self.like(replacement).where(condition, self)

    def clamp(self, low: float | None, high: float) -> Lanes:
        """NaN stays NaN."""
        raised = self if low is None else self.replace(self.like(low) > self, low)
        return raised.replace(self.like(high) < raised, high)

    def any(self) -> Any:
        return call(self.builder, f"llvm.vector.reduce.or.{suffix(self.value.type)}", ir.IntType(1), self.value)

    __add__ = __radd__ = _binary("fadd", "add")
    __sub__ = _binary("fsub", "sub")
    __mul__ = __rmul__ = _binary("fmul", "mul")
    __truediv__ = _binary("fdiv", "sdiv", "udiv")
    __mod__ = _binary("frem", "srem", "urem")
    __and__, __or__, __xor__ = _binary("", "and_"), _binary("", "or_"), _binary("", "xor")
    __lshift__, __rshift__ = _binary("", "shl"), _binary("", "ashr", "lshr")
    __lt__, __le__, __gt__, __ge__ = _comparison("<"), _comparison("<="), _comparison(">"), _comparison(">=")
    equals, differs = _comparison("=="), _comparison("!=")

    def __neg__(self) -> Lanes:
        return self.with_value(self.builder.fneg(self.value)) if self.dtype.is_float else self.like(0) - self

    def __invert__(self) -> Lanes:
        return self ^ (1 if self.dtype is dtypes.bool_ else -1)

    def __abs__(self) -> Lanes:
        return self.llvm("fabs") if self.dtype.is_float else self.replace(self < 0, -self)


DIALECTS: dict[str, type[Lanes]] = {}  # by the target's triple


def lanes_for(builder: Any, target: Target, value: Any, dtype: DType) -> Lanes:
    return DIALECTS.get(target.triple, Lanes)(builder, target, value, dtype)
