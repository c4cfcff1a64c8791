"""Internal: Numba source for the CPU."""

from __future__ import annotations

import hashlib
import re
from functools import cache
from pathlib import Path

from sporec.codegen import winograd
from sporec.codegen.cpu.printer import Printer
from sporec.codegen.cpu.products import choose_tile, print_chain, print_product, print_winograd
from sporec.codegen.cpu.writer import Writer, dtype_name
from sporec.codegen.loops import Chain, Fill, Kernel
from sporec.codegen.planning import Launch
from sporec.runtime.cache import digest_of_files
from sporec.runtime.plan import KernelSource
from sporec.runtime.target import Target

__all__ = ["choose_tile", "print_step"]

PRELUDE = "from numba import njit\n\nfrom sporec.codegen.cpu.intrinsics import *\n\n\n"


def _title(kernel: Kernel) -> str:
    words = [node.what.name for stage in kernel.stages for node in stage.terms if node.kind == "apply"]
    reductions = [stage.reduction or "matmul" for stage in kernel.stages if stage.reduction or stage.product]
    return "_".join(list(dict.fromkeys([*reductions, *words]))[:4]) or "copy"


@cache
def _intrinsics_digest() -> str:
    return digest_of_files([Path(winograd.__file__), *Path(__file__).with_name("intrinsics").glob("*.py")])


def _as_source(name: str, lines: list[str]) -> KernelSource:
    body = "".join(f"    {line}\n" for line in [*lines, "return 0"])
    code = re.sub(r"(?m)^ *#.*\n", "", body)
    key = hashlib.sha256((_intrinsics_digest() + code).encode()).hexdigest()
    header = f'@njit(nogil=True, error_model="numpy")\ndef {name}(args_address, task, scratch):\n'
    return KernelSource(name, PRELUDE, header + body, key)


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


def print_step(step: Kernel | Fill, target: Target, runs_rarely: bool) -> Launch:
    if isinstance(step, Fill):
        return _print_fill(step)
    any_size = runs_rarely and not step.stages[0].product
    writer = Writer({axis for kernel in getattr(step, "links", [step]) for axis in kernel.every_axis}, any_size)
    printer = Printer(step, target, writer)
    if isinstance(step, Chain):
        tasks = print_chain(step, [Printer(link, target, writer) for link in step.links])
    elif product := step.stages[0].product:
        tasks = print_winograd(printer, product) if product.winograd else print_product(printer, product)
    else:
        tasks = printer.along_rows() if step.along_rows else printer.across_rows()
    source = _as_source(_title(step), writer.lines())
    return Launch(source, writer.arguments, tasks, writer.scratch_bytes, printer.failures)
