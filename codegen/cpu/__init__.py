"""Internal: Numba source for the CPU."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial

from sporec._core.ir.graph import Graph, Node
from sporec.codegen.backend import Backend
from sporec.codegen.cpu import kernels, matmul
from sporec.codegen.cpu.winograd_choice import winograd_nodes
from sporec.codegen.schedule.loops import Launched, Traits
from sporec.codegen.schedule.planning import Launch


class CpuBackend(Backend):
    @property
    def traits(self) -> Traits:
        return Traits(partial(matmul.choose_tile, self.target), partial(matmul.vector_lanes, self.target))

    def print_step(self, step: Launched, runs_rarely: bool) -> Launch:
        return kernels.print_step(step, self.target, runs_rarely)

    def kept_nodes(self, graph: Graph, weights: Collection[int]) -> set[Node]:
        return winograd_nodes(graph, weights)


BACKEND = CpuBackend
