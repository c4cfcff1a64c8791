"""A kernel whose rows all look up the same columns, as resizing and mirrored margins do.

A task works out the places once, in a table. Places that lie close together are then one or two loads and a shuffle.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sporec.codegen.cpu.printer import Printer
from sporec.codegen.cpu.writer import CpuWriter
from sporec.codegen.printing.writer import Span
from sporec.codegen.schedule.loops import Buffer, Term, extent, volume, walk_terms
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import int32
from sporec.typeinfer.sizes import Atom, Dim, likely

LANES = 8  # of the widest shuffle with AVX2
ENTRY = "2 * left"  # of a table, for the vector that starts at the column `left`
FEWEST_ROWS = 4
ROWS_PER_TASK, FEWEST_TASKS = 32, 4  # each task fills its own tables
WIDEST = 1 << 14  # columns; wider tables would leave the cache
FEWEST_ELEMENTS = 1 << 12


class _Picks(NamedTuple):
    """The part of a load's offset that differs between lanes."""

    offsets: Dim
    limit: int  # of the offsets, which are not negative
    reach: int  # how many elements are loaded to be shuffled


def _symbols_of(*nodes: Term) -> frozenset[Atom]:
    return sizes.symbols_in(*(part.index for part in walk_terms(*nodes)))


def _picks_of(node: Term, in_lanes: set[Atom], can_shuffle: bool) -> _Picks | None:
    slopes = {symbol: sizes.coefficient(node.index, symbol) for symbol in sizes.symbols_in(node.index) & in_lanes}
    if not all(isinstance(slope, int) and slope > 0 for slope in slopes.values()):
        return None
    offsets = node.index - sizes.substitute(node.index, dict.fromkeys(slopes, 0))
    limit = sizes.substitute(offsets, {symbol: extent(symbol) - 1 for symbol in slopes}) + 1
    if not isinstance(limit, int) or not 0 < limit < 1 << 31:
        return None
    return _Picks(offsets, limit, min(limit, 2 * LANES) if can_shuffle and node.dtype.itemsize == 4 else 0)


@contextmanager
def _columns(printer: Printer) -> Iterator[None]:
    writer, column = printer.writer, printer.kernel.axes[-1]
    with writer.block(f"for left in range(0, {writer.size(extent(column))}, {LANES}):"):
        writer.line(f"j = minimum(left, {writer.size(extent(column) - LANES)})  # the last vector overlaps")
        writer.bind(column, "j", is_vector=True)
        writer.span = Span(column, LANES, None)
        yield
    writer.span = None


def _write_entry(writer: CpuWriter, picks: _Picks, table: str) -> None:
    """As `load_picked` reads it."""
    places, start = writer.fresh("places"), writer.fresh("start")
    writer.line(f"{places} = int32({writer.index(picks.offsets, in_every_lane=True)})")
    writer.line(f"{start} = minimum(fold_min({places}), int32({writer.size(picks.limit - picks.reach)}))")
    writer.line(f"store({table}, {ENTRY}, {places} - {start}, {LANES})")
    writer.line(f"store({table}, {ENTRY} + {LANES}, {start}, 1)")
    writer.line(f"store({table}, {ENTRY} + {LANES + 1}, fold_max({places}) - {start}, 1)")


def _print(printer: Printer, across: list[Term], picked: dict[Term, _Picks]) -> Dim:
    writer, (*outer, column) = printer.writer, printer.kernel.axes
    room = 2 * (extent(column) + LANES)
    tables = {picks: writer.scratch(Buffer(int32, room), room) for picks in dict.fromkeys(picked.values())}
    with _columns(printer):
        for lookup in across:
            writer.value(lookup)
        for picks, table in tables.items():
            _write_entry(writer, picks, table)
    fewest = min(ROWS_PER_TASK, max(likely(volume(outer)) // FEWEST_TASKS, FEWEST_ROWS))
    per_task = sizes.maximum(printer.per_task(printer.row_cost * extent(column)), fewest)
    with printer.rows(outer, printer.share(outer, "task", per_task)), _columns(printer):
        for node, picks in picked.items():
            for lookup in node.args:
                if lookup not in across:
                    writer.value(lookup)
            (memory, offset), name = writer.pointer(node.what, node.index - picks.offsets, "x"), writer.fresh("v")
            writer.line(
                f"{name} = load_picked({memory}, {writer.index(offset)}, {tables[picks]}, {ENTRY}, {picks.reach})"
            )
            writer.bind(node, name, is_vector=True)
        printer.points(printer.kernel.passes[0], {})
    return sizes.ceildiv(volume(outer), per_task)


def print_shared_lookups(printer: Printer) -> Dim | None:
    """Write the kernel and return its number of tasks, if it is of this kind."""
    kernel = printer.kernel
    if len(kernel.axes) < 2 or len(kernel.passes) > 1 or kernel.in_place or printer.writer.any_size:
        return None
    if any(stage.reduction or stage.serial or not isinstance(stage.target, Buffer) for stage in kernel.stages):
        return None
    *outer, column = kernel.axes
    if (
        not isinstance(width := extent(column), int)
        or not LANES <= width <= WIDEST
        or likely(volume(outer)) < FEWEST_ROWS
    ):
        return None
    terms = list(dict.fromkeys(node for stage in kernel.stages for node in stage.terms))
    across = [node for node in terms if node.kind == "lookup" and column in _symbols_of(node)]
    if not across or not _symbols_of(*across).isdisjoint(outer) or likely(volume(kernel.axes)) < FEWEST_ELEMENTS:
        return None
    if any(
        node.kind == "load" and node.what not in kernel.reads
        for node in walk_terms(*(n for n in terms if n.kind == "lookup"))
    ):
        return None  # a stage's places come from an earlier one
    in_lanes, can_shuffle = {column, *(node.what for node in across)}, printer.target.vector_bytes >= 4 * LANES
    readers = (node for node in terms if node.kind == "load" and not set(node.args).isdisjoint(across))
    picked = {node: picks for node in readers if (picks := _picks_of(node, in_lanes, can_shuffle))}
    return _print(printer, across, picked) if picked else None
