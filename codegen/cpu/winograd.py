"""A convolution by Winograd's algorithm, as Numba source."""

from __future__ import annotations

import math

from sporec.codegen.cpu.matmul import FEWEST_COLUMNS, epilogue, even_blocks, tile_arguments
from sporec.codegen.cpu.printer import Printer
from sporec.codegen.schedule.loops import Buffer, Matmul, extent
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import float32, int64
from sporec.typeinfer.sizes import Dim, likely


def print_winograd(printer: Printer, matmul: Matmul) -> Dim:
    """A task transforms a block of patches, multiplies at each point, and transforms back, all in scratch memory."""
    writer, tile, form = printer.writer, matmul.tile, matmul.winograd
    assert form
    outputs, channels, side, (grid_rows, grid_columns) = (
        likely(extent(matmul.axes[2])),
        form.channels,
        form.side,
        form.grid,
    )
    height = even_blocks(form.patches, 18 if likely(matmul.right.bytes) < 1 << 20 else 36, tile.rows)
    width, down = even_blocks(outputs, FEWEST_COLUMNS, tile.columns), math.ceil(form.patches / height)
    # Tasks that share a block each transform it again, so the columns are divided only if blocks are few.
    pieces = 1 if down >= 8 else 2 if down > 1 else 2 * math.ceil(outputs / 256)
    share = math.ceil(outputs / pieces / tile.columns) * tile.columns
    across = math.ceil(outputs / share)

    plane, sums_plane = height * channels + 16, height * width + 16  # uneven, or the planes would share cache sets
    patches = writer.scratch(Buffer(float32, 0), form.points * plane)
    sums = writer.scratch(Buffer(float32, 0), form.points * sums_plane)
    pixels = writer.scratch(matmul.sums, side * side * width)
    offsets = writer.scratch(Buffer(int64, 0), form.points * height)
    image, right = writer.pointer(matmul.left.what, 0, "x")[0], writer.pointer(matmul.right, 0, "x")[0]
    lanes, size = min(tile.lanes, 16), writer.size
    depth, pitch, padded_height, padded_width = map(size, (channels, width, form.height + 2, form.width + 2))

    def locate() -> None:
        """The image `n` of patch `r`, and its corner."""
        writer.line(f"band = {writer.quotient('top + r', grid_columns)}")
        writer.line(f"n = {writer.quotient('band', grid_rows)}")
        writer.line(f"y, x = (band - n * {size(grid_rows)}) * {side}, (top + r - band * {size(grid_columns)}) * {side}")

    block_row, block_column = sizes.symbol("i", down), sizes.symbol("i", across)
    writer.unravel([matmul.axes[0], block_column, block_row], "task")
    top, first = writer.index(block_row.dim * height), writer.index(block_column.dim * share)
    writer.line(f"top, first = {top}, {first}", printer.kernel.stages[0].origin)
    writer.line(f"count = minimum({size(height)}, {size(form.patches)} - top)")
    with writer.block(f"for r in range({size(form.points * height)}):"):
        writer.line(f"point = {writer.quotient('r', height)}")
        offset = f"point * {size(plane)} + minimum(r - point * {size(height)}, count - 1) * {depth}"
        writer.line(f"store({offsets}, r, int64({offset}), 1)")
    with writer.block("for r in range(count):"):
        locate()
        with writer.block(f"for j in range(0, {depth}, {lanes}):"):
            writer.line(f"c = minimum(j, {depth} - {lanes})")
            corner = f"((n * {padded_height} + y) * {padded_width} + x) * {depth} + c"
            source = f"{image}, {corner}, {padded_width} * {depth}, {depth}, {padded_height} - y, {padded_width} - x"
            writer.line(f"winograd_input({patches}, r * {depth} + c, {size(plane)}, {source}, {side}, {lanes})")
    writer.line(f"last = minimum(first + {size(share)}, {size(outputs)})")
    with writer.block(f"for start in range(first, last, {pitch}):"):
        writer.line(f"stop = minimum(start + {pitch}, last)")
        with (
            writer.variant(),
            writer.block(f"for point in range({form.points}):"),
            writer.block(f"for j in range(start, stop, {tile.columns}):"),
            writer.block(f"for r in range(0, count, {tile.rows}):"),
        ):
            out = f"{sums}, point * {size(sums_plane)} + r * {pitch} + j - start, {pitch}"
            left = f"{patches}, {offsets}, point * {size(height)} + r"
            panel = f"{right}, (j * {form.points} + point * {matmul.panel}) * {depth}"
            shape = tile_arguments(printer, matmul, form.points * channels)
            writer.line(f"multiply_tile({out}, {left}, {panel}, {shape}, {depth}, 1)")
        with writer.block("for r in range(count):"):
            locate()
            with writer.block(f"for j in range(0, stop - start, {lanes}):"):
                strides = f"{side + 2} * {size(sums_plane)}, {size(sums_plane)}"
                source = f"{sums}, r * {pitch} + j, {strides}, {side + 2}, {side + 2}"
                writer.line(f"winograd_output({pixels}, j, {pitch}, {source}, {side}, {lanes})")
            with writer.block(f"for dy in range(minimum({side}, {size(form.height)} - y)):"):
                with writer.block(f"for dx in range(minimum({side}, {size(form.width)} - x)):"):
                    writer.line(f"i = (n * {size(form.height)} + y + dy) * {size(form.width)} + x + dx")
                    with writer.variant():
                        epilogue(printer, matmul, pixels, f"(dy * {side} + dx) * {pitch}")
    return down * across
