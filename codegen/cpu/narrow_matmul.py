"""A product with narrow weights as Numba source.

A few rows are limited by memory: they widen each weight in registers, and use it at once. Many rows are limited by
arithmetic: a task widens its columns into scratch memory, and runs the ordinary tile on them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from sporec._core.primitives.arrays import is_short_sum
from sporec.codegen.cpu.matmul import BALANCED_TASKS, epilogue, even_blocks, multiply_block
from sporec.codegen.cpu.printer import Printer
from sporec.codegen.printing.writer import Span
from sporec.codegen.schedule import loop_nests
from sporec.codegen.schedule.loops import Buffer, Matmul, Term, Widening, extent, flat_index, load, volume, walk_terms
from sporec.typeinfer import sizes
from sporec.typeinfer.sizes import Dim, likely

MOST_ROWS_IN_REGISTERS = 6
PREFETCH_BYTES = 1024  # ahead in each stream
RUN_LENGTH = 2048  # a long sum is added to its total after about so many terms
BLOCK_ROWS, TASK_ROWS, FEWEST_TASK_ROWS = 48, 384, 96  # the rows of a task share the cost of widening
WIDENED_BYTES = 160 << 10  # of a task; they stay in the second-level cache beside a block of the left side


def print_narrow_matmul(printer: Printer, matmul: Matmul) -> Dim:
    """Write the kernel, and return its number of tasks."""
    assert matmul.widening
    rows = extent(matmul.axes[1])
    is_few = isinstance(rows, int) and rows <= MOST_ROWS_IN_REGISTERS
    if is_few and is_short_sum(volume(matmul.widening.depth[1:])):
        return _few_rows(printer, matmul, matmul.widening, likely(rows))
    return _many_rows(printer, matmul, matmul.widening)


@contextmanager
def _in_panel(printer: Printer, matmul: Matmul, widening: Widening, panel: str) -> Iterator[None]:
    """Vectors lie along half of this panel."""
    writer = printer.writer
    with writer.block(""):
        matrix, lane = writer.fresh("i"), writer.fresh("j")
        writer.line(f"{matrix}, {lane} = {writer.index(matmul.right_start)}, 0")
        writer.bind(widening.matrix, matrix)
        writer.bind(widening.panel, panel)
        writer.bind(widening.lane, lane, is_vector=True)
        writer.span = Span(widening.lane, matmul.tile.columns, None)
        yield
        writer.span = None


def _prefetch(printer: Printer, widening: Widening, half: Term) -> None:
    for node in walk_terms(half):
        if node.kind == "load" and widening.depth[-1] in sizes.symbols_in(node.index):
            printer.writer.prefetch(node.what, node.index + PREFETCH_BYTES // node.dtype.itemsize, "x")


def _few_rows(printer: Printer, matmul: Matmul, widening: Widening, rows: int) -> Dim:
    """A task has one panel."""
    writer, lanes, (batch, _, column) = printer.writer, matmul.tile.columns, matmul.axes
    panels = extent(widening.panel)
    block = sizes.symbol("i", panels)
    writer.unravel([batch, block], "task")
    writer.line(f"panel = {writer.index(block.dim)}", printer.kernel.stages[0].origin)
    writer.line(f"start = panel * {2 * lanes}")
    writer.line(f"stop = minimum(start + {2 * lanes}, {writer.size(extent(column))})")
    sums = writer.scratch(matmul.sums, rows * 2 * lanes)
    for halves in [(0, 1)] if rows <= 2 else [(0,), (1,)]:  # more sums would not fit in registers
        with _in_panel(printer, matmul, widening, "panel"):
            for (row, half), total in _sum_over_depth(printer, matmul, widening, rows, halves).items():
                writer.line(f"store({sums}, {(2 * row + half) * lanes}, {total}, {lanes})")
    with writer.variant(), writer.block(f"for i in range({rows}):"):
        epilogue(printer, matmul, sums, f"i * {2 * lanes}")
    return extent(batch) * panels


def _sum_over_depth(
    printer: Printer, matmul: Matmul, widening: Widening, rows: int, halves: Sequence[int]
) -> dict[tuple[int, int], str]:
    """Returns the text of each row's sums in each of the halves."""
    writer, lanes, (first, *others) = printer.writer, matmul.tile.columns, widening.depth
    sums = {(row, half): writer.fresh("sum") for row in range(rows) for half in halves}
    dtype = matmul.sums.dtype
    along = loop_nests.spread(flat_index(widening.depth), matmul.depth)

    def add_products(bounds: str) -> None:
        for name in sums.values():
            writer.line(f"{name} = fill({dtype.name}(0), {lanes})")
        with printer.plain_loops([(first, bounds), *((axis, writer.rounds(extent(axis))) for axis in others)]):
            _prefetch(printer, widening, widening.halves[0])
            for (row, half), name in sums.items():
                left = load(matmul.left.what, sizes.substitute(matmul.left.index, {matmul.axes[1]: row, **along}))
                x, weights = writer.value(left).name, writer.value(widening.halves[half]).name
                total = f"multiply_add({x}, {weights}, {name})" if dtype.is_float else f"{x} * {weights} + {name}"
                writer.line(f"{name} = {total}")

    length = writer.size(extent(first))
    if is_short_sum(volume(widening.depth)) or not dtype.is_float:
        add_products(length)
        return sums
    run = writer.size(max(RUN_LENGTH // likely(volume(others)), 1))
    for name in sums.values():
        writer.line(f"total_{name} = fill(float64(0), {lanes})")
    with writer.block(f"for run in range(0, {length}, {run}):"):
        add_products(f"run, minimum(run + {run}, {length})")
        for name in sums.values():
            writer.line(f"total_{name} = total_{name} + float64({name})")
    return {place: f"float32(total_{name})" for place, name in sums.items()}


def _many_rows(printer: Printer, matmul: Matmul, widening: Widening) -> Dim:
    writer, tile, depth, (batch, row, column) = printer.writer, matmul.tile, volume(matmul.depth), matmul.axes
    rows, columns, unit = extent(row), extent(column), 2 * tile.columns
    height = even_blocks(rows, BLOCK_ROWS, tile.rows)
    width = even_blocks(columns, WIDENED_BYTES // (likely(depth) * matmul.sums.dtype.itemsize), unit)
    share = even_blocks(rows, TASK_ROWS, height)
    while likely(extent(batch) * sizes.ceildiv(rows, share) * sizes.ceildiv(columns, width)) < BALANCED_TASKS:
        if width > unit:
            width = even_blocks(columns, width - unit, unit)
        elif share - height >= FEWEST_TASK_ROWS:
            share = even_blocks(rows, share - height, height)
        else:
            break
    down, across = sizes.ceildiv(rows, share), sizes.ceildiv(columns, width)

    block_row, block_column = sizes.symbol("i", down), sizes.symbol("i", across)
    writer.unravel([batch, block_row, block_column], "task")
    first, start = writer.index(block_row.dim * share), writer.index(block_column.dim * width)
    writer.line(f"first, start = {first}, {start}", printer.kernel.stages[0].origin)
    writer.line(f"last = minimum(first + {writer.size(share)}, {writer.size(rows)})")
    wide = Buffer(matmul.sums.dtype, width * depth)
    name = writer.scratch(wide, wide.size)
    end = f"minimum(start + {writer.size(width)}, {writer.size(columns)})"
    with writer.block(f"for j in range(start, {end}, {unit}):"):
        writer.line(f"panel = j // {unit}")
        with (
            _in_panel(printer, matmul, widening, "panel"),
            printer.plain_loops([(axis, writer.rounds(extent(axis))) for axis in widening.depth]),
        ):
            _prefetch(printer, widening, widening.halves[0])
            for half, weights in enumerate(widening.halves):
                place = writer.index((half * depth + flat_index(widening.depth)) * tile.columns)
                value = writer.value(weights).name
                writer.line(f"store({name}, (j - start) * {writer.size(depth)} + {place}, {value}, {tile.columns})")
    widened = replace(matmul, right=wide, right_start=-block_column.dim * width * depth, widening=None)
    with writer.block(f"for top in range(first, last, {writer.size(height)}):"):
        writer.line(f"bottom = minimum(top + {writer.size(height)}, last)")
        multiply_block(printer, widened, height, width)
    return extent(batch) * down * across
