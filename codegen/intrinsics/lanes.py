"""An LLVM vector with Python's operators, so that intrinsics read as arithmetic."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import reduce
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


def shuffle(builder: Any, first: Any, second: Any, picks: Iterable[int]) -> Any:
    mask = [I32(pick) for pick in picks]
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(I32, len(mask)), mask))


def splat(builder: Any, scalar: Any, count: int) -> Any:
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
    """Division and shifts are LLVM's own here: undefined for a zero divisor or a count out of range."""

    def __init__(self, builder: Any, target: Target, value: Any, dtype: DType) -> None:
        self.builder, self.target, self.value, self.dtype = builder, target, value, dtype
        self.count: int = value.type.count

    def with_value(self, value: Any, dtype: DType | None = None) -> Lanes:
        return Lanes(self.builder, self.target, value, dtype or self.dtype)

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
        if self.target.is_gpu:  # NVVM knows few of LLVM's intrinsics
            return self.libm(name.replace("fmuladd", "fma"), *operands)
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
        """The function of the C library, or of CUDA's libdevice."""
        return self.called("__nv_" * self.target.is_gpu + name + "f" * (self.dtype is dtypes.float32), *others)

    def assembly(self, text: str, constraints: str, dtype: DType) -> Lanes:
        """One PTX instruction."""
        kind = ir.FunctionType(element_type(dtype), [self.value.type.element])
        return self.mapped(lambda x: self.builder.asm(kind, text, constraints, [x], False), dtype)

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
        if self.target.is_gpu:
            return reduce(self.builder.or_, map(self.lane, range(self.count)))
        return call(self.builder, f"llvm.vector.reduce.or.{suffix(self.value.type)}", ir.IntType(1), self.value)

    __add__ = __radd__ = _binary("fadd", "add")
    __sub__ = _binary("fsub", "sub")
    _times = _binary("fmul", "mul")
    __truediv__ = _binary("fdiv", "sdiv", "udiv")
    _rest = _binary("frem", "srem", "urem")
    __and__, __or__, __xor__ = _binary("", "and_"), _binary("", "or_"), _binary("", "xor")
    __lshift__, __rshift__ = _binary("", "shl"), _binary("", "ashr", "lshr")
    __lt__, __le__, __gt__, __ge__ = _comparison("<"), _comparison("<="), _comparison(">"), _comparison(">=")
    equals, differs = _comparison("=="), _comparison("!=")

    def __mul__(self, other: Lanes | float) -> Lanes:
        if self.target.is_gpu and self.dtype.is_float:  # a plain product would be fused with the sum after it
            return self.called("__nv_fmul_rn" if self.dtype is dtypes.float32 else "__nv_dmul_rn", self.like(other))
        return self._times(other)

    __rmul__ = __mul__

    def __mod__(self, other: Lanes | float) -> Lanes:
        inexact = self.target.is_gpu and self.dtype.is_float  # there, `frem` goes through a rounded quotient
        return self.libm("fmod", self.like(other)) if inexact else self._rest(other)

    def __neg__(self) -> Lanes:
        if self.target.is_gpu and self.dtype.is_float:  # NVVM has no `fneg`
            return self.like(-0.0) - self
        return self.with_value(self.builder.fneg(self.value)) if self.dtype.is_float else self.like(0) - self

    def __invert__(self) -> Lanes:
        return self ^ (1 if self.dtype is dtypes.bool_ else -1)

    def __abs__(self) -> Lanes:
        return self.llvm("fabs") if self.dtype.is_float else self.replace(self < 0, -self)
