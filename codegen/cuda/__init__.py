"""Internal: `@cuda.jit` source for the GPU."""

from __future__ import annotations

from sporec.codegen.backend import Backend
from sporec.codegen.cuda import kernels, matmul
from sporec.codegen.schedule.loops import Launched, Traits
from sporec.codegen.schedule.planning import Launch


class CudaBackend(Backend):
    @property
    def traits(self) -> Traits:
        return Traits(matmul.choose_tile, matmul.weight_panel, True, self.target.has("cublas"))

    def print_step(self, step: Launched, runs_rarely: bool) -> Launch:
        return kernels.print_step(step)


BACKEND = CudaBackend
