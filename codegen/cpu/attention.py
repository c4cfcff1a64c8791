"""Fused attention as Numba source. A task takes some rows through both products and the softmax between them."""

from __future__ import annotations

import math

from sporec.codegen.cpu.matmul import MOST_ROWS, MOST_SUMS, even_blocks, multiply_block
from sporec.codegen.cpu.printer import Printer
from sporec.codegen.schedule.loops import AttentionKernel, extent
from sporec.typeinfer import sizes
from sporec.typeinfer.sizes import Dim


def print_attention(chain: AttentionKernel, printers: list[Printer]) -> Dim:
    writer, (batches, rows) = printers[0].writer, map(extent, chain.axes)
    products = [link.stages[0].matmul for link in chain.links]
    height = even_blocks(rows, MOST_ROWS // 2, math.lcm(*(matmul.tile.rows for matmul in products if matmul)))
    down, first = sizes.ceildiv(rows, height), sizes.symbol("first")
    writer.line(f"batch = {writer.quotient('task', down)}")
    writer.line(f"top = (task - batch * {writer.size(down)}) * {writer.size(height)}")
    writer.line(f"bottom = minimum(top + {writer.size(height)}, {writer.size(rows)})")
    writer.line(f"first = batch * {writer.size(rows)} + top")
    writer.bind(first, "first")
    for buffer, length in chain.row_buffers.items():
        writer.scratch(buffer, height * length, first.dim * length)
    for printer, matmul in zip(printers, products, strict=True):
        if matmul is None:
            with writer.variant():
                printer.some_rows("first, first + bottom - top")
            continue
        writer.bind(matmul.axes[0], "batch")
        columns = extent(matmul.axes[2])
        width = even_blocks(columns, MOST_SUMS // height, matmul.tile.columns)
        with writer.block(f"for start in range(0, {writer.size(columns)}, {writer.size(width)}):"):
            multiply_block(printer, matmul, height, width)
    return batches * down
