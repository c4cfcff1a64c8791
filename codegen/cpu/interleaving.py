"""A kernel whose last axis is too short for a vector, as when each pixel becomes two.

Vectors run along the axis before it. Each place of the short axis has its own, and they are stored interleaved.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sporec.codegen.cpu.printer import ROWS_AT_ONCE, Printer
from sporec.codegen.printing.writer import Local
from sporec.codegen.schedule import loop_nests
from sporec.codegen.schedule.loops import Buffer, Kernel, Stage, extent, load, volume
from sporec.typeinfer import sizes
from sporec.typeinfer.sizes import Dim, likely

MOST_PLACES = 4  # of the short axis; and the widest stride that a load still shuffles
FEWEST_LANES, MOST_LANES = 6, 16
FEWEST_ELEMENTS = 1 << 12
MOST_TERMS = 160  # in all the copies, for the time that it takes to compile


def _interleaves(kernel: Kernel) -> bool:
    if len(kernel.axes) < 2 or likely(volume(kernel.axes)) < FEWEST_ELEMENTS:
        return False
    along, short = kernel.axes[-2:]
    count = extent(short)
    if not isinstance(count, int) or not 1 < count <= MOST_PLACES or likely(extent(along)) < FEWEST_LANES:
        return False
    if any(likely(extent(axis)) > 2 * ROWS_AT_ONCE for part in kernel.passes for axis in part.axes):
        return False
    return count * sum(len(stage.terms) for stage in kernel.stages) <= MOST_TERMS and all(
        isinstance(stage.target, Buffer)
        and not (stage.is_running or any(node.kind == "lookup" for node in stage.terms))
        and [sizes.coefficient(stage.place.index, axis) for axis in (along, short)] == [count, 1]
        and max(loop_nests.strides(stage, along), default=0) <= MOST_PLACES
        for stage in kernel.stages
    )


class _Interleaver(Printer):
    def __init__(self, printer: Printer) -> None:
        kernel, short = printer.kernel, printer.kernel.axes[-1]
        self.copies = [
            [replace(part, stages=[stage.substituted({short: at}) for stage in part.stages]) for part in kernel.passes]
            for at in range(likely(extent(short)))
        ]
        super().__init__(replace(kernel, axes=kernel.axes[:-1], passes=self.copies[0]), printer.target, printer.writer)
        self.row_cost *= len(self.copies)
        self.results: dict[object, list[str]] = defaultdict(list)

    def lanes_for(self, length: Dim, stages: Sequence[Stage], folds: bool = False) -> int:
        return min(super().lanes_for(length, stages, folds), MOST_LANES)

    def put(self, stage: Stage, value: Local) -> None:
        assert isinstance(stage.target, Buffer) and self.writer.span
        self.writer.bind(load(stage.target, stage.place.index), value.name, value.is_vector)
        self.results[stage.target].append(f"fill({value.name}, {self.writer.span.lanes})")

    def passes_across(self, lanes: int) -> None:
        writer, count = self.writer, len(self.copies)
        self.results.clear()
        for passes in self.copies:
            for part in passes:
                self.finish(self.sweep(part, lanes), fold=False)
        assert writer.span
        used = writer.span.count
        stored = f"{count * lanes}"
        if used:
            stored += f", {count * int(used)}" if used.isdigit() else f", {count} * ({used})"
        for stage in self.kernel.stages:
            if isinstance(stage.target, Buffer) and stage.target in self.kernel.writes:
                name, offset = writer.pointer(stage.target, stage.place.index, "y")
                values = ", ".join(self.results[stage.target])
                writer.line(f"store({name}, {writer.index(offset)}, interleave({values}), {stored})", stage.origin)


def print_interleaved(printer: Printer) -> Dim | None:
    """Write the kernel and return its number of tasks, if it is of this kind."""
    if printer.writer.any_size or not _interleaves(printer.kernel):
        return None
    return _Interleaver(printer).across_rows()
