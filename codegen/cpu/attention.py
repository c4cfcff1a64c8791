"""Fused attention as Numba source. A task takes some rows through both products and the softmax between them."""

from __future__ import annotations

import math
from dataclasses import replace

from sporec.codegen.cpu.attention_reach import find_reach, may_skip
from sporec.codegen.cpu.matmul import MOST_ROWS, MOST_SUMS, even_blocks, multiply_block
from sporec.codegen.cpu.printer import Printer
from sporec.codegen.schedule.loops import AttentionKernel, Kernel, Pass, extent
from sporec.typeinfer import sizes
from sporec.typeinfer.sizes import Atom, Dim


def print_attention(chain: AttentionKernel, printers: list[Printer]) -> Dim:
    writer, (batches, rows) = printers[0].writer, map(extent, chain.axes)
    scoring, weighing, mixing = printers
    scores, values = scoring.kernel.stages[0].matmul, mixing.kernel.stages[0].matmul
    assert scores and values
    height = even_blocks(rows, MOST_ROWS // 2, math.lcm(scores.tile.rows, values.tile.rows))
    down, first = sizes.ceildiv(rows, height), sizes.symbol("first")
    writer.line(f"batch = {writer.quotient('task', down)}")
    writer.line(f"top = (task - batch * {writer.size(down)}) * {writer.size(height)}")
    writer.line(f"bottom = minimum(top + {writer.size(height)}, {writer.size(rows)})")
    writer.line(f"first = batch * {writer.size(rows)} + top")
    writer.bind(first, "first")
    for buffer, length in chain.row_buffers.items():
        writer.scratch(buffer, height * length, first.dim * length)
    writer.bind(scores.axes[0], "batch")
    writer.bind(values.axes[0], "batch")
    keys, features = extent(scores.axes[2]), extent(values.axes[2])
    seen, steps, most_keys = f"0, {writer.size(keys)}", None, MOST_SUMS // height
    if may_skip(chain):
        find_reach(scoring, scores, values)
        # A masked tail would cost the softmax more than a few hidden scores do.
        lanes = weighing.most_lanes
        writer.line(f"reach = minimum(low + (high - low + {lanes - 1}) // {lanes} * {lanes}, {writer.size(keys)})")
        writer.bind(low := sizes.symbol("low"), "low")
        writer.bind(reach := sizes.symbol("reach"), "reach")
        weighing = Printer(_between(weighing.kernel, low, reach), weighing.target, writer)
        seen, steps, most_keys = "low, reach", ("low", "high - low"), lanes

    width = even_blocks(keys, most_keys, scores.tile.columns)
    with writer.block(f"for start in range({seen}, {writer.size(width)}):"):
        multiply_block(scoring, scores, height, width)
    with writer.variant():
        weighing.some_rows("first, first + bottom - top")
    width = even_blocks(features, MOST_SUMS // height, values.tile.columns)
    with writer.block(f"for start in range(0, {writer.size(features)}, {writer.size(width)}):"):
        multiply_block(mixing, values, height, width, steps)
    return batches * down


def _between(kernel: Kernel, low: Atom, high: Atom) -> Kernel:
    """The kernel for only these columns of each row."""

    def shortened(part: Pass) -> Pass:
        moved = {axis: axis.dim + low.dim for axis in part.axes}
        return Pass(part.axes, high.dim - low.dim, [stage.substituted(moved) for stage in part.stages])

    return replace(kernel, passes=[shortened(part) if part.axes else part for part in kernel.passes])
