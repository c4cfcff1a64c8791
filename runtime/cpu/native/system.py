"""What the runner needs from the machine: raw memory, atomics and C calls. Every value is a 64-bit word."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types

from sporec.runtime.extending import Emission, intrinsic, target_of

WORD = ir.IntType(64)


def _c_type(arity: int) -> Any:
    return ir.FunctionType(WORD, [WORD] * arity)


def c_function(name: str, *attributes: str) -> Callable[..., int]:
    """A function of libc, or of the runner. One that returns a C `int` defines only the low half of the result."""

    def emit(context: Any, builder: Any, *args: Any) -> Any:
        function = cgutils.get_or_insert_function(builder.module, _c_type(len(args)), name)
        for attribute in attributes:
            function.attributes.add(attribute)
        return builder.call(function, args)

    return intrinsic(lambda *args: (types.int64, emit), name)


@intrinsic
def call_address(*args: Any) -> Emission:
    def emit(context: Any, builder: Any, address: Any, *rest: Any) -> Any:
        return builder.call(builder.inttoptr(address, _c_type(len(rest)).as_pointer()), rest)

    return types.int64, emit


@intrinsic
def words_at(address: Any) -> Emission:
    return types.CPointer(types.int64), lambda context, builder, at: builder.inttoptr(at, WORD.as_pointer())


@intrinsic
def byte_at(address: Any) -> Emission:
    def emit(context: Any, builder: Any, at: Any) -> Any:
        return builder.zext(builder.load(builder.inttoptr(at, ir.IntType(8).as_pointer())), WORD)

    return types.int64, emit


@intrinsic
def atomic_load(words: Any, index: Any) -> Emission:
    return types.int64, lambda context, builder, base, at: builder.load_atomic(builder.gep(base, [at]), "seq_cst", 8)


def _atomic(operation: str) -> Callable[..., int]:
    def emit(context: Any, builder: Any, base: Any, at: Any, value: Any) -> Any:
        return builder.atomic_rmw(operation, builder.gep(base, [at]), value, "seq_cst")

    return intrinsic(lambda words, index, value: (types.int64, emit), f"atomic_{operation}")


# Each returns what the word held before.
atomic_add, atomic_swap, atomic_unsigned_max = _atomic("add"), _atomic("xchg"), _atomic("umax")


@intrinsic
def relax() -> Emission:
    """Tell the processor that this is a loop that waits."""

    def emit(context: Any, builder: Any) -> None:
        x86 = target_of(context).is_x86
        name, args = ("llvm.x86.sse2.pause", []) if x86 else ("llvm.aarch64.hint", [ir.IntType(32)(1)])
        kind = ir.FunctionType(ir.VoidType(), [arg.type for arg in args])
        builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args)

    return types.void, emit


@intrinsic
def microseconds() -> Emission:
    """The monotonic clock."""

    def emit(context: Any, builder: Any) -> Any:
        time = cgutils.alloca_once(builder, WORD, 2)
        clock = WORD(6 if "apple" in target_of(context).triple else 1)
        read = cgutils.get_or_insert_function(builder.module, _c_type(2), "clock_gettime")
        builder.call(read, [clock, builder.ptrtoint(time, WORD)])
        seconds, nanoseconds = builder.load(time), builder.load(builder.gep(time, [WORD(1)]))
        return builder.add(builder.mul(seconds, WORD(1_000_000)), builder.udiv(nanoseconds, WORD(1000)))

    return types.int64, emit
