"""The large nodes for which the CPU has loops of its own, and the printers of their kernels."""

from __future__ import annotations

from collections.abc import Callable

from sporec._core.ir.graph import Graph, Node
from sporec.codegen.cpu.attention_token import print_join, print_token
from sporec.codegen.cpu.printer import Printer
from sporec.codegen.cpu.recurrence import print_walk
from sporec.codegen.schedule.attention_token import JoinKernel, TokenKernel, has_few_queries
from sporec.codegen.schedule.loops import Kernel
from sporec.codegen.schedule.recurrence import WalkKernel, is_walk
from sporec.typeinfer.sizes import Dim

PRINTERS: dict[type[Kernel], Callable[[Printer], Dim]] = {
    TokenKernel: print_token,
    JoinKernel: print_join,
    WalkKernel: print_walk,
}


def tuned_nodes(graph: Graph) -> set[Node]:
    return {node for node in graph.walk() if has_few_queries(node) or is_walk(node)}
