"""Loads and stores. Offsets count elements. With a last argument `count`, only that many lanes touch memory."""

from __future__ import annotations

from contextlib import nullcontext
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import models, register_model

from sporec.codegen.intrinsics.arithmetic import convert
from sporec.codegen.intrinsics.lanes import I32, I64, call, element_type, shuffle, splat, suffix
from sporec.codegen.intrinsics.vectors import CONVERTERS, Memory, Vector, as_lanes, counting, first_lanes
from sporec.runtime.extending import Emission, intrinsic, reused
from sporec.typeinfer.dtypes import DType, bool_, uint16

_WIDEST_SHUFFLED_STRIDE = 4


class Buffer(Memory):
    def __init__(self, dtype: DType) -> None:
        super().__init__(dtype, f"{dtype.name}*")


@register_model(Buffer)
class _BufferModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Buffer) -> None:
        super().__init__(manager, kind, element_type(kind.stored).as_pointer())


@intrinsic
def buffer(address: Any, dtype: Any) -> Emission:
    kind = Buffer(CONVERTERS[dtype.typing_key])
    return kind, lambda context, builder, at, _: builder.inttoptr(at, element_type(kind.stored).as_pointer())


def _known(lanes: int, count: Any) -> int | None:
    """How many lanes are in use, if that is known now."""
    return lanes if count is None else getattr(count, "literal_value", None)


def read_lanes(builder: Any, memory: Buffer, at: Any, lanes: int, used: int | None, count: Any = None) -> Any:
    kind = memory.vector(used or lanes)
    pointer = builder.bitcast(at, kind.as_pointer())
    if used is None:
        mask = first_lanes(builder, count, lanes)
        return call(builder, f"llvm.masked.load.{suffix(kind)}.p0", kind, pointer, I32(1), mask, kind(None))
    raw = builder.load(pointer, align=1)
    return raw if used == lanes else shuffle(builder, raw, kind(None), [min(lane, used) for lane in range(lanes)])


@intrinsic
def load(memory: Buffer, offset: Any, lanes: Any, count: Any = None) -> Emission:
    width = lanes.literal_value

    def emit(context: Any, builder: Any, base: Any, at: Any, _: Any, n: Any = None) -> Any:
        raw = read_lanes(builder, memory, builder.gep(base, [at]), width, _known(width, count), n)
        return memory.decode(context, builder, raw)

    return Vector(memory.element, width), emit


@intrinsic
def store(memory: Buffer, offset: Any, value: Vector, lanes: Any, count: Any = None) -> Emission:
    width = lanes.literal_value

    def emit(context: Any, builder: Any, base: Any, at: Any, x: Any, _: Any, n: Any = None) -> None:
        raw, used = memory.encode(as_lanes(context, builder, value, x).widened(width)), _known(width, count)
        pointer = builder.bitcast(builder.gep(base, [at]), memory.vector(used or width).as_pointer())
        if used is None:
            name = f"llvm.masked.store.{suffix(raw.type)}.p0"
            call(builder, name, ir.VoidType(), raw, pointer, I32(1), first_lanes(builder, n, width))
        else:
            builder.store(shuffle(builder, raw, raw, range(used)), pointer, align=1)

    return types.void, emit


@intrinsic
def upper_halves(value: Vector) -> Emission:
    """The bits of bfloat16 values that have been rounded already, which `store` then takes as they are."""

    def emit(context: Any, builder: Any, x: Any) -> Any:
        return (as_lanes(context, builder, value, x).bits() >> 16).recast("trunc", uint16).value

    return Vector(uint16, value.lanes), emit


def prefetch_bytes(builder: Any, pointer: Any, ahead: int, count: int) -> None:
    start = builder.bitcast(pointer, ir.IntType(8).as_pointer())
    for line in range(ahead, ahead + count, 64):
        call(builder, "llvm.prefetch.p0", ir.VoidType(), builder.gep(start, [I64(line)]), I32(0), I32(3), I32(1))


@intrinsic
def prefetch(memory: Buffer, offset: Any, lanes: Any) -> Emission:
    """Start bringing elements into the cache. The offset may lie outside the buffer."""

    def emit(context: Any, builder: Any, base: Any, at: Any, _: Any) -> None:
        prefetch_bytes(builder, builder.gep(base, [at]), 0, lanes.literal_value * memory.stored.itemsize)

    return types.void, emit


def _addresses(builder: Any, memory: Buffer, base: Any, offsets: Any) -> Any:
    lanes = offsets.type.count
    steps = builder.mul(offsets, splat(builder, I64(memory.stored.itemsize), lanes))
    start = splat(builder, builder.ptrtoint(base, I64), lanes)
    return builder.inttoptr(builder.add(start, steps), ir.VectorType(base.type, lanes))


def _gather(builder: Any, memory: Buffer, base: Any, offsets: Any, count: Any) -> Any:
    kind = memory.vector(lanes := offsets.type.count)
    args = _addresses(builder, memory, base, offsets), I32(1), first_lanes(builder, count, lanes), kind(None)
    return call(builder, f"llvm.masked.gather.{suffix(kind)}.v{lanes}p0", kind, *args)


@intrinsic
def gather(memory: Buffer, offsets: Vector, count: Any) -> Emission:
    def emit(context: Any, builder: Any, base: Any, at: Any, n: Any) -> Any:
        return memory.decode(context, builder, _gather(builder, memory, base, at, n))

    return Vector(memory.element, offsets.lanes), emit


@intrinsic
def scatter(memory: Buffer, offsets: Vector, value: Vector, count: Any) -> Emission:
    """Where an offset repeats, the last lane wins."""
    lanes = offsets.lanes

    def emit(context: Any, builder: Any, base: Any, at: Any, x: Any, n: Any) -> None:
        raw = memory.encode(as_lanes(context, builder, value, x).widened(lanes))
        args = raw, _addresses(builder, memory, base, at), I32(1), first_lanes(builder, n, lanes)
        call(builder, f"llvm.masked.scatter.{suffix(raw.type)}.v{lanes}p0", ir.VoidType(), *args)

    return types.void, emit


@intrinsic
def scatter_add(memory: Buffer, offsets: Vector, value: Vector, count: Any) -> Emission:
    """Add the lanes to their places, one after the other. The buffer holds no floats of 16 bits."""
    used = _known(offsets.lanes, count)

    def emit(context: Any, builder: Any, base: Any, at: Any, x: Any, n: Any) -> None:
        values = as_lanes(context, builder, value, x).widened(offsets.lanes)
        add = builder.fadd if memory.element.is_float else builder.add
        if memory.element is bool_:
            values, add = convert(values, memory.stored), builder.or_
        for lane in range(used or offsets.lanes):
            with nullcontext() if used else builder.if_then(builder.icmp_signed("<", I64(lane), n)):
                place = builder.gep(base, [builder.extract_element(at, I32(lane))])
                builder.store(add(builder.load(place, align=1), values.lane(lane)), place, align=1)

    return types.void, emit


@intrinsic
def load_strided(memory: Buffer, offset: Any, stride: Any, lanes: Any, count: Any = None) -> Emission:
    """Every `stride`th element. A stride known only at run time is fastest when it is 1."""
    width = lanes.literal_value
    used, step = _known(width, count), getattr(stride, "literal_value", None)

    def emit(context: Any, builder: Any, base: Any, at: Any, gap: Any, _: Any, n: Any = None) -> Any:
        start = builder.gep(base, [at])
        if used and step is not None and abs(step) <= _WIDEST_SHUFFLED_STRIDE:
            low = min(0, step * (used - 1))
            span = abs(step) * (used - 1) + 1  # not one element more: the buffer may end there
            picks = [min(lane, used - 1) * step - low for lane in range(width)]
            return memory.decode(
                context, builder, _picked(builder, memory, builder.gep(start, [I64(low)]), span, picks)
            )
        slot = cgutils.alloca_once(builder, memory.vector(width))
        with builder.if_else(builder.icmp_signed("==", gap, I64(1)), likely=True) as (adjacent, apart):
            with adjacent:
                builder.store(read_lanes(builder, memory, start, width, used, n), slot)
            with apart:
                offsets = builder.mul(counting(width), splat(builder, gap, width))
                builder.store(_gather(builder, memory, start, offsets, I64(width) if n is None else n), slot)
        return memory.decode(context, builder, builder.load(slot))

    return Vector(memory.element, width), emit


def _picked(builder: Any, memory: Buffer, start: Any, span: int, picks: list[int]) -> Any:
    """Some of `span` elements. They are read as two vectors of a regular length, which overlap in the middle."""
    half = 1 << (span.bit_length() - 1)
    first, last = (read_lanes(builder, memory, builder.gep(start, [I64(at)]), half, half) for at in (0, span - half))
    return shuffle(builder, first, last, [pick if pick < half else pick + 2 * half - span for pick in picks])


def _transpose(context: Any, builder: Any, memory: Buffer, count: int, *args: Any) -> None:
    target, base, at, gap, _ = args
    starts = (builder.gep(base, [builder.add(at, builder.mul(gap, I64(row)))]) for row in range(count))
    rows = [read_lanes(builder, memory, start, count, count) for start in starts]
    for bit in (1 << n for n in range(count.bit_length() - 1)):  # swap that bit of the row with that of the lane
        picks = [[lane & ~bit | own | (count if lane & bit else 0) for lane in range(count)] for own in (0, bit)]
        rows = [shuffle(builder, rows[r & ~bit], rows[r | bit], picks[bool(r & bit)]) for r in range(count)]
    for r, row in enumerate(rows):
        builder.store(row, builder.bitcast(builder.gep(target, [I64(r * count)]), row.type.as_pointer()), align=1)


@intrinsic
def transpose_square(out: Buffer, memory: Buffer, offset: Any, stride: Any, side: Any) -> Emission:
    """Fill `out` with the columns of a square whose rows are `stride` apart."""
    count = side.literal_value
    return types.void, lambda context, builder, *args: reused(context, builder, _transpose, memory, count, *args)
