"""Attention for a token or a few, as Numba source. A task takes a piece of the keys for one group of queries."""

from __future__ import annotations

from collections.abc import Iterator

from sporec._core.primitives.attention import LEAST_NORMALIZER
from sporec.codegen.cpu.printer import Printer
from sporec.codegen.cpu.writer import CpuWriter
from sporec.codegen.printing.writer import Span, dtype_name
from sporec.codegen.schedule.attention_token import PIECE, STATISTICS, TokenKernel
from sporec.codegen.schedule.loop_nests import power_of_two_from
from sporec.codegen.schedule.loops import Buffer, Pass, Term, extent, volume, walk_terms
from sporec.typeinfer import sizes
from sporec.typeinfer.sizes import Atom, Dim, likely

SCORE_LANES = 16
SUM_REGISTERS = 8  # for the weighted values of one query
UNROLLED_MEMBERS = 4
RUN = 32  # values that stay in the first-level cache while each query takes them


def _stretches(writer: CpuWriter, axis: Atom, lanes: int) -> Iterator[tuple[int, Span]]:
    """The start of each vector along the axis, which is bound to it meanwhile."""
    length = likely(extent(axis))
    for start in range(0, length, lanes):
        used = min(length - start, lanes)
        with writer.block(""):
            writer.line(f"{(name := writer.fresh('d'))} = {start}")
            writer.bind(axis, name, is_vector=True)
            writer.span = Span(axis, lanes, None if used == lanes else str(used))
            yield start, writer.span
            writer.span = None


def _prefetch(writer: CpuWriter, element: Term, feature: Atom, later: dict[Atom, Dim]) -> None:
    """The row of a key or a value, if it lies in one piece."""
    for node in walk_terms(element):
        if node.kind == "load" and not node.args and sizes.coefficient(node.index, feature) == 1:
            name, offset = writer.pointer(node.what, sizes.substitute(node.index, {feature: 0, **later}), "x")
            writer.line(f"prefetch({name}, {writer.index(offset)}, {extent(feature)})")


class _Token:
    def __init__(self, printer: Printer) -> None:
        assert isinstance(printer.kernel, TokenKernel)
        self.printer, self.writer, self.kernel = printer, printer.writer, printer.kernel
        self.querying, self.multiplying, self.scoring, self.mixing = self.kernel.passes
        self.member, self.within, self.feature = self.multiplying.axes
        self.key, self.value = (part.stages[0].value.args[1] for part in (self.multiplying, self.mixing))
        (self.parts,) = self.kernel.writes
        self.dtype, self.members = dtype_name(self.parts.dtype), extent(self.member)
        register = printer.target.vector_bytes // self.parts.dtype.itemsize
        self.key_lanes = min(2 * register, power_of_two_from(likely(extent(self.feature))))
        self.value_lanes = min(SUM_REGISTERS * register, power_of_two_from(likely(extent(self.mixing.axes[2]))))
        self.query_pitch = sizes.ceildiv(extent(self.feature), self.key_lanes) * self.key_lanes
        self.score_pitch = self.writer.size(extent(self.within) + SCORE_LANES)
        self.sum_pitch = sizes.ceildiv(extent(self.mixing.axes[2]), self.value_lanes) * self.value_lanes
        self.queries = self._scratch(self.query_pitch)
        self.scores = self._scratch(extent(self.within) + SCORE_LANES)
        self.sums = self._scratch(self.sum_pitch)

    def _scratch(self, each: Dim) -> str:
        return self.writer.scratch(Buffer(self.parts.dtype, 0), self.members * each)

    def _each_member(self) -> Iterator[None]:
        with self.writer.block(f"for m in range({self.members}):"):
            self.writer.bind(self.member, "m")
            yield

    def _only_used(self, name: str, span: Span) -> str:
        return f"select(lanes_below({span.count}, {span.lanes}), {name}, {self.dtype}(0))" if span.count else name

    def take_queries(self) -> None:
        writer = self.writer
        for _ in self._each_member():
            for start, span in _stretches(writer, self.feature, self.key_lanes):
                query = self._only_used(writer.value(self.querying.stages[0].value).name, span)
                writer.line(f"store({self.queries}, m * {self.query_pitch} + {start}, {query}, {span.lanes})")

    def multiply(self) -> None:
        writer, lanes = self.writer, self.key_lanes
        with writer.block("for j in range(count):"):
            writer.bind(self.within, "j")
            _prefetch(writer, self.value, self.mixing.axes[2], {})
            starts = []
            for start, span in _stretches(writer, self.feature, lanes):
                writer.line(f"key{start} = {self._only_used(writer.value(self.key).name, span)}")
                starts.append(start)
            is_unrolled = likely(self.members) <= UNROLLED_MEMBERS
            with writer.block("" if is_unrolled else f"for m in range({self.members}):"):
                for member in range(likely(self.members)) if is_unrolled else "m":
                    for start in starts:
                        query = f"load({self.queries}, {member} * {self.query_pitch} + {start}, {lanes})"
                        dot = f"multiply_add({query}, key{start}, dot)" if start else f"{query} * key0"
                        writer.line(f"dot = {dot}")
                    writer.line(f"store({self.scores}, {member} * {self.score_pitch} + j, fold_sum(dot), 1)")

    def weigh(self, statistics: str) -> None:
        """Turns member `m`'s products into weights. `statistics` says where its peak goes, and after that its sum."""
        writer, dtype, stage = self.writer, self.dtype, self.scoring.stages[0]
        place, nothing = f"{self.scores}, m * {self.score_pitch} + j", f"{dtype}(-inf)"
        (product,) = [node for node in stage.loads if node.what is stage.target]
        writer.line(f"peaks = fill({nothing}, {SCORE_LANES})")
        for span in self.printer.spans(self.within, "0", "count", SCORE_LANES, None, narrow=False):
            writer.line(f"j = {writer.index(self.within.dim)}")
            writer.line(f"product = load({place}, {SCORE_LANES})")
            writer.bind(product, "product", is_vector=True)
            score = writer.value(stage.value).name
            writer.line(
                f"score = select({self.printer.mask()}, {score}, {nothing})" if span.count else f"score = {score}"
            )
            writer.line(f"store({place}, score, {SCORE_LANES})")
            writer.line("peaks = peak(peaks, score)")
        writer.line("highest = fold_peak(peaks)")
        writer.line(f"shift = select(highest == {nothing}, {dtype}(0), highest)")
        writer.line(f"totals = fill({dtype}(0), {SCORE_LANES})")
        with writer.block(f"for j in range(0, count, {SCORE_LANES}):"):
            writer.line(f"grown = exp_nonpositive(load({place}, {SCORE_LANES}) - shift)")
            writer.line(f"store({place}, grown, {SCORE_LANES})")
            writer.line("totals = totals + grown")
        writer.line("total = fold_sum(totals)")
        if (rounded := self.kernel.settings[1]) is not self.parts.dtype:
            writer.line(f"share = {dtype}(1) / (total + {dtype}({LEAST_NORMALIZER}))")
            with writer.block(f"for j in range(0, count, {SCORE_LANES}):"):
                weights = f"{dtype}({dtype_name(rounded)}(load({place}, {SCORE_LANES}) * share))"
                writer.line(f"store({place}, {weights}, {SCORE_LANES})")
            writer.line(f"highest, total = {dtype}(0), {dtype}(1)")
        writer.line(f"store({statistics}, highest, 1)")
        writer.line(f"store({statistics} + 1, total, 1)")
        for start in range(0, likely(self.sum_pitch), self.value_lanes):
            writer.line(f"store({self.sums}, m * {self.sum_pitch} + {start}, {dtype}(0), {self.value_lanes})")

    def mix(self) -> None:
        writer, feature, lanes = self.writer, self.mixing.axes[2], self.value_lanes
        with writer.block(f"for run in range(0, count, {RUN}):"):
            with self.printer.plain_loops([(self.within, f"run, minimum(run + {RUN}, count)")]):
                _prefetch(writer, self.key, self.feature, {self.within: self.within.dim + PIECE})  # for the next task
            for _ in self._each_member():
                for start, span in _stretches(writer, feature, lanes):
                    writer.line(f"mixed = fill({self.dtype}(0), {lanes})")
                    with writer.block(f"for j in range(run, minimum(run + {RUN}, count)):"):
                        writer.bind(self.within, "j")
                        weight, values = f"load({self.scores}, m * {self.score_pitch} + j, 1)", writer.value(self.value)
                        writer.line(f"mixed = multiply_add({weight}, {values.name}, mixed)")
                    place = f"{self.sums}, m * {self.sum_pitch} + {start}"
                    writer.line(f"store({place}, load({place}, {span.lanes}) + mixed, {span.lanes})")

    def print(self) -> Dim:
        writer, (group, piece), feature = self.writer, self.kernel.axes, self.mixing.axes[2]
        writer.unravel(self.kernel.axes, "task")
        length, keys = extent(self.within), self.kernel.settings[0]
        count = f"minimum({writer.size(keys)} - ({writer.index(piece.dim * length)}), {writer.size(length)})"
        writer.line(f"count = {count}", self.scoring.stages[0].origin)
        each = (group.dim * self.members + self.member.dim) * extent(piece) + piece.dim
        parts, first = writer.pointer(self.parts, each * (extent(feature) + STATISTICS), "y")
        self.take_queries()
        self.multiply()
        for _ in self._each_member():
            self.weigh(f"{parts}, {writer.index(first + extent(feature))}")
        self.mix()
        for _ in self._each_member():
            for start, span in _stretches(writer, feature, self.value_lanes):
                sums = f"load({self.sums}, m * {self.sum_pitch} + {start}, {span.lanes})"
                writer.line(f"store({parts}, {writer.index(first + start)}, {sums}, {span.text})")
        return volume(self.kernel.axes)


def print_token(printer: Printer) -> Dim:
    return _Token(printer).print()


def _statistic(writer: CpuWriter, joining: Pass, which: int) -> str:
    part, feature = joining.stages[0].value, joining.axes[1]
    name, offset = writer.pointer(part.what, sizes.substitute(part.index, {feature: extent(feature) + which}), "x")
    return f"load({name}, {writer.index(offset)}, 1)"


def print_join(printer: Printer) -> Dim:
    writer, (query,), (joining,), (target,) = (
        printer.writer,
        printer.kernel.axes,
        printer.kernel.passes,
        printer.kernel.writes,
    )
    (piece, feature), dtype = joining.axes, dtype_name(target.dtype)
    register = printer.target.vector_bytes // target.dtype.itemsize
    lanes = min(SUM_REGISTERS * register, power_of_two_from(likely(extent(feature))))
    per_task, pieces = printer.per_task(volume(joining.axes)), [(piece, writer.size(extent(piece)))]
    with printer.rows([query], printer.share([query], "task", per_task)):
        writer.line(f"highest = {dtype}(-inf)", joining.stages[0].origin)
        with printer.plain_loops(pieces):
            writer.line(f"highest = peak(highest, {_statistic(writer, joining, 0)})")
        writer.line(f"shift = select(highest == {dtype}(-inf), {dtype}(0), highest)")
        for start, span in _stretches(writer, feature, lanes):
            writer.line(f"mixed, total = fill({dtype}(0), {lanes}), {dtype}({LEAST_NORMALIZER})")
            with printer.plain_loops(pieces):
                writer.line(f"share = exp_nonpositive({_statistic(writer, joining, 0)} - shift)")
                writer.line(f"total = multiply_add(share, {_statistic(writer, joining, 1)}, total)")
                writer.line(f"mixed = multiply_add(share, {writer.value(joining.stages[0].value).name}, mixed)")
            name, offset = writer.pointer(target, query.dim * extent(feature) + start, "y")
            writer.line(f"store({name}, {writer.index(offset)}, mixed * ({dtype}(1) / total), {span.text})")
    return sizes.ceildiv(extent(query), per_task)
