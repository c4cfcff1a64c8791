"""Fused attention: the two products of an attention node and the softmax between them, a few rows at a time.

What passes between the three, such as the scores, then never exists whole. They stay apart if something else reads it,
as a backward pass does.
"""

from __future__ import annotations

from collections import Counter

from sporec._core.ir.graph import Node
from sporec.codegen.schedule import loops
from sporec.codegen.schedule.loops import (
    AttentionKernel,
    Buffer,
    Kernel,
    Matmul,
    Step,
    Term,
    extent,
    reads_of,
    volume,
    writes_of,
)
from sporec.typeinfer import sizes
from sporec.typeinfer.shapes import ravel
from sporec.typeinfer.sizes import Atom, Dim


def _product(step: Step) -> Matmul | None:
    return step.stages[0].matmul if type(step) is Kernel else None


def _reads_own_row(node: Term, row_axes: tuple[Atom, ...], length: Dim) -> bool:
    row = ravel([axis.dim for axis in row_axes], tuple(map(extent, row_axes)))
    return not node.args and sizes.symbols_in(node.index - row * length).isdisjoint(row_axes)


def _fused(first: Step, middle: Step, last: Step, readers: Counter[Buffer]) -> AttentionKernel | None:
    """The three as one kernel, if each row needs only itself and nothing else reads what passes between them."""
    scores, values = _product(first), _product(last)
    if not (scores and values and isinstance(first, Kernel) and isinstance(last, Kernel)):
        return None
    if type(middle) is not Kernel or not middle.along_rows or middle.writes != [values.left.what]:
        return None
    rows, length, private = scores.axes[:2], extent(scores.axes[2]), [*first.writes, *middle.writes]
    if list(map(extent, rows)) != list(map(extent, values.axes[:2])) or volume(middle.axes) != volume(rows):
        return None
    reads = [(node, middle.axes) for stage in middle.stages for node in stage.loads if node.what in private]
    inside = Counter(buffer for kernel in (first, middle, last) for buffer in kernel.reads)
    if (
        any(readers[buffer] != inside[buffer] or buffer.size != scores.sums.size for buffer in private)
        or any(not stage.whole or not isinstance(stage.target, Buffer) for stage in first.stages + middle.stages)
        or any(node.what in private for stage in last.stages for node in stage.loads)
        or values.right in private
        or not all(_reads_own_row(*read, length) for read in [*reads, (values.left, values.axes[:2])])
    ):
        return None
    outside = [buffer for buffer in inside if buffer not in private]
    passes = first.passes + middle.passes + last.passes
    return AttentionKernel(
        rows, passes, False, outside, last.writes, dict.fromkeys(private, length), set(), (first, middle, last)
    )


def _readers(steps: list[Step]) -> Counter[Buffer]:
    return Counter(buffer for step in loops.walk_steps(steps) for buffer in reads_of(step))


def fuse_attention(steps: list[Step], readers: Counter[Buffer] | None = None) -> list[Step]:
    readers = _readers(steps) if readers is None else readers
    result: list[Step] = []
    writer: dict[Buffer, Step] = {}
    first_products: dict[Node, Step] = {}
    for step in steps:
        if isinstance(step, loops.Branch | loops.Loop):
            step.blocks = [fuse_attention(block, readers) for block in step.blocks]
        matmul = _product(step)
        if matmul and matmul.attention:
            first = first_products.setdefault(matmul.attention, step)
            middle = writer.get(matmul.left.what)
            if first is not step and middle and (fused := _fused(first, middle, step, readers)):
                result = [other for other in result if other is not first and other is not middle]
                step = fused
        result.append(step)
        writer.update(dict.fromkeys(writes_of(step), step))
    return result
