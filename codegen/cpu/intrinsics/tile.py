"""The register tile of a matrix product."""

from __future__ import annotations

from contextlib import ExitStack
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types

from sporec.codegen.cpu.intrinsics.access import Buffer, prefetch_bytes
from sporec.codegen.cpu.intrinsics.lanes import I64, Lanes, splat
from sporec.runtime.native.extending import Emission, intrinsic, target_of

PREFETCH_BYTES = 1024  # ahead in the panel


@intrinsic
def multiply_tile(out: Buffer, *kinds: Any) -> Emission:
    """multiply_tile(out, at, pitch, left, offsets, first, right, start, rows, vectors, lanes, count, stride, ...)

    Writes `rows` rows of `vectors * lanes` sums to `out[at:]`, `pitch` apart. Row r of the left matrix starts at
    `left[offsets[first + r]]`, and is walked by one loop for each (count, stride). The right one is packed from `start`.
    """
    rows, vectors, lanes = (kind.literal_value for kind in kinds[7:10])
    vector = out.vector(lanes)

    def emit(context: Any, builder: Any, *args: Any) -> None:
        target, at, pitch, left, offsets, first, right, start = args[:8]

        def vector_at(pointer: Any, index: int) -> Any:
            return builder.bitcast(builder.gep(pointer, [I64(index * lanes)]), vector.as_pointer())

        def lanes_of(value: Any) -> Lanes:
            return Lanes(builder, target_of(context), value, out.element)

        starts = [builder.load(builder.gep(offsets, [builder.add(first, I64(r))])) for r in range(rows)]
        lines = [builder.gep(left, [offset]) for offset in starts]
        sums = [[cgutils.alloca_once_value(builder, ir.Constant(vector, None)) for _ in range(vectors)] for _ in lines]
        cursor = cgutils.alloca_once_value(builder, builder.gep(right, [start]))
        with ExitStack() as loops:
            along = I64(0)
            for count, stride in zip(args[11::2], args[12::2], strict=True):
                index = loops.enter_context(cgutils.for_range(builder, count)).index
                along = builder.add(along, builder.mul(index, stride))
            panel = builder.load(cursor)
            builder.store(builder.gep(panel, [I64(vectors * lanes)]), cursor)
            prefetch_bytes(builder, panel, PREFETCH_BYTES, vectors * lanes * out.stored.itemsize)
            columns = [lanes_of(builder.load(vector_at(panel, v), align=1)) for v in range(vectors)]
            for line, slots in zip(lines, sums, strict=True):
                x = lanes_of(splat(builder, builder.load(builder.gep(line, [along]), align=1), lanes))
                for y, slot in zip(columns, slots, strict=True):
                    total = lanes_of(builder.load(slot))
                    builder.store((x.times_plus(y, total) if out.element.is_float else x * y + total).value, slot)
        for r, slots in enumerate(sums):
            row = builder.gep(target, [builder.add(at, builder.mul(pitch, I64(r)))])
            for v, slot in enumerate(slots):
                builder.store(builder.load(slot), vector_at(row, v), align=1)

    return types.void, emit
