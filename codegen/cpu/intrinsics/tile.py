"""The register tile of a matrix product, and Winograd's transforms."""

from __future__ import annotations

from contextlib import ExitStack
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types

from sporec.codegen import winograd
from sporec.codegen.cpu.intrinsics.access import Buffer, prefetch_bytes
from sporec.codegen.intrinsics.lanes import I64, Lanes, splat
from sporec.runtime.native.extending import Emission, intrinsic, target_of

PREFETCH_BYTES = 2048  # ahead in the panel


@intrinsic
def multiply_tile(out: Buffer, *kinds: Any) -> Emission:
    """multiply_tile(out, at, pitch, left, offsets, first, right, start, rows, vectors, lanes, count, stride, ...)

    Writes `rows` rows of `vectors * lanes` sums to `out[at:]`, `pitch` apart. Row r of the left matrix starts at
    `left[offsets[first + r]]`, and is walked by one loop for each (count, stride). The right is packed from `start`.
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
            if rows > 2:  # with fewer, memory is the limit, and the processor's own prefetcher does better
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


def _combined(matrix: Any, values: list[Lanes]) -> list[Lanes]:
    """The matrix times a column of vectors. Even and odd terms are summed apart, as pairs of rows share those sums."""

    def total(terms: list[tuple[float, Lanes]]) -> Lanes:
        terms.sort(key=lambda term: term[0] != 1)
        result = terms[0][1] if terms[0][0] == 1 else terms[0][1] * terms[0][0]
        for factor, x in terms[1:]:
            result = x.times_plus(factor, result)
        return result

    results = []
    for row in matrix.tolist():
        halves = [[(f, x) for f, x in zip(row[at::2], values[at::2], strict=True) if f] for at in (0, 1)]
        signs = [1 if half[-1][0] > 0 else -1 for half in halves if half]
        sums = [total([(f * sign, x) for f, x in half]) for half, sign in zip(filter(None, halves), signs, strict=True)]
        results.append(total(list(zip(signs, sums, strict=True))))
    return results


def _patch_transform(name: str, which: int) -> Any:
    def rule(out: Buffer, *kinds: Any) -> Emission:
        matrix, lanes = winograd.matrices(kinds[-2].literal_value)[which], kinds[-1].literal_value
        pointer_type, size = out.vector(lanes).as_pointer(), matrix.shape[1]

        def emit(context: Any, builder: Any, *args: Any) -> None:
            target, at, pitch, source, start, down, right, rows, columns = args[:9]

            def steps(stride: Any, count: Any) -> list[Any]:
                inside = (builder.icmp_signed("<", I64(n), count) for n in range(size))
                return [builder.mul(builder.select(ok, I64(n), I64(0)), stride) for n, ok in enumerate(inside)]

            def read(line: Any, offset: Any) -> Lanes:
                raw = builder.load(builder.bitcast(builder.gep(line, [offset]), pointer_type), align=1)
                return Lanes(builder, target_of(context), raw, out.element)

            lines = [builder.gep(source, [builder.add(start, step)]) for step in steps(down, rows)]
            halfway = [_combined(matrix, [read(line, step) for line in lines]) for step in steps(right, columns)]
            results = (x for row in zip(*halfway, strict=True) for x in _combined(matrix, list(row)))
            for n, x in enumerate(results):
                place = builder.gep(target, [builder.add(at, builder.mul(pitch, I64(n)))])
                builder.store(x.value, builder.bitcast(place, pointer_type), align=1)

        return types.void, emit

    return intrinsic(rule, name)


# f(out, at, pitch, source, start, down, right, rows, columns, side, lanes) transforms a square of vectors, and writes
# the results `pitch` apart. Beyond `rows` and `columns`, the square repeats its first row and column.
winograd_input, winograd_output = _patch_transform("winograd_input", 2), _patch_transform("winograd_output", 0)
