"""A kernel as Numba source: how its rows divide into tasks, and which loop the vectors run along."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext

from sporec._core.primitives import scalar
from sporec.codegen.cpu.templates import Sum
from sporec.codegen.cpu.writer import CpuWriter
from sporec.codegen.printing.accumulator import Accumulator
from sporec.codegen.printing.writer import Local, Span, dtype_name
from sporec.codegen.schedule import loop_nests
from sporec.codegen.schedule.loop_nests import COLUMN_TILE, TASK_COST
from sporec.codegen.schedule.loops import Buffer, Kernel, Pass, Stage, Term, extent, volume
from sporec.runtime.plan import Failure
from sporec.runtime.target import Target
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import HALVES, float64
from sporec.typeinfer.sizes import Atom, Dim, likely

ROWS_AT_ONCE = 8  # of a column reduction: as many streams as the prefetcher follows
STREAMING = 1 << 17  # elements; fewer are likely to be in the cache already
BEYOND_CACHES = 1 << 21  # elements; a plain sum of fewer loses more by prefetching than it gains
ORDERED_TILE = 256  # the fewest columns of a task that takes the rows of a scatter in order
ORDERED_LANES = 8  # a load may have to wait for the address of any earlier store, so several places are found at once
RUNNING_LANES = 8
WHOLE_ROW = 1 << 60
TRANSPOSED_TILE = 64  # columns, when neighbouring lanes read different cache lines


def _scattered_values(stage: Stage) -> Term | None:
    """None if they are combined in a way that has to go lane by lane."""
    if stage.target not in stage.reads:
        return stage.value
    return stage.value.args[1] if stage.value.what is scalar.add and stage.value.dtype not in HALVES else None


class Printer:
    def __init__(self, kernel: Kernel, target: Target, writer: CpuWriter) -> None:
        self.kernel = kernel
        self.writer = writer
        self.target = target
        self.most_lanes = min(target.vector_bytes, 32)  # several registers of float32, to hide the latency of each
        self.failures: list[Failure] = []
        self.row_cost = kernel.row_cost
        self.scattered: Term | None = None  # what a scatter stores or adds, if lanes may share a place

    def lanes_for(self, length: Dim, stages: Sequence[Stage], folds: bool = False) -> int:
        """Half as many where the full number would not fit in registers. With `folds`, lanes lie along a reduction."""
        reductions = [stage.reduction for stage in stages if stage.reduction]
        if self.writer.any_size and not (reductions and folds):  # else the order of a sum depends on the number
            return self.most_lanes // 2
        crowded = len(reductions) > 2 or "sum" in reductions or any(stage.value.dtype.itemsize == 8 for stage in stages)
        lanes = self.most_lanes // 2 if crowded or likely(length) < 8 * self.most_lanes else self.most_lanes
        return min(lanes, loop_nests.power_of_two_from(length)) if isinstance(length, int) else lanes

    def per_task(self, cost_each: Dim) -> Dim:
        return sizes.relu(sizes.floordiv(TASK_COST, cost_each) - 1) + 1

    def share(self, axes: Sequence[Atom], task: str, per_task: Dim) -> str:
        """The arguments of `range` for one task's points of `axes`."""
        count = volume(axes)
        if sizes.ceildiv(count, per_task) == 1 and self.writer.is_unrolled(count):
            return str(count)
        each = self.writer.size(per_task)
        return f"{task} * {each}, minimum(({task} + 1) * {each}, {self.writer.size(count)})"

    # Loops

    @contextmanager
    def rows(self, axes: Sequence[Atom], bounds: str) -> Iterator[None]:
        """Loop over a range of the points of `axes`."""
        writer = self.writer
        with ExitStack() as stack:
            if axes:
                stack.enter_context(writer.block(f"for row in range({bounds}):"))
                writer.unravel(axes, "row")
            writer.lowest_depth = {s.target: writer.depth for s in self.kernel.stages if isinstance(s.target, Buffer)}
            yield

    def stop_of(self, part: Pass, axis: Atom) -> int | str:
        length = extent(axis)
        if part.limit is not None and axis is part.axes[0]:
            return f"minimum({self.writer.size(length)}, {self.writer.index(part.limit)})"
        return length if isinstance(length, int) else self.writer.size(length)

    def end_of(self, part: Pass, axis: Atom) -> str:
        stop = self.stop_of(part, axis)
        return self.writer.rounds(stop) if isinstance(stop, int) else stop

    @contextmanager
    def plain_loops(self, bounds: Sequence[tuple[Atom, str]]) -> Iterator[None]:
        with ExitStack() as stack:
            for axis, text in bounds:
                name = self.writer.fresh("r")
                stack.enter_context(self.writer.block(f"for {name} in range({text}):"))
                self.writer.bind(axis, name)
            yield

    def spans(
        self, axis: Atom, start: str, stop: int | str, lanes: int, rest: int | None, narrow: bool
    ) -> Iterator[Span]:
        """Open, one after the other, the loop over whole vectors and the block for what is left.

        `rest` is what is left at the end of the axis, if known. With `narrow`, that may take a shorter vector.
        A `stop` that is an int goes with a start of 0.
        """
        writer, length, name = self.writer, extent(axis), self.writer.fresh("j")

        def opened(header: str, lanes: int, count: str | None) -> Iterator[Span]:
            with writer.block(header):
                writer.bind(axis, name, is_vector=True)
                writer.span = Span(axis, lanes, count)
                yield writer.span
            writer.span = None

        if writer.any_size:  # one masked loop is quicker to compile
            end = writer.size(stop) if isinstance(stop, int) else stop
            yield from opened(
                f"for {name} in range({start}, {end}, {lanes}):", lanes, f"minimum({end} - {name}, {lanes})"
            )
            return
        if isinstance(stop, int) and stop // lanes == 1:
            writer.line(f"{name} = 0")
            yield from opened("", lanes, None)
        elif not isinstance(length, int) or length >= lanes:
            end = f"{stop} - {lanes - 1}" if isinstance(stop, str) else writer.size(stop // lanes * lanes)
            yield from opened(f"for {name} in range({start}, {end}, {lanes}):", lanes, None)
        if rest == 0:
            return
        if isinstance(stop, str):
            writer.line(f"{name} = {stop} & -{lanes}")
        else:
            writer.line(f"{name} = {writer.size(stop // lanes * lanes)}")
        header = f"if {name} < {stop}:" if isinstance(stop, str) else ""
        if rest is None:
            yield from opened(header, lanes, f"{stop} - {name}")
        else:
            lanes = loop_nests.power_of_two_from(rest) if narrow else lanes
            yield from opened(header, lanes, None if rest == lanes else str(rest))

    # Stages

    def mask(self) -> str | None:
        span = self.writer.span
        return f"lanes_below({span.count}, {span.lanes})" if span and span.count else None

    def put(self, stage: Stage, value: Local) -> None:
        if isinstance(stage.target, Failure):
            self.failures += [] if stage.target in self.failures else [stage.target]
            wrong = f"~{value.name}" + (f" & {self.mask()}" if self.mask() else "")
            self.writer.line(f"if any_lane({wrong}):", stage.origin)
            self.writer.line(f"    return {self.failures.index(stage.target) + 1}")
        else:
            self.writer.put(self.kernel, stage, value)

    def points(self, part: Pass, accumulators: dict[Stage, Accumulator], mask: str | None = None) -> None:
        for stage in part.stages:
            if stage.serial and isinstance(stage.target, Buffer):  # the round before may have written the same place
                self.writer.lowest_depth[stage.target] = self.writer.depth
            if stage.reduction:
                accumulators[stage].take(mask)
                if stage.is_running:
                    self.put(stage, accumulators[stage].finish(fold=False))
            elif self.scattered:
                self.writer.scatter_in_order(stage, self.scattered)
            else:
                self.put(stage, self.writer.value(stage.value))

    def accumulators(self, part: Pass) -> dict[Stage, Accumulator]:
        return {stage: Accumulator(self.writer, stage) for stage in part.stages if stage.reduction}

    def finish(self, accumulators: dict[Stage, Accumulator], fold: bool) -> None:
        for stage, accumulator in accumulators.items():
            if not stage.is_running:
                self.put(stage, accumulator.finish(fold))

    # Vectors along each row

    def along_rows(self) -> Dim:
        per_task = self.per_task(self.row_cost)
        self.some_rows(self.share(self.kernel.axes, "task", per_task))
        return sizes.ceildiv(volume(self.kernel.axes), per_task)

    def some_rows(self, bounds: str) -> None:
        for buffer, count in self.kernel.row_buffers.items():
            self.writer.scratch(buffer, count)
        with self.rows(self.kernel.axes, bounds):
            for part in self.kernel.passes:
                self.pass_along(part)

    def pass_along(self, part: Pass) -> None:
        accumulators = self.accumulators(part)
        if part.stages[0].is_running:
            self.running_total(part)
            return
        lanes = self.lanes_for(extent(part.axes[-1]), part.stages, folds=True) if part.axes else 1
        for accumulator in accumulators.values():
            accumulator.start(lanes, folds_by_four=lanes >= 16)
        if part.axes:
            *outer, axis = part.axes
            stop = self.stop_of(part, axis)
            rest = stop % lanes if isinstance(stop, int) else None
            with self.plain_loops([(other, self.end_of(part, other)) for other in outer]):
                for span in self.spans(axis, "0", stop, lanes, rest, narrow=not accumulators):
                    self.points(part, accumulators, self.mask())
                    if not span.count:
                        self.prefetch_for_other_passes(part)
        else:
            self.points(part, accumulators)
        self.finish(accumulators, fold=True)

    def running_total(self, part: Pass) -> None:
        """A vector's own totals do not wait for those before it. Floats of 64 bits keep the plain order."""
        writer, (stage,), (*outer, axis) = self.writer, part.stages, part.axes
        stop, rounds = self.stop_of(part, axis), stage.value.dtype is float64 and stage.reduction in ("sum", "prod")
        if rounds or outer or (isinstance(stop, int) and stop < RUNNING_LANES):
            self.sweep(part, 1)
            return
        total = Accumulator(writer, stage)
        total.start(RUNNING_LANES)
        (before,), rest = total.names, stop % RUNNING_LANES if isinstance(stop, int) else None
        for _ in self.spans(axis, "0", stop, RUNNING_LANES, rest, narrow=False):
            own, values = writer.fresh("v"), f"{dtype_name(total.dtype)}({writer.value(stage.value).name})"
            writer.line(f"{own} = running_{total.kind}(fill({values}, {RUNNING_LANES}))", stage.origin)
            self.put(stage, total.finish(fold=False, total=total.combined(before, own)))
            writer.line(f"{before} = {total.combined(before, f'last_lane({own})')}")

    def prefetch_for_other_passes(self, part: Pass) -> None:
        """Memory would idle during the pass that computes most. It fetches for later passes, and for the next row."""
        kernel = self.kernel
        passes = [other for other in kernel.passes if other.axes == part.axes]
        heaviest = max(passes, key=lambda other: sum(stage.cost - len(stage.loads) for stage in other.stages))
        if part is not heaviest or not kernel.axes or likely(volume(kernel.axes) * volume(part.axes)) < STREAMING:
            return
        row, seen = kernel.axes[-1], set()
        for at, other in enumerate(passes):
            reads = [
                (node.what, node, "x") for stage in other.stages for node in stage.loads if node.what in kernel.reads
            ]
            writes = [(s.target, s.place, "y") for s in other.stages if s.target in kernel.writes]
            for buffer, node, prefix in reads + writes:
                streams = not node.args and sizes.coefficient(node.index, part.axes[-1]) == 1
                if (
                    streams
                    and not self.writer.is_scratch(buffer)
                    and buffer not in seen
                    and other is not part
                    and row in sizes.symbols_in(node.index)
                ):
                    ahead = int(at < passes.index(part))
                    self.writer.prefetch(buffer, sizes.substitute(node.index, {row: row.dim + ahead}), prefix)
                seen.add(buffer)

    # Vectors across rows

    def across_rows(self) -> Dim:
        first = self.kernel.stages[0]
        if not self.kernel.axes or (
            first.is_running and sizes.coefficient(first.place.index, self.kernel.axes[-1]) != 1
        ):
            return self.along_rows()
        writer, (*outer, axis), ordered = self.writer, self.kernel.axes, loop_nests.ordered_axes(self.kernel)
        width = extent(axis)
        outer.sort(key=lambda other: other in ordered)
        together = volume(other for other in outer if other in ordered)  # so many rows have to share a task
        lanes = self.lanes_for(width, self.kernel.stages)
        if axis in ordered:
            self.scattered = None if writer.any_size else _scattered_values(first)
            lanes = min(lanes, ORDERED_LANES) if self.scattered else 1
        long = next((p for p in self.kernel.passes if p.axes and likely(extent(p.axes[0])) > 2 * ROWS_AT_ONCE), None)
        long = None if first.is_running else long
        tile = max(likely(self.per_task(likely(self.row_cost))) // lanes, 1) * lanes
        if long:
            tile = COLUMN_TILE
        elif axis in ordered:
            tile = WHOLE_ROW
        elif ordered:
            tile = max(
                min(tile, likely(self.per_task(likely(self.row_cost * together))) // lanes * lanes), ORDERED_TILE
            )
        elif outer and not first.serial and self.is_transposed(axis):
            tile = min(tile, TRANSPOSED_TILE)
        if isinstance(width, int) and width > tile:  # equal tiles balance better
            tile = -(-width // -(-width // tile) // lanes) * lanes
        tiles = 1 if tile == WHOLE_ROW else sizes.ceildiv(width, tile)
        per_task = self.per_task(self.row_cost * sizes.minimum(width, tile) * together) * sizes.maximum(together, 1)
        task, start = "task", "0"
        stop: int | str = width if isinstance(width, int) else writer.size(width)
        if tiles != 1 or writer.any_size or not (outer or likely(width) < 2 * lanes):
            if outer:
                writer.line(f"share = {writer.quotient('task', tiles)}")
                writer.line(f"start = (task - share * {writer.size(tiles)}) * {writer.size(tile)}")
                task = "share"
            else:
                writer.line(f"start = {writer.hole(Sum({} if tiles == 1 else {'task': tile}, required=()))}")
            writer.line(f"stop = minimum(start + {writer.size(tile)}, {writer.size(width)})")
            start, stop = "start", "stop"
        span_args = axis, start, stop, lanes, width % lanes if isinstance(width, int) else None
        with self.rows(outer, self.share(outer, task, per_task)):
            if long:
                self.reduce_in_blocks(long, tile + lanes, start, self.spans(*span_args, narrow=False))
            else:
                for span in self.spans(*span_args, narrow=True):
                    self.passes_across(span.lanes)
        return sizes.ceildiv(volume(outer), per_task) * tiles

    def prefetch_ahead(self, part: Pass, later: dict[Atom, Dim]) -> None:
        span = self.writer.span
        count = volume(self.kernel.axes) * volume(part.axes)
        if span and likely(count) >= (BEYOND_CACHES if isinstance(count, int) else STREAMING):
            for node in dict.fromkeys(node for stage in part.stages for node in stage.loads):
                if not node.args and sizes.coefficient(node.index, span.axis) == 1 and node.what in self.kernel.reads:
                    self.writer.prefetch(node.what, sizes.substitute(node.index, later), "x")

    def is_transposed(self, axis: Atom) -> bool:
        return any(stride > 8 for stage in self.kernel.stages for stride in loop_nests.strides(stage, axis))

    def passes_across(self, lanes: int) -> None:
        first, *others = self.kernel.passes
        accumulators = self.sweep(first, lanes)
        has_ending = any(not stage.is_running for stage in accumulators)
        with self.writer.variant() if has_ending and self.writer.any_size else nullcontext():
            self.finish(accumulators, fold=False)
            for part in others:
                self.finish(self.sweep(part, lanes), fold=False)

    def sweep(self, part: Pass, lanes: int) -> dict[Stage, Accumulator]:
        """The loops of a pass, in which each lane has a row of its own."""
        accumulators = self.accumulators(part)
        for accumulator in accumulators.values():
            accumulator.start(lanes)
        with self.plain_loops([(axis, self.end_of(part, axis)) for axis in part.axes]):
            self.points(part, accumulators)
        return accumulators

    def reduce_in_blocks(self, part: Pass, room: int, start: str, spans: Iterator[Span]) -> None:
        """A long column reduction sweeps a few rows at a time, and keeps its running results in scratch memory."""
        writer, (first, *others) = self.writer, part.axes
        accumulators = self.accumulators(part)
        kept = {name: writer.scratch(Buffer(a.dtype, room), room) for a in accumulators.values() for name in a.names}
        writer.line(f"length = {self.end_of(part, first)}")
        with writer.block(f"for block in range(0, maximum(length, 1), {ROWS_AT_ONCE}):"):
            for span in spans:
                at = f"{writer.index(span.axis.dim)} - {start}"
                for accumulator in accumulators.values():
                    accumulator.start(span.lanes)
                with writer.block("if block > 0:"):
                    for name, memory in kept.items():
                        writer.line(f"{name} = load({memory}, {at}, {span.lanes})")
                bounds = [(first, f"block, minimum(block + {ROWS_AT_ONCE}, length)")]
                with ExitStack() as stack:
                    for accumulator in () if others else accumulators.values():
                        stack.enter_context(accumulator.few_values(span.lanes))
                    with self.plain_loops(bounds + [(axis, self.end_of(part, axis)) for axis in others]):
                        self.points(part, accumulators)
                        if max(loop_nests.strides(part.stages[0], first), default=0) <= COLUMN_TILE:  # rows share pages
                            self.prefetch_ahead(part, {first: first.dim + ROWS_AT_ONCE})
                with writer.block(f"if block + {ROWS_AT_ONCE} < length:"):
                    for name, memory in kept.items():
                        writer.line(f"store({memory}, {at}, {name}, {span.lanes})")
                with writer.block("else:"), writer.variant():
                    for other in self.kernel.passes:
                        if other is part:
                            self.finish(accumulators, fold=False)
                        else:
                            self.points(other, {})
