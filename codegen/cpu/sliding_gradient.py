"""The weight's gradient of a convolution with narrow groups, as Numba source.

A task copies a band of one vector of channels into scratch memory, of the image and of the cotangent, however each
lies. The window's taps are then the places of a sliding tile, and the cotangent is its weight.
"""

from __future__ import annotations

from sporec.codegen.cpu.epilogues import row_epilogue
from sporec.codegen.cpu.printer import Printer
from sporec.codegen.printing.writer import Span, dtype_name
from sporec.codegen.schedule.loops import Buffer, Matmul, extent
from sporec.codegen.schedule.sliding import Axis
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import int64
from sporec.typeinfer.sizes import Dim, likely

MOST_AT_ONCE = 8  # places of the cotangent


def _copy_band(printer: Printer, matmul: Matmul, source: Buffer, is_planar: bool, axes: tuple[Axis, Axis]) -> str:
    """The pixels that the band's windows cover, with their margins. Returns the name of the copy."""
    writer, size, lanes, dtype, (down, along) = (
        printer.writer,
        printer.writer.size,
        matmul.tile.lanes,
        source.dtype,
        axes,
    )
    assert matmul.sliding
    channels, width, before = matmul.sliding.channels, likely(along.length), likely(along.before)
    lines, pitch, area = down.reach(matmul.sliding.band), along.stored_length, down.length * width
    address, (name, _) = f"scratch + {size(writer.scratch_bytes)}", writer.pointer(source, 0, "x")
    pixels, zero = writer.scratch(Buffer(dtype, 0), (lines * pitch + 1) * lanes), f"{dtype_name(dtype)}(0)"
    with writer.block(f"for line in range({size(lines)}):"):
        writer.line(f"y, at = top * {size(down.stride)} + line - {size(down.before)}, line * {size(pitch)}")
        with writer.block(f"if y < 0 or y >= {size(down.length)}:"), writer.block(f"for k in range({size(pitch)}):"):
            writer.line(f"store({pixels}, (at + k) * {lanes}, {zero}, {lanes})")
        with writer.block("else:"):
            for start, stop in ((0, before), (before + width, pitch)):
                with writer.block(f"for k in range({size(start)}, {size(stop)}):"):
                    writer.line(f"store({pixels}, (at + k) * {lanes}, {zero}, {lanes})")
            writer.line(f"at += {size(before)}")
            if is_planar:
                writer.line(f"start = (sample * {size(channels)} + j) * {size(area)} + y * {size(width)}")
                with writer.block(f"for near in range(0, {size(width)}, {lanes}):"):
                    writer.line(f"k = minimum(near, {size(width - lanes)})")
                    square = f"buffer({address} + (at + k) * {lanes * dtype.itemsize}, {dtype_name(dtype)})"
                    writer.line(f"transpose_square({square}, {name}, start + k, {size(area)}, {lanes})")
                    with writer.block(f"for r in range({lanes}, {2 * lanes}):"):  # the next task's planes
                        writer.line(f"prefetch({name}, start + k + r * {size(area)}, 1)")
            else:
                writer.line(f"start = (sample * {size(area)} + y * {size(width)}) * {size(channels)} + j")
                with writer.block(f"for k in range({size(width)}):"):
                    values = f"load({name}, start + k * {size(channels)}, {lanes})"
                    writer.line(f"store({pixels}, (at + k) * {lanes}, {values}, {lanes})")
                    writer.line(f"prefetch({name}, start + k * {size(channels)} + {2 * lanes}, 1)")
    return pixels


def print_sliding_gradient(printer: Printer, matmul: Matmul) -> Dim:
    """Write the kernel, and return its number of tasks. The axes are bands, the terms of a group, and channels."""
    writer, size, form, lanes = printer.writer, printer.writer.size, matmul.sliding, matmul.tile.lanes
    assert form
    (band, row, column), (down, along) = matmul.axes, form.plane
    places, each = likely(along.places), down.places // form.band
    block = sizes.symbol("i", sizes.ceildiv(form.channels, lanes))
    writer.unravel([band, block], "task")
    writer.line(f"band = {writer.index(band.dim)}", printer.kernel.stages[0].origin)
    writer.line(f"sample = {writer.quotient('band', each)}")
    writer.line(f"top = (band - sample * {size(each)}) * {size(form.band)}")
    writer.line(f"j = minimum({writer.index(block.dim * lanes)}, {size(form.channels - lanes)})")
    image = _copy_band(printer, matmul, matmul.left.what, form.is_planar, (down, along))
    plain = Axis(down.places, down.places, 1, 1, 1, 0), Axis(places, places, 1, 1, 1, 0)
    cotangent = _copy_band(printer, matmul, matmul.right, form.is_cotangent_planar, plain)

    sums, table = writer.scratch(matmul.sums, along.taps * lanes), writer.scratch(Buffer(int64, 0), along.taps)
    with writer.block(f"for r in range({along.taps}):"):
        writer.line(f"store({table}, r, int64(r * {lanes}), 1)")
    run = max(count for count in range(1, MOST_AT_ONCE + 1) if places % count == 0)
    pitch, reach = along.stored_length * lanes, (along.taps - 1) * along.dilation + run * along.stride
    settings = along.taps, lanes, run, along.dilation, along.stride, form.inputs, form.outputs, 1, 0, reach
    walk = (form.band, down.stride * pitch), (places // run, run * along.stride * lanes)
    loops = ", ".join(f"{size(count)}, {size(step)}, 0, 0, 1" for count, step in walk)
    with writer.block(f"for k in range({size(form.inputs)}):"), writer.block(f"for line in range({size(down.taps)}):"):
        left = f"{image}, line * {size(down.dilation * pitch)} + k, {lanes}, {image}, 0, 0"
        writer.line(f"sums = slide_tile({left}, {cotangent}, 0, {', '.join(map(str, settings))}, {loops})")
        writer.line(f"store_rows(sums, {sums}, 0, 1, {table}, 0, {along.taps}, 1, {lanes})")
        writer.line(f"first = (k * {size(down.taps)} + line) * {along.taps}")
        with printer.plain_loops([(row, f"first, first + {along.taps}")]):
            writer.bind(column, "j", is_vector=True)
            writer.span = Span(column, lanes, None)
            row_epilogue(printer, f"load({sums}, ({writer.index(row.dim)} - first) * {lanes}, {lanes})")
            writer.span = None
    return extent(band) * extent(block)
