"""A matrix product as Numba source. A task multiplies one block into scratch memory, and runs the epilogue over it.

The left side is read where it lies, through a table of row offsets, which is how a convolution needs no copy.
"""

from __future__ import annotations

import math

from sporec.codegen.cpu.printer import Printer
from sporec.codegen.loops import Buffer, Product, Tile, extent, volume
from sporec.runtime.target import Target
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import DType, int64
from sporec.typeinfer.sizes import Dim, likely

LEFT_BLOCK_BYTES = 200 << 10  # stays in the second-level cache while panels stream past
MOST_ROWS, FEWEST_COLUMNS, MOST_SUMS = 96, 64, 1 << 13  # of a block
TASK_PRODUCTS = 1 << 18
BUSY_SUMS = 10  # so many independent sums keep the multipliers busy


def choose_tile(target: Target, dtype: DType, rows: Dim, columns: Dim) -> Tile:
    """The tile that wastes least on edges, on latency and on loads."""
    lanes = min(target.vector_bytes // dtype.itemsize, 16)
    registers = 16 if target.is_x86 and target.vector_bytes < 64 else 32

    def used(length: Dim, step: int) -> float:
        return length / (-(-length // step) * step) if isinstance(length, int) else 1 - step / 1000

    def speed(tile: Tile) -> float:
        sums = tile.rows * tile.vectors
        cycles = max(sums, BUSY_SUMS, tile.rows + 2 * tile.vectors) + 0.1 * tile.rows + 0.5 * tile.vectors
        return sums / cycles * used(rows, tile.rows) * used(columns, tile.columns)

    shapes = ((r, v) for r in range(1, 9) for v in range(1, 9) if r * v + v * (r > 1) + 1 <= registers)
    return max((Tile(r, v, lanes) for r, v in shapes), key=speed)


def _even_blocks(length: Dim, most: int, unit: int) -> int:
    most = max(most // unit, 1) * unit
    return math.ceil(length / math.ceil(length / most) / unit) * unit if isinstance(length, int) else most


def print_product(printer: Printer, product: Product) -> Dim:
    """Write the kernel, and return its number of tasks."""
    writer, tile, dtype = printer.writer, product.tile, product.sums.dtype
    (batch, row, column), depth = product.axes, volume(product.depth)
    rows, columns = extent(row), extent(column)
    row_bytes = min(likely(depth), likely(product.left.what.size) // likely(rows) + 1) * dtype.itemsize
    height = _even_blocks(rows, min(MOST_ROWS, max(LEFT_BLOCK_BYTES // row_bytes, 4 * tile.rows)), tile.rows)
    wanted = min(TASK_PRODUCTS // (height * likely(depth)), MOST_SUMS // height)
    width = _even_blocks(columns, max(FEWEST_COLUMNS, wanted), tile.columns)
    down, across = sizes.ceildiv(rows, height), sizes.ceildiv(columns, width)

    # Neighbouring tasks share their block of the larger side, which is then read from memory only once.
    down_text, across_text = writer.size(down), writer.size(across)
    if likely(product.right.size) > likely(product.left.what.size):
        top, start = f"task % {down_text}", f"task // {down_text} % {across_text}"
    else:
        top, start = f"task // {across_text} % {down_text}", f"task % {across_text}"
    origin = printer.kernel.stages[0].origin
    writer.line(f"batch = task // {writer.size(down * across)}", origin)
    writer.bind(batch, "batch")
    writer.line(f"top, start = {top} * {height}, {start} * {width}")
    writer.line(f"bottom = minimum(top + {height}, {writer.size(rows)})")
    writer.line(f"stop = minimum(start + {width}, {writer.size(columns)})")

    sums, offsets = writer.scratch(product.sums, height * width), writer.scratch(Buffer(int64, height), height)
    left, offset = writer.pointer(
        product.left.what, sizes.substitute(product.left.index, dict.fromkeys(product.depth, 0)), "x"
    )
    with writer.block(f"for r in range({height}):"):
        writer.line("i = minimum(top + r, bottom - 1)")
        writer.bind(row, "i")
        writer.line(f"store({offsets}, r, int64({writer.index(offset)}), 1)")
    right, first = writer.pointer(product.right, product.right_start, "x")
    walk = (
        writer.size(d)
        for axis in product.depth
        for d in (extent(axis), sizes.coefficient(product.left.index, axis) or 0)
    )
    operands = f"{left}, {offsets}, r, {right}, {writer.index(first)} + j * {writer.size(depth)}"
    shape = ", ".join([*map(str, tile), *walk])
    with writer.block(f"for j in range(start, stop, {tile.columns}):"):
        with writer.block(f"for r in range(0, bottom - top, {tile.rows}):"):
            writer.line(f"multiply_tile({sums}, r * {width} + j - start, {width}, {operands}, {shape})")

    lanes = min(width & -width, 2 * tile.lanes)
    with writer.block("for i in range(top, bottom):"):
        writer.bind(row, "i")
        for span in printer.spans(
            column, "start", "stop", lanes, columns % lanes if isinstance(columns, int) else None, True
        ):
            name = writer.fresh("v")
            writer.line(
                f"{name} = load({sums}, (i - top) * {width} + {writer.index(column.dim)} - start, {span.lanes})"
            )
            writer.bind(printer.kernel.stages[0].value, name, is_vector=True)
            printer.points(printer.kernel.passes[0], {})
    return extent(batch) * down * across
