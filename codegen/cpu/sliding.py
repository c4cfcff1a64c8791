"""A convolution with narrow groups as Numba source."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from sporec._core.ir.graph import Graph, Node, Primitive
from sporec._core.primitives.convolution import convolution, convolution_weight_gradient
from sporec.codegen.cpu.epilogues import TileEpilogue, row_epilogue
from sporec.codegen.cpu.matmul import SPLIT_PRODUCTS, even_blocks, vector_lanes
from sporec.codegen.cpu.printer import Printer
from sporec.codegen.cpu.sliding_gradient import print_sliding_gradient
from sporec.codegen.printing.writer import Span, dtype_name
from sporec.codegen.schedule import sliding
from sporec.codegen.schedule.loops import Buffer, Matmul, extent, volume
from sporec.runtime.target import Target
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import int64
from sporec.typeinfer.shapes import dense_strides
from sporec.typeinfer.sizes import Dim, likely

FEWEST_TASKS = 12  # with fewer lines, the channels are divided too
MOST_PREFETCHED = 512  # elements, by one tile
MOST_PLACES, MOST_CHANNELS = 128, 128  # of a block
PLANAR_PLACES = 1024  # of a block of a planar image

_TESTS: dict[Primitive, Callable[[Node, int], bool]] = {
    convolution: sliding.suits,
    convolution_weight_gradient: sliding.suits_gradient,
}


def sliding_nodes(graph: Graph, target: Target) -> set[Node]:
    nodes = (node for node in graph.walk() if node.primitive in _TESTS)
    return {node for node in nodes if _TESTS[node.primitive](node, vector_lanes(target, node.outputs[0].type.dtype))}


class _Slider:
    def __init__(self, printer: Printer, matmul: Matmul) -> None:
        assert matmul.sliding
        self.printer, self.writer, self.matmul = printer, printer.writer, matmul
        self.form, self.tile, self.dtype = matmul.sliding, matmul.tile, matmul.sums.dtype
        *self.lines, self.along = self.form.axes
        self.image, _ = self.writer.pointer(matmul.left.what, 0, "x")
        self.weights, _ = self.writer.pointer(matmul.right, 0, "x")
        count = self.tile.lanes // self.form.outputs * self.form.inputs
        self.zeros = self.writer.scratch(Buffer(self.dtype, 0), count)
        self.writer.line(f"store({self.zeros}, 0, {dtype_name(self.dtype)}(0), {count})")

    def place_tile(self) -> None:
        """The tile that would start at place `near` starts at `i`, and its first pixel is `pixel`."""
        size, along = self.writer.size, self.along
        self.writer.line(f"i = minimum(near, {size(along.places - self.tile.rows)})  # the last tile overlaps")
        self.writer.line(f"pixel = i * {along.stride} - {along.before}")

    def slide(self, image: str, line: str, pitch: int, positions: Sequence[str], panel: str) -> None:
        """The `sums` of a tile. Its first window starts in the image's line at `line`, which has these `positions`."""
        size, form, along, tile = self.writer.size, self.form, self.along, self.tile
        steps = dense_strides((*(axis.length for axis in form.axes), pitch))
        walk = [
            (size(axis.taps), size(axis.dilation * step), position, size(axis.dilation), size(axis.length))
            for axis, step, position in zip(self.lines, steps, positions, strict=False)
        ]
        inputs = form.inputs
        if form.outputs == tile.lanes:  # a vector is one group, whose inputs are taken one at a time
            walk, inputs = [*walk, (size(inputs), "1", "0", "0", "1")], 1
        reach = along.reach(tile.rows)
        safe = along.before, min(likely(along.length + along.before - (along.places - tile.rows) * along.stride), reach)
        settings = tile.rows, tile.lanes, along.taps, along.stride, along.dilation, inputs, form.outputs, inputs, *safe
        left = f"{image}, {line} + pixel * {size(pitch)}, {size(pitch)}, {self.zeros}, pixel, {size(along.length)}"
        right = f"{self.weights}, {panel} * {size(volume(self.matmul.depth))}"
        loops = [text for loop in walk for text in loop]
        self.writer.line(f"sums = slide_tile({', '.join([left, right, *map(str, settings), *loops])})")

    def channel_of(self, output: str) -> str:
        """The first input of the group that starts with that output."""
        inputs, outputs = self.form.inputs, self.form.outputs
        return output if inputs == outputs else f"{output} // {outputs} * {inputs}"

    # Channels last

    def print_channels_last(self) -> Dim:
        writer, size, tile, (line, place, column) = self.writer, self.writer.size, self.tile, self.matmul.axes
        lines, places, columns = extent(line), likely(extent(place)), likely(extent(column))
        height = even_blocks(places, MOST_PLACES, tile.rows)
        is_whole = likely(lines) * math.ceil(places / height) >= FEWEST_TASKS  # whole pixels are read in order
        width = even_blocks(columns, columns + tile.lanes if is_whole else MOST_CHANNELS, tile.lanes)
        each = max(SPLIT_PRODUCTS // (height * width * likely(volume(self.matmul.depth))), 1)
        counts = sizes.ceildiv(columns, width), sizes.ceildiv(lines, each), sizes.ceildiv(places, height)
        block_column, block_line, block_place = blocks = [sizes.symbol("i", count) for count in counts]
        writer.unravel(blocks, "task")
        starts = map(writer.index, (block_line.dim * each, block_place.dim * height, block_column.dim * width))
        writer.line(f"first, top, start = {', '.join(starts)}", self.printer.kernel.stages[0].origin)
        with writer.block(f"for line in range(first, minimum(first + {size(each)}, {size(lines)})):"):
            writer.bind(line, "line")
            positions = self._locate_line()
            with writer.block(f"for near in range(top, minimum(top + {size(height)}, {size(places)}), {tile.rows}):"):
                self.place_tile()
                writer.bind(place, "i")
                self._channels(positions, f"start, minimum(start + {size(width)}, {size(columns)})")
        return sizes.product(counts)

    def _locate_line(self) -> list[str]:
        """Sets `corner` to where the windows of the result's `line` start. Returns that line's positions."""
        writer, rest = self.writer, "line"
        positions: list[str] = []
        terms = []
        steps = dense_strides((1, *(axis.length for axis in self.form.axes), self.form.channels))
        for at, axis in reversed(list(enumerate(self.lines))):
            above, position = f"above{at}", f"position{at}"
            writer.line(f"{above} = {writer.quotient(rest, axis.places)}")
            place = f"({rest} - {above} * {writer.size(axis.places)})"
            writer.line(f"{position} = {place} * {writer.size(axis.stride)} - {writer.size(axis.before)}")
            terms.append(f"{position} * {writer.size(steps[at + 1])}")
            positions, rest = [position, *positions], above
        writer.line(f"corner = {' + '.join([f'{rest} * {writer.size(steps[0])}', *terms])}")
        return positions

    def _channels(self, positions: Sequence[str], bounds: str) -> None:
        """The tiles at the places from `i` on, for a range of channels."""
        writer, form, tile, along, (_, place, column) = self.writer, self.form, self.tile, self.along, self.matmul.axes
        epilogue = TileEpilogue(self.printer, self.matmul, tile.rows)
        scratch = writer.scratch(self.matmul.sums, tile.rows * tile.lanes)
        with writer.variant():
            epilogue.fill_tables(str(tile.rows), "i + r", tile.lanes)
        # The tiles fetch, in order, as much as they take of what the next line adds to the windows.
        pixels = along.stride * (self.lines[-1].stride if self.lines else 1)
        beyond = self.lines[-1].span * along.length if self.lines else along.span + 2 * tile.rows
        share = tile.rows * tile.lanes * pixels * form.inputs // form.outputs
        writer.line(f"ahead = corner + (i * {pixels} + {writer.size(beyond)}) * {writer.size(form.channels)}")
        with writer.block(f"for panel in range({bounds}, {tile.lanes}):"):
            writer.line(f"prefetch({self.image}, ahead, {min(share, MOST_PREFETCHED)})")
            writer.line(f"ahead += {share}")
            writer.line(f"j = minimum(panel, {writer.size(extent(column) - tile.lanes)})")
            writer.bind(column, "j")
            self.slide(self.image, f"corner + {self.channel_of('j')}", form.channels, positions, "panel")
            with writer.variant():
                epilogue.finish("sums", "1", "0", scratch, "0")
                if not epilogue.in_registers:
                    with self.printer.plain_loops([(place, f"i, i + {tile.rows}")]):
                        self._finish_vector(
                            f"load({scratch}, ({writer.index(place.dim)} - i) * {tile.lanes}, {tile.lanes})"
                        )

    def _finish_vector(self, sums: str) -> None:
        """The epilogue of one vector, from column `j`."""
        writer, column = self.writer, self.matmul.axes[2]
        writer.bind(column, "j", is_vector=True)
        writer.span = Span(column, self.tile.lanes, None)
        row_epilogue(self.printer, sums)
        writer.span = None

    # Channels first

    def print_planar(self) -> Dim:
        """A task puts a band of some planes side by side in scratch memory, slides over it, and turns the sums back."""
        writer, size, form, tile, lanes = self.writer, self.writer.size, self.form, self.tile, self.tile.lanes
        down, along = form.plane
        lines, places, width = map(likely, (down.places, along.places, along.length))
        most = max(PLANAR_PLACES // (width * down.stride), 2 * down.span, math.ceil(2 * lanes / places))
        height = even_blocks(lines, most, 1)
        band, area = down.reach(height), likely(down.length) * width
        blocks = [sizes.symbol("i", math.ceil(count)) for count in (form.channels / lanes, lines / height)]
        writer.unravel([self.matmul.axes[0], *blocks], "task")
        writer.line(f"first = {writer.index(blocks[0].dim * lanes)}", self.printer.kernel.stages[0].origin)
        writer.line(f"plane = minimum(first, {size(form.channels - lanes)})")
        writer.line(f"top = minimum({writer.index(blocks[1].dim * height)}, {size(lines - height)})")
        writer.line(f"origin = (top * {size(down.stride)} - {size(down.before)}) * {size(width)} - {lanes}")
        writer.line(f"source = {writer.index(self.matmul.axes[0].dim * form.channels * area)} + plane * {size(area)}")

        address, pixel_bytes = f"scratch + {size(writer.scratch_bytes)}", lanes * self.dtype.itemsize
        pixels = writer.scratch(Buffer(self.dtype, 0), (band * width + 2 * lanes) * lanes)
        stop = f"minimum(origin + {size(band * width + lanes)}, {size(area)})"
        with writer.block(f"for near in range(maximum(origin + {lanes}, 0), {stop}, {lanes}):"):
            writer.line(f"k = minimum(near, {size(area - lanes)})")
            square = f"buffer({address} + (k - origin) * {pixel_bytes}, {dtype_name(self.dtype)})"
            writer.line(f"transpose_square({square}, {self.image}, source + k, {size(area)}, {lanes})")

        scratch = writer.scratch(self.matmul.sums, height * places * lanes)
        table = writer.scratch(Buffer(int64, 0), tile.rows)
        with writer.block(f"for r in range({tile.rows}):"):
            writer.line(f"store({table}, r, int64(r * {lanes}), 1)")
        multiplier = form.outputs // form.inputs
        with writer.block(f"for part in range(0, {size(multiplier * lanes)}, {lanes}):"):
            writer.line(f"channel = plane * {size(multiplier)} + part")
            with writer.block(f"for line in range({size(height)}):"):
                with writer.variant():
                    self._prefetch_next_planes()
                writer.line(f"position = (top + line) * {size(down.stride)} - {size(down.before)}")
                corner = f"(position * {size(width)} - origin) * {lanes} + {self.channel_of('part')}"
                with writer.block(f"for near in range(0, {size(places)}, {tile.rows}):"):
                    self.place_tile()
                    self.slide(pixels, corner, lanes, ["position"], f"(first * {size(multiplier)} + part)")
                    at = f"(line * {size(places)} + i) * {lanes}"
                    writer.line(f"store_rows(sums, {scratch}, {at}, 1, {table}, 0, {tile.rows}, 1, {lanes})")
            self._finish_planes(scratch, height * places, f"top * {size(places)}")
        return volume([self.matmul.axes[0], *blocks])

    def _prefetch_next_planes(self) -> None:
        """Each line fetches its share of the planes that come next, of the image and of the results."""
        writer, size, kernel, lanes = self.writer, self.writer.size, self.printer.kernel, self.tile.lanes
        _, row, column = self.matmul.axes
        lines = self.lines[0].places if self.lines else 1
        area = sizes.product([axis.length for axis in self.form.axes])
        streams = [(self.image, f"source + {size(lanes * area)}", area)]
        writer.bind(row, "channel")
        for stage in kernel.stages:
            if isinstance(stage.target, Buffer) and stage.target in kernel.writes:
                name, offset = writer.pointer(stage.target, stage.place.index, "y")
                start = writer.index(sizes.substitute(offset, {column: 0}) + lanes * extent(column))
                streams.append((name, start, extent(column)))
        for name, start, length in streams:
            share = size(sizes.ceildiv(lanes * length, lines))
            with writer.block(f"for k in range((top + line) * {share}, (top + line + 1) * {share}, 64):"):
                writer.line(f"prefetch({name}, {start} + k, 64)")

    def _finish_planes(self, scratch: str, count: int, first: str) -> None:
        """The epilogue of `count` places from `first` on, in the planes from `channel` on."""
        writer, lanes, row = self.writer, self.tile.lanes, self.matmul.axes[1]
        square = writer.scratch(Buffer(self.dtype, 0), lanes * lanes)
        with writer.block(f"for near in range(0, {writer.size(count)}, {lanes}):"):
            writer.line(f"k = minimum(near, {writer.size(count - lanes)})")
            writer.line(f"transpose_square({square}, {scratch}, k * {lanes}, {lanes}, {lanes})")
            writer.line(f"j = {first} + k")
            with writer.variant(), self.printer.plain_loops([(row, f"channel, channel + {lanes}")]):
                self._finish_vector(f"load({square}, ({writer.index(row.dim)} - channel) * {lanes}, {lanes})")


def print_sliding(printer: Printer, matmul: Matmul) -> Dim:
    """Write the kernel, and return its number of tasks."""
    if matmul.sliding and matmul.sliding.band:
        return print_sliding_gradient(printer, matmul)
    slider = _Slider(printer, matmul)
    return slider.print_planar() if slider.form.is_planar else slider.print_channels_last()
