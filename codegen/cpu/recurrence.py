"""A recurrent layer's walk as Numba source. A task takes some rows and some units through the rounds of a launch."""

from __future__ import annotations

import math

from sporec._core.primitives.arrays import is_short_sum
from sporec.codegen.cpu.matmul import even_blocks
from sporec.codegen.cpu.printer import Printer
from sporec.codegen.schedule.loops import Buffer, Matmul, Pass, Tile, extent, volume
from sporec.codegen.schedule.recurrence import FEWEST_ROWS, UNITS, WalkKernel
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import int64
from sporec.typeinfer.sizes import Dim, likely

WHOLE_ROWS = 16  # of a task that takes all the units
MOST_ROWS = 64  # of one that does not
TASK_PRODUCTS = 1 << 19
CACHED_WEIGHTS = 512 << 10  # bytes that a core can keep from one round to the next
FEWEST_SUMS = 256  # of a block, so that its gates overlap


class _Walk:
    def __init__(self, printer: Printer) -> None:
        assert isinstance(printer.kernel, WalkKernel) and printer.kernel.stages[0].matmul
        self.printer, self.writer, self.kernel = printer, printer.writer, printer.kernel
        self.matmul: Matmul = printer.kernel.stages[0].matmul
        self.round, self.row, self.unit = self.kernel.axes
        self.rows, self.units = extent(self.row), likely(extent(self.unit))
        self.depth = likely(volume(self.matmul.depth))
        self.gates = likely(extent(self.matmul.axes[2])) // (math.ceil(self.units / UNITS) * UNITS)
        self.is_back = len(self.kernel.passes) > 1
        self.height, self.share, self.width = self._blocks()
        self.has_many_rows = self.height >= FEWEST_ROWS  # with fewer, reading the weights is the limit
        self.pitch = self.gates * self.width
        room = self.height + self.matmul.tile.rows
        self.sums = self.writer.scratch(self.matmul.sums, room * self.pitch)
        self.offsets, self.places = (self.writer.scratch(Buffer(int64, 0), room) for _ in range(2))

    def _blocks(self) -> tuple[int, int, int]:
        """The rows and the units of a task, and the units that it multiplies at a time."""
        narrowest = math.lcm(self.matmul.tile.columns, self.gates * UNITS) // self.gates
        unit_products = self.gates * self.depth
        if extent(self.round) != 1:
            half = max((likely(self.rows) + 1) // 2, FEWEST_ROWS)
            height, most = even_blocks(self.rows, min(WHOLE_ROWS, half), 1), self.units + narrowest - 1
        elif (height := even_blocks(self.rows, MOST_ROWS, 1)) < FEWEST_ROWS:
            cached = CACHED_WEIGHTS // (unit_products * self.matmul.sums.dtype.itemsize)
            most = min(cached, (self.units + narrowest) // 2)
        else:
            most = TASK_PRODUCTS // (height * unit_products)
        share = even_blocks(self.units, most, narrowest)
        return height, share, even_blocks(share, FEWEST_SUMS // (height * self.gates), narrowest)

    def _multiply(self) -> None:
        """The sums of the units from `start` to `stop`. Tiles of two heights leave no row to spare."""
        writer, matmul, tile = self.writer, self.matmul, self.matmul.tile
        tiles = math.ceil(self.height / tile.rows)
        tall = math.ceil(self.height / tiles)
        split = (self.height - tiles * (tall - 1)) * tall
        loops = [(f"0, minimum({writer.size(split)}, bottom - top)", tall)]
        loops += [(f"{writer.size(split)}, bottom - top", tall - 1)] if split < self.height else []
        right, depth = writer.pointer(matmul.right, 0, "x")[0], writer.size(self.depth)
        writer.line(f"columns = (stop - start + {UNITS - 1}) // {UNITS} * {UNITS * self.gates}")
        with writer.block(f"for j in range(0, columns, {tile.columns}):"):
            writer.line(f"panel = (start * {self.gates} + j) * {depth}")
            writer.line(f"ahead = panel + {tile.columns} * {depth}")
            panels = f"{right}, panel, {tile.lanes}, {depth} * {tile.lanes}"
            for bounds, rows in loops:
                with writer.block(f"for r in range({bounds}, {rows}):"):
                    self._tile(panels, tile._replace(rows=rows), math.ceil(tile.columns / tiles))

    def _tile(self, panels: str, tile: Tile, pace: int) -> None:
        """The tile at row `r` and column `j`. It fetches its share of the next panel, `pace` elements at each step."""
        writer, left = self.writer, self.writer.pointer(self.matmul.left.what, 0, "x")[0]
        pitch, count, shape = writer.size(self.pitch), f"(columns - j) // {tile.lanes}", ", ".join(map(str, tile))
        operands = f"{left}, {self.offsets}, r, {panels}, {count}, {shape}, 1, 0, depth, 1"
        if self.has_many_rows and is_short_sum(self.depth):
            writer.line(f"{(sums := writer.fresh('sums'))} = sum_tile(ahead, {pace}, {operands})")
            writer.line(f"ahead += {pace} * depth")
            writer.line(f"store_rows({sums}, {self.sums}, j, {tile.vectors}, {self.places}, r, {shape})")
        else:
            multiply = "multiply_tile" if is_short_sum(self.depth) else "multiply_long_tile"
            writer.line(f"{multiply}({self.sums}, r * {pitch} + j, {pitch}, {operands})")

    def _finish(self, part: Pass) -> None:
        """The stages for the units from `start` to `stop`. Each may read what another overwrites."""
        writer, stages = self.writer, [stage for stage in part.stages if not stage.matmul]
        sums = dict.fromkeys(node for stage in stages for node in stage.loads if node.what is self.matmul.sums)
        with writer.block("for i in range(top, bottom):"):
            writer.bind(self.row, "i")
            for span in self.printer.spans(self.unit, "start", "stop", UNITS, self.units % UNITS, narrow=False):
                first = (
                    f"(i - top) * {writer.size(self.pitch)} + ({writer.index(self.unit.dim)} - start) * {self.gates}"
                )
                for node in sums:
                    gate, name = likely(node.index - self.unit.dim) // self.units, writer.fresh("v")
                    writer.line(f"{name} = load({self.sums}, {first} + {gate * UNITS}, {span.lanes})")
                    writer.bind(node, name, is_vector=True)
                for stage, value in [(stage, writer.value(stage.value)) for stage in stages]:
                    self.printer.put(stage, value)

    def print(self) -> Dim:
        writer, left, (first, rounds) = self.writer, self.matmul.left, self.kernel.settings
        size, across = writer.size, math.ceil(self.units / self.share)
        writer.pointer(left.what, 0, "x")  # the offsets of the rows count from its start
        writer.line(f"down = {writer.quotient('task', across)}", self.kernel.stages[0].origin)
        writer.line(f"top, begin = down * {size(self.height)}, (task - down * {size(across)}) * {size(self.share)}")
        writer.line(f"bottom = minimum(top + {size(self.height)}, {size(self.rows)})")
        writer.line(f"end = minimum(begin + {size(self.share)}, {size(self.units)})")
        writer.line(f"blocks = {writer.quotient('end - begin - 1', self.width)} + 1")
        with writer.block(f"for turn in range(minimum({size(rounds - first)}, {size(extent(self.round))})):"):
            writer.bind(self.round, "turn")
            writer.line(f"passed = {size(first)} + turn")
            writer.line(f"depth = {size(self.depth)}" + " * minimum(passed, 1)" * self.is_back)
            with writer.block(f"for r in range({size(self.height + self.matmul.tile.rows)}):"):
                writer.line("i = minimum(top + r, bottom - 1)")
                writer.bind(self.row, "i")
                offset = sizes.substitute(left.index, dict.fromkeys(self.matmul.depth, 0))
                writer.line(f"store({self.offsets}, r, int64({writer.index(offset)}), 1)")
                writer.line(f"store({self.places}, r, int64(r * {size(self.pitch)}), 1)")
            with writer.block("for block in range(blocks):"):
                # Every other round goes backwards, and so starts with the weights that are still in the cache.
                place = "block" if self.has_many_rows else "(block + (passed & 1) * (blocks - 1 - 2 * block))"
                writer.line(f"start = begin + {place} * {size(self.width)}")
                writer.line(f"stop = minimum(start + {size(self.width)}, end)")
                self._multiply()
                headers = [f"if passed < {size(rounds - 1)}:", "else:"] if self.is_back else [""]
                for header, part in zip(headers, self.kernel.passes, strict=True):
                    with writer.block(header):
                        self._finish(part)
        return sizes.ceildiv(self.rows, self.height) * across


def print_walk(printer: Printer) -> Dim:
    return _Walk(printer).print()
