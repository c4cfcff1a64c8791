"""The back end of a toy target. It borrows the CPU's printer, and keeps every default of the schedule."""

from dataclasses import replace
from functools import partial

from sporec.codegen.backend import Backend
from sporec.codegen.cpu import kernels, matmul
from sporec.codegen.schedule.loops import Traits
from sporec.runtime.cpu.loader import kernel_codes
from sporec.runtime.toy import CORE, SCRATCH_BYTES


class ToyBackend(Backend):
    @property
    def traits(self):
        return Traits(
            choose_tile=partial(matmul.choose_tile, CORE),
            weight_panel=partial(matmul.vector_lanes, CORE),
            starves=lambda tasks, work_each: False,  # it has one core
            piece_cost=1 << 16,
            checks_late=True,
        )

    def print_steps(self, steps, compact):
        launches = kernels.print_steps(steps, CORE, compact)
        assert all(launch.scratch_bytes <= SCRATCH_BYTES for launch in launches)
        return [replace(x, source=replace(x.source, source="# for the toy\n" + x.source.source)) for x in launches]

    def machine_code(self, kernels):
        return [("kernel", code) for code in kernel_codes(kernels, CORE)]


BACKEND = ToyBackend
