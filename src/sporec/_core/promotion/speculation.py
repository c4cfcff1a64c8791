"""Tracing a call as a trial, which leaves no sign of itself, and gives a graph only if that can stand for the call."""

from __future__ import annotations

from sporec._core.ir.graph import Node
from sporec._core.promotion.watchdog import Watchdog
from sporec._core.sites.site import Refused, Request
from sporec._core.tensors.trace import Trace
from sporec.frontend import Traced, trace_call
from sporec.frontend.dynamic_shapes import DynamicPlaces

MOST_NODES = 20_000  # more would take longer to compile than the calls within take, each on its own


def speculate(request: Request, dynamic_places: DynamicPlaces | None = None) -> Traced:
    def prepare(trace: Trace) -> None:
        trace.is_speculative = True
        trace.most_nodes = MOST_NODES
        if request.recording:
            trace.differentiating = request.recording.differentiating
            trace.paused = request.recording.paused
            trace.allows_routines = False  # they have no gradient

    def trace() -> Traced:
        return trace_call(request.function, request.args, request.kwargs, None, dynamic_places, prepare=prepare)

    traced = Watchdog().watching(trace)
    for step in traced.host_steps:
        raise Refused(f"{step.attrs['function'].__name__} has to run in Python{place_of(step)}")
    if traced.arguments.merged and traced.results.returns_input:
        raise Refused("it has a tensor under two names, and returns one of them")
    return traced


def place_of(node: Node) -> str:
    return f" ({node.origin.place})" if node.origin else ""
