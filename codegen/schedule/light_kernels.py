"""The kernels of a plan that do too little for their speed to matter."""

from __future__ import annotations

from sporec.codegen.schedule.loops import Kernel, Step, volume
from sporec.typeinfer.sizes import Dim, likely

LIGHT_SHARE = 1 / 400  # of the plan's work
COMPACT_RESULT_COST = 64  # what compact code may add for each result, with masked stores and gathers


def _work(kernel: Kernel) -> Dim:
    """In the units of `Stage.cost`, in which a product's multiply-add counts as one."""
    total: Dim = 0
    for link in getattr(kernel, "links", [kernel]):
        total += volume(link.axes) * link.row_cost
        if matmul := link.stages[0].matmul:
            total += volume([*matmul.axes, *matmul.depth])
    return total


def _results(kernel: Kernel) -> Dim:
    each_row = sum(1 if stage.reduction else volume(part.axes) for part in kernel.passes for stage in part.stages)
    return volume(kernel.axes) * each_row


def light_kernels(steps: list[Step]) -> list[Kernel]:
    """The smallest ones, up to `LIGHT_SHARE` in all. Only work that is known counts: none in a loop or a branch."""
    known = {step: work for step in steps if isinstance(step, Kernel) and isinstance(work := _work(step), int)}
    allowance = sum(known.values()) * LIGHT_SHARE
    costs = {kernel: work + COMPACT_RESULT_COST * likely(_results(kernel)) for kernel, work in known.items()}
    for cost in sorted(costs.values()):
        allowance -= cost
        if allowance < 0:  # kernels of equal cost go together, or one form would be printed in two ways
            return [kernel for kernel, own in costs.items() if own < cost]
    return list(costs)
