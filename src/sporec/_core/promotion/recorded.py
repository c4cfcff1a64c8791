"""The entry of a call that is promoted while a gradient is being recorded: its guards, and then one node."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from sporec._core.autodiff.recording import Recording
from sporec._core.autodiff.subgraphs import Subgraph
from sporec._core.jit.entry import MISS, Entry, Writer, finished_entry
from sporec._core.primitives import control
from sporec._core.promotion.entries import quietly_compiled
from sporec._core.promotion.speculation import place_of
from sporec._core.sites.site import Refused, Request
from sporec._core.tensors.custom_vjp import map_tensors
from sporec._core.tensors.tensor import Tensor, apply, from_array, from_value, like, value_of, view_of, write
from sporec._core.tensors.trace import Untraced, current
from sporec.frontend import Traced, boundary
from sporec.runtime.interrupts import pass_on_signal
from sporec.typeinfer import sizes


def _gapped_strides(x: Tensor) -> Any:
    """In bytes, or None if it is dense."""
    is_dense = x._traced.is_dense if x._traced else x._address
    return None if is_dense else x.strides


def untraced_arguments(request: Request) -> Request:
    """With real tensors of the same types and strides. Their elements are never read."""
    made: dict[int, Tensor] = {}

    def untraced(x: Tensor) -> Tensor:
        if x._traced and id(x) not in made:
            array = np.empty(x.shape, x.dtype.numpy)
            if strides := _gapped_strides(x):
                array = np.lib.stride_tricks.as_strided(array, x.shape, strides)
            made[id(x)] = like(x, from_array(array))
        return made.get(id(x), x)

    return request._replace(args=map_tensors(untraced, request.args), kwargs=map_tensors(untraced, request.kwargs))


def _record(subgraph: Subgraph, inputs: Sequence[Tensor], dims: tuple[int, ...], written: dict[int, int]) -> Any:
    """The graph's results, or MISS. `written` says which of them go to which inputs."""
    trace = current()
    assert isinstance(trace, Recording)
    if written:
        storages = [view_of(trace, x).storage for x in inputs]
        if any(storages.count(storages[at]) > 1 for at in written.values()):
            return MISS
    values = [value_of(trace, x) for x in inputs]
    real = tuple(map(trace.concrete, values))
    try:
        with Untraced():
            results = subgraph.forward(real, dims)
    except Exception as error:  # a check has failed, and the eager call will say which
        pass_on_signal(error)
        return MISS
    node = trace.add_computed(control.compiled_call, values, results, {"subgraph": subgraph, "sizes": dims})
    outputs = [from_value(trace, value) for value in node.outputs]
    for output, at in written.items():
        write(inputs[at], outputs[output])
    return outputs


class _RecordedWriter(Writer):
    def __init__(self, traced: Traced, stops_gradients: bool) -> None:
        super().__init__(traced)
        self._stops_gradients = stops_gradients

    def other_layout(self, variable: str, tensor: Tensor, has_fixed_shape: bool) -> str:
        strides = f"{self.name(_gapped_strides)}({variable})"
        if tensor._address or has_fixed_shape:
            return f"{strides} != {_gapped_strides(tensor)}"
        return f"{strides} is None"

    def alias_guards(self) -> None:
        if self.traced.arguments.merged:
            raise Refused("it has a tensor under two names")

    def call(self) -> None:
        symbols, written = self.traced.arguments.symbols, self.traced.results.written_back
        forward, backward = partial(quietly_compiled, keeps_signs=True), partial(quietly_compiled, keeps_signs=False)
        subgraph = Subgraph(self.traced.graph, symbols, forward, backward)
        inputs = "".join(f"{self.input(item)}, " for item in self.traced.inputs)
        dims = "".join(f"{symbol.name}, " for symbol in symbols)
        self.lines.append(f"made = {self.name(_record)}({self.name(subgraph)}, ({inputs}), ({dims}), {written})")
        self.lines.append("if made is MISS: return MISS")
        self.lines.append(f"return {self.result(self.traced.results.recipe, {})}")

    def output(self, at: int) -> str:
        return f"made[{at}]"

    def output_number(self, at: int) -> str:
        return f"made[{at}].item()"

    def view(self, base: str, recipe: boundary.Viewed) -> str:
        for step in recipe.steps:
            if step.stops_gradient != self._stops_gradients:
                raise Refused("it returns a view that was made without a gradient")
            listed = {name: "".join(f"{self.size(dim)}, " for dim in dims) for name, dims in step.attrs.items()}
            attrs = ", ".join(f"{name}=({dims})" for name, dims in listed.items())
            base = f"{self.name(apply)}({self.name(step.primitive)}, {base}, {attrs})"
        return base


def recorded_entry(traced: Traced, request: Request) -> Entry:
    assert request.recording
    for node in traced.graph.walk():
        if node.primitive is control.custom_vjp and node.attrs.get("is_users"):
            raise Refused(f"its backward pass calls a hook or a bprop{place_of(node)}")
    result_sizes = [size for value in traced.graph.results for size in value.type.shape]
    if not sizes.symbols_in(*result_sizes) <= set(traced.arguments.symbols):
        raise Refused("the shape of its result depends on the data")
    return finished_entry(_RecordedWriter(traced, request.recording.stops_gradients), None, may_raise=False)
