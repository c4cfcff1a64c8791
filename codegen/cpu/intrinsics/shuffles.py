"""Moving values between lanes, which is quicker than a load or a store for each."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from sporec.codegen.cpu.intrinsics.access import Buffer, read_lanes
from sporec.codegen.cpu.intrinsics.tile_values import joined
from sporec.codegen.intrinsics.arithmetic import maximum, minimum
from sporec.codegen.intrinsics.lanes import I32, I64, Lanes, packed, shuffle, splat
from sporec.codegen.intrinsics.vectors import Vector, as_lanes
from sporec.runtime.extending import Emission, Rule, intrinsic, reused

PICKED_LANES = 8


@intrinsic
def interleave(first: Vector, second: Vector, third: Any = None, fourth: Any = None) -> Emission:
    """The first lane of each vector, then the second of each, and so on."""
    count, lanes = 2 + (third is not None) + (fourth is not None), first.lanes

    def emit(context: Any, builder: Any, *parts: Any) -> Any:
        whole = joined(builder, [*parts[:count], parts[0]][: count + count % 2])
        return shuffle(builder, whole, whole, [at * lanes + lane for lane in range(lanes) for at in range(count)])

    return Vector(first.element, count * lanes), emit


def _scanning(combine: Callable[[Lanes, Lanes], Lanes]) -> Rule:
    """The rule that combines each lane with all before it, in steps that double the distance."""

    def rule(kind: Vector) -> Emission:
        def emit(context: Any, builder: Any, value: Any) -> Any:
            x, lanes = as_lanes(context, builder, kind, value), range(kind.lanes)
            for half in (1 << step for step in range(kind.lanes.bit_length() - 1)):
                # The upper half of each run takes the total of the lower.
                totals = combine(x.pick(lane // half * half - 1 if lane & half else lane for lane in lanes), x)
                x = x.with_value(
                    shuffle(builder, x.value, totals.value, (at + kind.lanes * bool(at & half) for at in lanes))
                )
            return x.value

        return kind, emit

    return rule


_COMBINATIONS: dict[str, Any] = {"sum": operator.add, "prod": operator.mul, "max": maximum, "min": minimum}
SCANS = [intrinsic(_scanning(combine), f"running_{kind}") for kind, combine in _COMBINATIONS.items()]


@intrinsic
def last_lane(value: Vector) -> Emission:
    """In every lane."""
    picks = [value.lanes - 1] * value.lanes
    return value, lambda context, builder, x: shuffle(builder, x, x, picks)


def _permuted(builder: Any, values: Any, picks: Any) -> Any:
    """LLVM knows this pattern as one instruction, where the processor has it."""
    lanes = picks.type.count
    inside = builder.and_(picks, splat(builder, I32(lanes - 1), lanes))
    places = [builder.extract_element(inside, I32(at)) for at in range(lanes)]
    return packed(builder, [builder.extract_element(values, place) for place in places])


def _pick(context: Any, builder: Any, memory: Buffer, reach: int, *args: Any) -> Any:
    base, at, table, entry = args
    listed = builder.gep(table, [entry])
    picks = builder.load(builder.bitcast(listed, ir.VectorType(I32, PICKED_LANES).as_pointer()), align=1)
    low, last = (builder.load(builder.gep(listed, [I32(PICKED_LANES + field)])) for field in range(2))
    lanes, start = PICKED_LANES, builder.gep(builder.gep(base, [at]), [low])
    slot, done = cgutils.alloca_once(builder, memory.vector(lanes)), builder.append_basic_block()

    def window(offset: int) -> Any:
        values = read_lanes(builder, memory, builder.gep(start, [I64(offset)]), lanes, min(reach, lanes))
        return _permuted(builder, values, builder.sub(picks, splat(builder, I32(offset), lanes)))

    for width in dict.fromkeys([min(reach, lanes), reach]) if reach else ():
        with builder.if_then(builder.icmp_signed("<", last, I32(width))):
            picked = window(0)
            if width > lanes:  # the second window ends where the reach does
                is_far = builder.icmp_signed(">=", picks, splat(builder, I32(lanes), lanes))
                picked = builder.select(is_far, window(width - lanes), picked)
            builder.store(picked, slot)
            builder.branch(done)
    places = (builder.gep(start, [builder.load(builder.gep(listed, [I32(lane)]))]) for lane in range(lanes))
    builder.store(packed(builder, [builder.load(place, align=1) for place in places]), slot)
    builder.branch(done)
    builder.position_at_end(done)
    return memory.decode(context, builder, builder.load(slot))


@intrinsic
def load_picked(memory: Buffer, offset: Any, table: Buffer, entry: Any, reach: Any) -> Emission:
    """The elements that an entry of a table names, from `offset` on.

    An entry is int32: a pick for each lane, the start from which those count, and the largest of them.
    `reach` elements from the start on may be read, at most two vectors. Picks within them are shuffled in registers.
    """
    known = reach.literal_value

    def emit(context: Any, builder: Any, *args: Any) -> Any:
        return reused(context, builder, _pick, memory, known, *args[:4])

    return Vector(memory.element, PICKED_LANES), emit
