"""The elementwise stages that follow a product: on its tile in registers if they allow it, or else row by row."""

from __future__ import annotations

from sporec._core.primitives import scalar
from sporec.codegen.cpu.printer import Printer
from sporec.codegen.schedule.loops import Buffer, Matmul, Term, load
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import int64
from sporec.typeinfer.sizes import Dim

MOST_STREAMS = 3  # tensors that lie in different ways
MOST_COST = 30  # the whole tile is unrolled, and a longer formula would take too long to compile


def row_epilogue(printer: Printer, sums: str) -> None:
    """The stages for the writer's span. `sums` is the expression that loads it."""
    writer = printer.writer
    name = writer.fresh("v")
    writer.line(f"{name} = {sums}")
    writer.bind(printer.kernel.stages[0].value, name, is_vector=True)
    printer.points(printer.kernel.passes[0], {})


class TileEpilogue:
    """Each tensor that the stages read or write row by row has a table, which holds the offsets of a block's rows."""

    def __init__(self, printer: Printer, matmul: Matmul, height: int, is_whole: bool = True) -> None:
        """`is_whole` says that no vector of a tile reaches beyond the last column."""
        self.kernel, self.writer, self.matmul, self.height = printer.kernel, printer.writer, matmul, height
        _, self.row, self.column = matmul.axes
        self.shape = ", ".join(map(str, matmul.tile))
        self.tables = self.writer.scratch(Buffer(int64, 0), MOST_STREAMS * height)
        made = {matmul.sums, *(stage.target for stage in self.kernel.stages if stage.whole)}
        loads = dict.fromkeys(node for stage in self.kernel.stages for node in stage.loads if node.what not in made)
        self.loads = [node for node in loads if not sizes.symbols_in(node.index).isdisjoint(matmul.axes[1:])]
        self.stored = [s for s in self.kernel.stages if s.target in (*self.kernel.writes, *self.kernel.row_buffers)]
        self.streams = [(node.what, node, "x") for node in self.loads if self.row in sizes.symbols_in(node.index)]
        self.streams += [(stage.target, stage.place, "y") for stage in self.stored]
        self.row_offsets = list(dict.fromkeys(self._by_row(node) for _, node, _ in self.streams))
        self.in_registers = is_whole and self._suits_registers()

    def _first_row(self, node: Term) -> Dim:
        """The part of an offset that is the same for all rows."""
        terms = sizes.terms_of(node.index)
        return sizes.from_terms([each for each in terms if not any(self.row in atom.symbols for atom in each[0])])

    def _by_row(self, node: Term) -> Dim:
        return node.index - self._first_row(node)

    def _suits_registers(self) -> bool:
        dtype, terms = self.matmul.sums.dtype, {node for stage in self.kernel.stages for node in stage.terms}
        accesses = [*self.loads, *(stage.place for stage in self.stored)]
        steps = [node.what for node in terms if node.kind == "apply"]
        return (
            dtype.is_float
            and dtype.itemsize >= 4
            and all(sizes.coefficient(node.index, self.column) == 1 for node in accesses)
            and all(node.dtype is dtype for node in (*self.loads, *(stage.value for stage in self.stored)))
            and all(node.kind in ("constant", "place", "load", "apply") for node in terms)
            and all(step.cost < scalar.COSTLY or step is scalar.exp for step in steps)
            and sum(step.cost for step in steps) <= MOST_COST
            and len(self.row_offsets) <= MOST_STREAMS
            and all(self.column not in sizes.symbols_in(offset) for offset in self.row_offsets)
        )

    def fill_tables(self, count: str, row: str, pitch: int) -> None:
        """For each `r` below `count`, the offsets of the product's row `row`. In scratch, rows lie `pitch` apart."""
        writer = self.writer
        with writer.block(f"for r in range({count}):"):
            if not self.in_registers:
                writer.line(f"store({self.tables}, r, int64(r * {writer.size(pitch)}), 1)")
                return
            name = writer.fresh("i")
            writer.line(f"{name} = {row}")
            writer.bind(self.row, name)
            for at, offset in enumerate(self.row_offsets):
                writer.line(f"store({self.tables}, {self._table(at)}r, int64({writer.index(offset)}), 1)")

    def _table(self, at: int) -> str:
        return f"{self.writer.size(at * self.height)} + " if at else ""

    def _place(self, buffer: Buffer, node: Term, prefix: str, count: str, first: str) -> str:
        name, offset = self.writer.pointer(buffer, self._first_row(node), prefix)
        table = self._table(self.row_offsets.index(self._by_row(node)))
        return f"{name}, {self.writer.index(offset)}, {count}, {self.tables}, {table}{first}, {self.shape}"

    def prefetch(self, first: str) -> None:
        """Memory would idle while the tile is multiplied, and the epilogue would wait for it."""
        for buffer, node, prefix in self.streams:
            if not self.writer.is_scratch(buffer):
                self.writer.line(f"prefetch_rows({self._place(buffer, node, prefix, '0', first)})")

    def finish(self, sums: str, count: str, first: str, scratch: str, at: str) -> None:
        """Run the stages on a tile, or else leave it in `scratch`, from column `at`.

        Its rows start at `first` of the tables, and `count` of its vectors exist.
        """
        writer = self.writer
        if not self.in_registers:
            writer.line(f"store_rows({sums}, {scratch}, {at}, {count}, {self.tables}, {first}, {self.shape})")
            return
        writer.bind(self.kernel.stages[0].value, sums, is_vector=True)
        for node in self.loads:
            if self.row in sizes.symbols_in(node.index):
                text = f"load_rows({self._place(node.what, node, 'x', count, first)})"
            else:
                pointer, offset = writer.pointer(node.what, node.index, "x")
                text = f"load_columns({pointer}, {writer.index(offset)}, {count}, {self.shape})"
            name = writer.fresh("v")
            writer.line(f"{name} = {text}")
            writer.bind(node, name, is_vector=True)
        for stage in self.kernel.stages:
            assert isinstance(stage.target, Buffer)
            value = writer.value(stage.value)
            if stage in self.stored:
                place = self._place(stage.target, stage.place, "y", count, first)
                writer.line(f"store_rows({value.name}, {place})", stage.origin)
            if stage.whole:
                writer.bind(load(stage.target, stage.place.index), value.name, value.is_vector)
