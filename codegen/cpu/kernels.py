"""From a step of the schedule to the source of its CPU kernel."""

from __future__ import annotations

from sporec.codegen.cpu.matmul import print_attention, print_matmul, print_winograd
from sporec.codegen.cpu.printer import Printer
from sporec.codegen.cpu.transposes import print_transpose
from sporec.codegen.cpu.writer import CpuWriter
from sporec.codegen.printing import sorting, user_kernels
from sporec.codegen.printing.writer import cache_key, dtype_name, indented, title
from sporec.codegen.schedule.loops import AttentionKernel, Fill, Kernel, Launched, Sort, UserLaunch
from sporec.codegen.schedule.planning import Launch
from sporec.runtime.plan import KernelSource
from sporec.runtime.target import Target
from sporec.typeinfer import sizes

FILL_TASK, SORT_TASK = 1 << 14, 1 << 9  # elements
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
        f"y, count, stride, length, each = buffer(args[0], {dtype}), args[1], args[2], args[3], args[4]",
        "for i in range(task * each, minimum((task + 1) * each, count)):",
        "    for j in range(0, length - 15, 16):",
        f"        store(y, i * stride + j, {dtype}({step.number}), 16)",
        "    for j in range(length & -16, length):",
        f"        store(y, i * stride + j, {dtype}({step.number}), 1)",
    ]
    each = FILL_TASK // (sizes.likely(step.length) + 16) + 1
    arguments = [(step.target, step.start), *((None, size) for size in (step.count, step.stride, step.length, each))]
    return Launch(_as_source("fill", lines), arguments, sizes.ceildiv(step.count, each), 0, [])


def _print_sort(step: Sort) -> Launch:
    (rows, length, _), names = step.shape, [*sorting.PARAMETERS, "each"]
    lines = [
        "args = words_at(args_address)",
        *(f"{name} = args[{at}]" for at, name in enumerate(names)),
        "for row in range(task * each, minimum((task + 1) * each, rows)):",
        *("    " + line for line in sorting.row_lines(step)),
    ]
    each = SORT_TASK // (sizes.likely(length) + 1) + 1
    return Launch(_as_source("sort", lines), [*sorting.arguments(step), (None, each)], sizes.ceildiv(rows, each), 0, [])


def _print_user_kernel(step: UserLaunch) -> Launch:
    body, tasks = user_kernels.lines_and_tasks(step, "cpu")
    unpacked = [f"{name} = args[{at}]" for at, name in enumerate(user_kernels.parameters(step))]
    source = _as_source(f"user_{step.name}", ["args = words_at(args_address)", *unpacked, *body])
    return Launch(source, user_kernels.arguments(step), tasks, 0, [])


def print_step(step: Launched, target: Target, runs_rarely: bool) -> Launch:
    if isinstance(step, Fill):
        return _print_fill(step)
    if isinstance(step, UserLaunch):
        return _print_user_kernel(step)
    if isinstance(step, Sort):
        return _print_sort(step)
    assert isinstance(step, Kernel)
    any_size = runs_rarely and not step.stages[0].matmul
    writer = CpuWriter({axis for kernel in getattr(step, "links", [step]) for axis in kernel.every_axis}, any_size)
    printer = Printer(step, target, writer)
    if isinstance(step, AttentionKernel):
        tasks = print_attention(step, [Printer(link, target, writer) for link in step.links])
    elif matmul := step.stages[0].matmul:
        tasks = print_winograd(printer, matmul) if matmul.winograd else print_matmul(printer, matmul)
    else:
        tasks = printer.along_rows() if step.along_rows else print_transpose(printer) or printer.across_rows()
    source = _as_source(title(step), writer.lines())
    return Launch(source, writer.arguments, tasks, writer.scratch_bytes, printer.failures)
