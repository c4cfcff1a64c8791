"""Finding the keys that a block of queries need not visit, because the masks give them a weight of exactly 0.

A task tries the scores' own formula from both ends of each row, without the product. So it serves any mask, however it
was made, at a few percent of the work that it saves.
"""

from __future__ import annotations

import math

from sporec._core.primitives import scalar
from sporec.codegen.cpu.printer import Printer
from sporec.codegen.cpu.writer import CpuWriter
from sporec.codegen.printing.writer import Span, dtype_name
from sporec.codegen.schedule.loops import AttentionKernel, Buffer, Kernel, Matmul, extent, load, volume
from sporec.typeinfer import sizes
from sporec.typeinfer.sizes import Dim

FEWEST_KEYS = 160  # with fewer, looking costs about what it saves
SCORE_LANES, SCAN_LANES = 16, 32
UNDERFLOW = 750  # so far below a row's peak, a score's exponential is 0 even in float64


def may_skip(chain: AttentionKernel) -> bool:
    """Whether there are masks, all in the first product's epilogue, and what follows is a plain softmax."""
    scoring, weighing, mixing = chain.links
    scores, values = scoring.stages[0].matmul, mixing.stages[0].matmul
    assert scores and scores.attention and values
    keys, node = extent(scores.axes[2]), scores.attention
    is_masked = node.attrs.get("is_causal") or len(node.inputs) > 4  # a variant that was spelled by hand has neither
    if not is_masked or (isinstance(keys, int) and keys < FEWEST_KEYS) or len(values.depth) != 1:
        return False
    peaked = weighing.stages[0].value
    peaked = peaked.args[0] if peaked.what is scalar.cast else peaked
    is_plain = all([extent(axis) for axis in part.axes] in ([], [keys]) for part in weighing.passes)
    return is_plain and peaked.what is scoring.stages[-1].target


def _hides_by_selecting(matmul: Matmul) -> bool:
    """Whether a hidden score is -inf whatever the product is. An added mask hides only a product that is bounded."""
    assert matmul.attention
    masks = matmul.attention.inputs[4:]
    return matmul.attention.attrs["fill"] == -math.inf and not any(mask.type.dtype.is_float for mask in masks)


def _score(writer: CpuWriter, kernel: Kernel, matmul: Matmul, name: str, product: str) -> None:
    """Sets `name` to the scores of row `i` from column `j`, were their products all `product`."""
    with writer.block(""):
        writer.bind(matmul.axes[2], "j", is_vector=True)
        writer.span = Span(matmul.axes[2], SCORE_LANES, None)
        writer.line(f"product = fill({product}, {SCORE_LANES})")
        writer.bind(kernel.stages[0].value, "product", is_vector=True)
        for stage in kernel.stages:
            assert isinstance(stage.target, Buffer)
            score = writer.value(stage.value)
            writer.bind(load(stage.target, stage.place.index), score.name, is_vector=True)
        writer.line(f"{name} = {score.name}")
        writer.span = None


def _bound_products(printer: Printer, matmul: Matmul) -> None:
    """Sets `bound` above the size of every product in the block. It is NaN if a query or a key is not finite."""
    writer, dtype = printer.writer, dtype_name(matmul.sums.dtype)
    depth, (*outer, last) = volume(matmul.depth), matmul.depth
    writer.line(f"largest_query = largest_key = spoiled = fill({dtype}(0), {SCAN_LANES})")

    def take(largest: str, values: str) -> None:
        writer.line(f"{largest} = peak({largest}, absolute({values}))")
        writer.line(f"spoiled = spoiled + {values} * {dtype}(0)")

    with printer.plain_loops([(matmul.axes[1], "top, bottom"), *((axis, writer.size(extent(axis))) for axis in outer)]):
        for _ in printer.spans(last, "0", writer.size(extent(last)), SCAN_LANES, None, narrow=False):
            take("largest_query", writer.value(matmul.left).name)
    keys, first = writer.pointer(matmul.right, matmul.right_start, "x")
    count = writer.size(sizes.ceildiv(extent(matmul.axes[2]), matmul.panel) * matmul.panel * depth)
    with writer.block(f"for j in range(0, {count}, {SCAN_LANES}):"):
        writer.line(f"some = load({keys}, {writer.index(first)} + minimum(j, {count} - {SCAN_LANES}), {SCAN_LANES})")
        take("largest_key", "some")
    largest = f"fold_peak(largest_query) * fold_peak(largest_key) * {dtype}({writer.size(2 * depth)})"
    writer.line(f"bound = {largest} + fold_sum(spoiled)")


def _bound_peak(printer: Printer, matmul: Matmul, hidden: str) -> None:
    """Sets `least_peak` to what row `i`'s peak is at least, from its first keys and from those at the diagonal."""
    writer, (_, rows, keys) = printer.writer, map(extent, matmul.axes)
    writer.line(f"least_peak = {hidden}")
    with writer.block("for probe in range(2):"):
        writer.line(f"j = probe * maximum(i + {writer.size(keys - rows + 1 - SCORE_LANES)}, 0)")
        _score(writer, printer.kernel, matmul, "above", "bound")
        _score(writer, printer.kernel, matmul, "below", "-bound")
        writer.line("least_peak = peak(least_peak, fold_peak(minimum(above, below)))")


def _is_shown(printer: Printer, matmul: Matmul, hidden: str) -> str:
    """The condition that one of the keys from `j` may count for row `i`."""
    if _hides_by_selecting(matmul):
        _score(printer.writer, printer.kernel, matmul, "above", f"{dtype_name(matmul.sums.dtype)}(nan)")
        return f"any_lane(above != {hidden})"
    _score(printer.writer, printer.kernel, matmul, "above", "bound")
    _score(printer.writer, printer.kernel, matmul, "below", "-bound")
    printer.writer.line("most = maximum(above, below)")
    gap = hidden.replace("-inf", str(UNDERFLOW))
    return f"any_lane(~((most == {hidden}) | ({gap} < least_peak - most)))"


def _keep_spoiled_values(writer: CpuWriter, values: Matmul, keys: Dim) -> None:
    """A weight of 0 times a value that is not finite is NaN, so with such a value nothing is skipped."""
    dtype, panel = dtype_name(values.right.dtype), values.panel
    name, first = writer.pointer(values.right, values.right_start, "x")
    each = writer.size(keys * panel)
    writer.line(f"poison = fill({dtype}(0), {SCAN_LANES})")
    with writer.block(f"for p in range({writer.size(sizes.ceildiv(extent(values.axes[2]), panel))}):"):
        for bounds in (f"0, low * {panel}", f"high * {panel}, {each}"):
            with writer.block(f"for j in range({bounds}, {SCAN_LANES}):"):
                place = f"{writer.index(first)} + p * {each} + minimum(j, {each} - {SCAN_LANES})"
                writer.line(f"poison = poison + load({name}, {place}, {SCAN_LANES}) * {dtype}(0)")
    with writer.block("if any_lane(poison != poison):"):
        writer.line(f"low, high = 0, {writer.size(keys)}")


def _scan_rows(scoring: Printer, scores: Matmul, last: str) -> None:
    """Sets `low` and `high` around the keys that count for the rows from `bottom - 1` up to `last`."""
    writer, keys = scoring.writer, scoring.writer.size(extent(scores.axes[2]))
    hidden = f"{dtype_name(scoring.kernel.stages[-1].value.dtype)}(-inf)"
    ends = {
        f"{keys} - {SCORE_LANES}, high - {SCORE_LANES}, -{SCORE_LANES}": f"high = j + {SCORE_LANES}",
        f"0, minimum(low, high), {SCORE_LANES}": "low = j",
    }
    writer.line(f"low, high = {keys}, 0")
    with writer.block(f"for i in range(bottom - 1, {last} - 1, -1):"):
        writer.bind(scores.axes[1], "i")
        if not _hides_by_selecting(scores):
            _bound_peak(scoring, scores, hidden)
        for bounds, found in ends.items():
            with writer.block(f"for edge in range({bounds}):"):
                writer.line(f"j = minimum(maximum(edge, 0), {keys} - {SCORE_LANES})")
                with writer.block(f"if {_is_shown(scoring, scores, hidden)}:"):
                    writer.line(found)
                    writer.line("break")


def find_reach(scoring: Printer, scores: Matmul, values: Matmul) -> None:
    """Sets `low` and `high` around the keys that count for the rows from `top` to `bottom`."""
    writer, count = scoring.writer, extent(scores.axes[2])
    keys, unit = writer.size(count), scores.tile.columns
    writer.line(f"low, high = 0, {keys}")
    with writer.block("" if isinstance(count, int) else f"if {keys} >= {FEWEST_KEYS}:"):
        if _hides_by_selecting(scores):
            _scan_rows(scoring, scores, "top")
        else:  # a bias may hide nothing, which one row shows without a look at the products
            writer.line(f"bound, last = {dtype_name(scores.sums.dtype)}(0), bottom - 1")
            with writer.block("for attempt in range(2):"):
                _scan_rows(scoring, scores, "last")
                with writer.block(f"if attempt == 1 or high - low == {keys}:"):
                    writer.line("break")
                _bound_products(scoring, scores)
                writer.line("last = top")
        writer.line(f"low = minimum(low, high) // {unit} * {unit}")
        _keep_spoiled_values(writer, values, count)
