"""A copy that reads along one axis and writes along another. It turns small squares over in registers."""

from __future__ import annotations

from sporec.codegen.cpu.printer import Printer
from sporec.codegen.printing.writer import Span
from sporec.codegen.schedule import loop_nests
from sporec.codegen.schedule.loops import Buffer, Pass, extent, volume
from sporec.typeinfer import sizes
from sporec.typeinfer.sizes import Atom, Dim, likely

SIDE, TILE = 8, 64  # of a square; and the columns that are written before the next rows are read
FEWEST_ELEMENTS = 1 << 12


def _neighbours(index: Dim, axes: list[Atom]) -> tuple[list[Atom], int]:
    """The axes along which a load covers one stretch of memory, forwards or backwards; and its length."""
    run: list[Atom] = []
    length = 1
    for axis in sorted(axes, key=lambda axis: abs(likely(sizes.coefficient(index, axis) or 0))):
        if sizes.coefficient(index, axis) in (length, -length) and isinstance(count := extent(axis), int):
            run, length = [axis, *run], length * count
    return run, length


def print_transpose(printer: Printer) -> Dim | None:
    """Write the kernel and return its number of tasks, if it is such a copy."""
    kernel, writer, stage = printer.kernel, printer.writer, printer.kernel.stages[0]
    if len(kernel.stages) > 1 or len(kernel.axes) < 2 or len(stage.loads) != 1 or stage.reduction or writer.any_size:
        return None
    (*outer, column), (source,) = kernel.axes, stage.loads
    stride, width = sizes.coefficient(source.index, column), extent(column)
    run, length = _neighbours(source.index, outer)
    if stride is None or source.args or stage.place.args or sizes.coefficient(stage.place.index, column) != 1:
        return None
    if not isinstance(width, int) or min(width, length) < SIDE or likely(source.what.size) < FEWEST_ELEMENTS:
        return None
    if not isinstance(stage.target, Buffer) or kernel.in_place or not sizes.symbols_in(stride).isdisjoint(kernel.axes):
        return None

    along, block, tile = (sizes.symbol("i", count) for count in (length, -(-length // SIDE), -(-width // TILE)))
    places = loop_nests.spread(along.dim, run)
    places |= {a: extent(a) - 1 - i for a, i in places.items() if likely(sizes.coefficient(source.index, a) or 0) < 0}
    stage = stage.substituted(places)
    (source,) = stage.loads
    others = [axis for axis in outer if axis not in run]
    others.sort(key=lambda axis: -abs(likely(sizes.coefficient(source.index, axis) or 0)))
    axes = [*others, tile, block]
    per_task = printer.per_task(SIDE * min(width, TILE) * stage.cost)
    square = writer.scratch(Buffer(source.dtype, SIDE * SIDE), SIDE * SIDE)
    with printer.rows(axes, printer.share(axes, "task", per_task)):
        last = writer.size(length - SIDE)
        writer.line(f"top = minimum({writer.index(block.dim * SIDE)}, {last})  # the last square overlaps")
        start, size = (
            writer.index(tile.dim * TILE),
            writer.literal if writer.is_unrolled(width // SIDE) else writer.size,
        )
        with writer.block(f"for left in range({start}, minimum({start} + {TILE}, {size(width)}), {SIDE}):"):
            writer.line(f"j = minimum(left, {size(width - SIDE)})")
            writer.bind(column, "j", is_vector=True)
            writer.bind(along, "top")
            name, offset = writer.pointer(source.what, source.index, "x")
            writer.line(f"transpose_square({square}, {name}, {writer.index(offset)}, {writer.size(stride)}, {SIDE})")
            with printer.plain_loops([(along, f"top, top + {SIDE}")]):
                writer.span = Span(column, SIDE, None)
                writer.line(f"values = load({square}, ({writer.index(along.dim)} - top) * {SIDE}, {SIDE})")
                writer.bind(source, "values", is_vector=True)
                printer.points(Pass((), None, [stage]), {})
    return sizes.ceildiv(volume(axes), per_task)
