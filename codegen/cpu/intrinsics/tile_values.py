"""A whole register tile as one long vector, so that an epilogue runs on the sums before they are ever stored.

Its `rows * vectors` parts lie row by row, and unused parts make their number a power of two. Only `count` of a row's
vectors need exist. The others repeat its first, so they compute the same values and store them in the same place.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from llvmlite import ir
from numba.core import types

from sporec.codegen.cpu.intrinsics.access import Buffer, prefetch_bytes
from sporec.codegen.intrinsics.lanes import I64, shuffle
from sporec.codegen.intrinsics.vectors import Vector, as_lanes
from sporec.runtime.extending import Emission, intrinsic, reused

TileShape = tuple[int, ...]  # rows, vectors, lanes


def shape_of(kinds: Sequence[Any]) -> TileShape:
    return tuple(kind.literal_value for kind in kinds)


def tile_type(memory: Buffer, shape: TileShape) -> Vector:
    rows, vectors, lanes = shape
    return Vector(memory.element, lanes << (rows * vectors - 1).bit_length())


def joined(builder: Any, parts: list[Any]) -> Any:
    while len(parts) > 1:
        kind = parts[0].type
        pairs = zip(parts[::2], [*parts[1::2], kind(ir.Undefined)], strict=False)
        parts = [shuffle(builder, first, second, range(2 * kind.count)) for first, second in pairs]
    return parts[0]


def vector_starts(builder: Any, count: Any, vectors: int, gap: Any) -> list[Any]:
    """Where each vector of a row starts, if they are `gap` apart."""
    exist = [builder.icmp_signed("<", I64(v), count) for v in range(1, vectors)]
    return [I64(0), *(builder.mul(builder.select(ok, I64(v), I64(0)), gap) for v, ok in enumerate(exist, 1))]


def _rows(builder: Any, rows: int, table: Any, first: Any) -> list[Any]:
    return [builder.load(builder.gep(table, [builder.add(first, I64(r))])) for r in range(rows)]


def _pointers(builder: Any, memory: Buffer, shape: TileShape, place: Sequence[Any], rows: Any) -> list[Any]:
    (_, vectors, lanes), (base, at, count) = shape, place
    columns = [
        builder.gep(base, [builder.add(at, step)]) for step in vector_starts(builder, count, vectors, I64(lanes))
    ]
    kind = memory.vector(lanes).as_pointer()
    return [builder.bitcast(builder.gep(column, [row]), kind) for row in rows for column in columns]


def _load_rows(context: Any, builder: Any, memory: Buffer, shape: TileShape, *args: Any) -> Any:
    pointers = _pointers(builder, memory, shape, args[:3], _rows(builder, shape[0], *args[3:5]))
    return joined(builder, [builder.load(pointer, align=1) for pointer in pointers])


def _load_columns(context: Any, builder: Any, memory: Buffer, shape: TileShape, *args: Any) -> Any:
    row = [builder.load(pointer, align=1) for pointer in _pointers(builder, memory, shape, args[:3], [I64(0)])]
    return joined(builder, row * shape[0])


def _store_rows(context: Any, builder: Any, memory: Buffer, shape: TileShape, value: Any, *args: Any) -> None:
    lanes = shape[2]
    for at, pointer in enumerate(_pointers(builder, memory, shape, args[:3], _rows(builder, shape[0], *args[3:5]))):
        builder.store(shuffle(builder, value, value, range(at * lanes, (at + 1) * lanes)), pointer, align=1)


def _prefetch_rows(context: Any, builder: Any, memory: Buffer, shape: TileShape, *args: Any) -> None:
    (rows, vectors, lanes), start = shape, builder.gep(args[0], [args[1]])
    for row in _rows(builder, rows, *args[3:5]):
        prefetch_bytes(builder, builder.gep(start, [row]), 0, vectors * lanes * memory.stored.itemsize)


@intrinsic
def load_rows(memory: Buffer, *kinds: Any) -> Emission:
    """load_rows(memory, at, count, table, first, rows, vectors, lanes): row r starts at `at + table[first + r]`."""
    shape = shape_of(kinds[4:])
    return tile_type(memory, shape), lambda context, builder, *args: reused(
        context, builder, _load_rows, memory, shape, *args
    )


@intrinsic
def load_columns(memory: Buffer, *kinds: Any) -> Emission:
    """load_columns(memory, at, count, rows, vectors, lanes): a tile whose rows all start at `at`."""
    shape = shape_of(kinds[2:])
    return tile_type(memory, shape), lambda context, builder, *args: reused(
        context, builder, _load_columns, memory, shape, *args
    )


@intrinsic
def store_rows(value: Vector, memory: Buffer, *kinds: Any) -> Emission:
    """store_rows(value, memory, at, count, table, first, rows, vectors, lanes)"""
    shape = shape_of(kinds[4:])

    def emit(context: Any, builder: Any, values: Any, *args: Any) -> None:
        wide = as_lanes(context, builder, value, values).widened(tile_type(memory, shape).lanes)
        reused(context, builder, _store_rows, memory, shape, wide.value, *args)

    return types.void, emit


@intrinsic
def prefetch_rows(memory: Buffer, *kinds: Any) -> Emission:
    """Start bringing into the cache what `load_rows` would read."""
    shape = shape_of(kinds[4:])
    return types.void, lambda context, builder, *args: reused(context, builder, _prefetch_rows, memory, shape, *args)
