"""GraphCell: a stored program as a part of a network."""

from __future__ import annotations

from functools import partial
from typing import Any

from sporec._core.aot.bundle import Bundle
from sporec._core.aot.program import Program, assemble, sizes_of
from sporec._core.tensors.parameter import ParameterTuple
from sporec._core.tensors.replay import Replay
from sporec._core.tensors.tensor import Tensor, from_value, value_of, write
from sporec._core.tensors.trace import Trace, current
from sporec._ops.operands import as_tensor
from sporec.nn.cell import Cell


def _inline(program: Program, trace: Trace, inputs: list[Tensor], weights: ParameterTuple) -> Any:
    symbols = sizes_of(program.inputs, program.input_types, [x._type for x in inputs])
    tensors = [*inputs, *weights]
    values = Replay(trace, symbols).run(program.graph, [value_of(trace, x) for x in tensors])
    results = [from_value(trace, value) for value in values]
    for at, final in zip(program.written, results[len(program.output_types) :], strict=True):
        write(tensors[at], final)
    return assemble(program.result, results)


class GraphCell(Cell):
    """Runs the graph of what `load` returned, on the present device, with Parameters of its own."""

    def __init__(self, graph: Bundle, params_init: dict[str, Tensor] | None = None) -> None:
        super().__init__()
        if not isinstance(graph, Bundle):
            raise TypeError(f"graph must be what mindspore.load returned, got {type(graph).__name__}")
        self._run = partial(_inline, graph._program())  # guards do not look into it
        self.weights = ParameterTuple(weight.clone() for weight in graph._weights)
        own = self.parameters_dict()
        for name, value in (params_init or {}).items():
            if name not in own:
                raise ValueError(f"the graph has no parameter {name!r}")
            own[name].set_data(value)

    def construct(self, *inputs: Any) -> Any:
        if trace := current():
            return self._run(trace, [*map(as_tensor, inputs)], self.weights)
        return self._compiled()(*inputs)
