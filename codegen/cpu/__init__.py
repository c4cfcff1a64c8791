"""Internal: Numba source for the CPU."""

from __future__ import annotations

from sporec.codegen.cpu.printer import Printer
from sporec.codegen.cpu.products import choose_tile, print_chain, print_product, print_winograd
from sporec.codegen.cpu.writer import CpuWriter
from sporec.codegen.loops import Chain, Fill, Kernel, Launched
from sporec.codegen.planning import Launch
from sporec.codegen.writer import cache_key, dtype_name, indented, title
from sporec.runtime.plan import KernelSource
from sporec.runtime.target import Target

__all__ = ["choose_tile", "print_step"]

PRELUDE = "from numba import njit\n\nfrom sporec.codegen.cpu.intrinsics import *\n\n\n"


def _as_source(name: str, lines: list[str]) -> KernelSource:
    body = indented([*lines, "return 0"])
    header = f'@njit(nogil=True, error_model="numpy")\ndef {name}(args_address, task, scratch):\n'
    return KernelSource(name, PRELUDE, header + body, cache_key("cpu", body))


def _print_fill(step: Fill) -> Launch:
    """All sizes are arguments, so that one kernel serves every border of a network."""
    dtype = dtype_name(step.target.dtype)
    lines = [
        "args = words_at(args_address)",
        f"y, count, stride, length = buffer(args[0], {dtype}), args[1], args[2], args[3]",
        "for i in range(count):",
        "    for j in range(0, length - 15, 16):",
        f"        store(y, i * stride + j, {dtype}({step.number}), 16)",
        "    for j in range(length & -16, length):",
        f"        store(y, i * stride + j, {dtype}({step.number}), 1)",
    ]
    arguments = [(step.target, step.start), (None, step.count), (None, step.stride), (None, step.length)]
    return Launch(_as_source("fill", lines), arguments, 1, 0, [])


def print_step(step: Launched, target: Target, runs_rarely: bool) -> Launch:
    if isinstance(step, Fill):
        return _print_fill(step)
    assert isinstance(step, Kernel)
    any_size = runs_rarely and not step.stages[0].product
    writer = CpuWriter({axis for kernel in getattr(step, "links", [step]) for axis in kernel.every_axis}, any_size)
    printer = Printer(step, target, writer)
    if isinstance(step, Chain):
        tasks = print_chain(step, [Printer(link, target, writer) for link in step.links])
    elif product := step.stages[0].product:
        tasks = print_winograd(printer, product) if product.winograd else print_product(printer, product)
    else:
        tasks = printer.along_rows() if step.along_rows else printer.across_rows()
    source = _as_source(title(step), writer.lines())
    return Launch(source, writer.arguments, tasks, writer.scratch_bytes, printer.failures)
