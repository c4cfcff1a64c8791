"""A convolution with narrow groups as Numba source. The product's batch is the image's lines, and a row is a place."""

from __future__ import annotations

import math

from sporec._core.ir.graph import Graph, Node
from sporec._core.primitives.convolution import implicit_gemm
from sporec.codegen.cpu.epilogues import TileEpilogue, row_epilogue
from sporec.codegen.cpu.matmul import SPLIT_PRODUCTS, even_blocks, vector_lanes
from sporec.codegen.cpu.printer import Printer
from sporec.codegen.printing.writer import Span
from sporec.codegen.schedule import sliding
from sporec.codegen.schedule.loops import Matmul, extent, volume
from sporec.runtime.target import Target
from sporec.typeinfer import sizes
from sporec.typeinfer.sizes import Dim, likely

FEWEST_TASKS = 12  # with fewer lines, the channels are divided too
MOST_PREFETCHED = 512  # elements, by one tile
MOST_PLACES, MOST_CHANNELS = 128, 128  # of a block


def sliding_nodes(graph: Graph, target: Target) -> set[Node]:
    nodes = (node for node in graph.walk() if node.primitive is implicit_gemm)
    return {node for node in nodes if sliding.suits(node, vector_lanes(target, node.outputs[0].type.dtype))}


def print_sliding(printer: Printer, matmul: Matmul) -> Dim:
    """Write the kernel, and return its number of tasks."""
    writer, tile, (line, place, column) = printer.writer, matmul.tile, matmul.axes
    lines, places, columns = extent(line), likely(extent(place)), likely(extent(column))
    height, width = even_blocks(places, MOST_PLACES, tile.rows), even_blocks(columns, MOST_CHANNELS, tile.lanes)
    if likely(lines) * math.ceil(places / height) >= FEWEST_TASKS:  # whole pixels, which are read in order
        width = even_blocks(columns, columns + tile.lanes, tile.lanes)
    each = max(SPLIT_PRODUCTS // (height * width * likely(volume(matmul.depth))), 1)
    counts = sizes.ceildiv(columns, width), sizes.ceildiv(lines, each), sizes.ceildiv(places, height)
    block_column, block_line, block_place = blocks = [sizes.symbol("i", count) for count in counts]
    writer.unravel(blocks, "task")
    starts = map(writer.index, (block_line.dim * each, block_place.dim * height, block_column.dim * width))
    writer.line(f"first, top, start = {', '.join(starts)}", printer.kernel.stages[0].origin)
    size = writer.size
    with writer.block(f"for line in range(first, minimum(first + {size(each)}, {size(lines)})):"):
        writer.bind(line, "line")
        with writer.block(f"for near in range(top, minimum(top + {size(height)}, {size(places)}), {tile.rows}):"):
            writer.line(f"i = minimum(near, {size(places - tile.rows)})  # the last tiles overlap")
            writer.bind(place, "i")
            _places(printer, matmul, f"start, minimum(start + {size(width)}, {size(columns)})")
    return sizes.product(counts)


def _places(printer: Printer, matmul: Matmul, bounds: str) -> None:
    """The tiles at the places from `i` on, for a range of channels."""
    writer, tile, form, (_, place, column) = printer.writer, matmul.tile, matmul.sliding, matmul.axes
    assert form
    epilogue, sums = TileEpilogue(printer, matmul, tile.rows), writer.scratch(matmul.sums, tile.rows * tile.lanes)
    with writer.variant():
        epilogue.fill_tables(str(tile.rows), "i + r", tile.lanes)
    image, corner = writer.pointer(matmul.left.what, matmul.left.index, "x")
    weights, _ = writer.pointer(matmul.right, 0, "x")
    walk, inputs = list(form.walk), form.inputs
    if form.outputs == tile.lanes:  # a vector is one group, whose inputs are taken one at a time
        walk, inputs = [*walk, (inputs, 1)], 1
    settings = tile.rows, tile.lanes, form.taps, form.stride, form.dilation, inputs, form.outputs
    loops = [text for count, step in walk for text in (writer.size(count), writer.size(step))]
    # The tiles fetch, in order, as much as they take of what the next line adds to the windows.
    share = tile.rows * tile.lanes * form.stride * form.line_stride * form.inputs // form.outputs
    beyond = form.walk[-1][0] * form.walk[-1][1] if form.walk else (form.taps + 2 * tile.rows) * form.pitch
    ahead = corner + beyond + place.dim * form.stride * form.pitch * (form.line_stride - 1)
    writer.line(f"ahead = {writer.index(ahead)}")
    with writer.block(f"for panel in range({bounds}, {tile.lanes}):"):
        writer.line(f"prefetch({image}, ahead, {min(share, MOST_PREFETCHED)})")
        writer.line(f"ahead += {share}")
        writer.line(f"j = minimum(panel, {writer.size(extent(column) - tile.lanes)})")
        writer.bind(column, "j")
        channel = "j" if form.inputs == form.outputs else f"j // {form.outputs} * {form.inputs}"
        left = f"{image}, {writer.index(corner)} + {channel}, {writer.size(form.pitch)}"
        right = f"{weights}, panel * {writer.size(volume(matmul.depth))}"
        writer.line(f"sums = slide_tile({', '.join([left, right, *map(str, settings), *loops])})")
        with writer.variant():
            epilogue.finish("sums", "1", "0", sums, "0")
            if not epilogue.in_registers:
                with printer.plain_loops([(place, f"i, i + {tile.rows}")]):
                    writer.bind(column, "j", is_vector=True)
                    writer.span = Span(column, tile.lanes, None)
                    row_epilogue(printer, f"load({sums}, ({writer.index(place.dim)} - i) * {tile.lanes}, {tile.lanes})")
                    writer.span = None
