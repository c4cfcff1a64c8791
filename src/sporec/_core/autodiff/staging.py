"""Running, in eager mode, a transform that needs a function's whole graph with its control flow."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sporec._core.autodiff.recording import Recording
from sporec._core.ir.graph import Graph, Value
from sporec._core.tensors.custom_vjp import tensors_in, with_tensors
from sporec._core.tensors.replay import Replay
from sporec._core.tensors.tensor import from_value, value_of, write
from sporec._core.tensors.trace import current, transparent
from sporec.frontend import trace_call


def staged(function: Callable[..., Any], *args: Any) -> Any:
    """`function(*args)`. Unless code is being compiled, the front end makes its graph, which is then evaluated."""
    outer = current()
    if outer and not outer.is_eager:
        return function(*args)
    found: list[Any] = []
    returned: list[Value] = []

    @transparent
    def run(*args: Any) -> None:
        trace = current()
        assert trace
        with trace.setting(differentiating=outer.differentiating if outer else 0):
            found[:] = [function(*args)]
        returned[:] = [value_of(trace, x) for x in tensors_in(found)]

    traced, recording = trace_call(run, args, {}, None), outer or Recording()
    graph, written = traced.graph, traced.results.written_back

    def evaluate() -> Any:
        inputs = [value_of(recording, item.tensor) for item in traced.inputs]
        values = Replay(recording).run(Graph(graph.parameters, graph.nodes, graph.results + returned), inputs)
        for output, at in written.items():
            write(traced.inputs[at].tensor, from_value(recording, values[output]))
        return with_tensors(found[0], [from_value(recording, value) for value in values[len(graph.results) :]])

    if isinstance(recording, Recording) and recording is not outer:
        return recording.record(evaluate, keeps_inputs=False)
    return evaluate()
