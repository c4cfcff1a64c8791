"""Internal: from a typed graph to kernels and a plan."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from sporec.codegen.cpu.printer import print_kernel
from sporec.codegen.fusion import fuse
from sporec.codegen.lowering import lower
from sporec.codegen.planning import make_plan
from sporec.ir.graph import Graph
from sporec.runtime.plan import Plan
from sporec.runtime.target import Target
from sporec.typeinfer.sizes import Atom


def generate(graph: Graph, symbols: Sequence[Atom], written_back: Mapping[int, int], target: Target) -> Plan:
    schedule = lower(graph, written_back)
    fuse(schedule)
    output_types = [value.type for at, value in enumerate(graph.results) if at not in written_back]
    return make_plan(schedule, symbols, output_types, lambda kernel: print_kernel(kernel, target))
