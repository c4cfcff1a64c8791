"""A loop that an operator or a decomposition can use in any mode. Compiled code keeps it as a loop."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from sporec._core.primitives import control
from sporec._core.tensors.tensor import Tensor, from_value, value_of
from sporec._core.tensors.trace import current
from sporec._ops.array.shaping import reshape
from sporec.typeinfer import sizes
from sporec.typeinfer.sizes import Dim


def counted_loop(count: Dim, body: Callable[..., Sequence[Tensor]], *state: Tensor) -> Sequence[Tensor]:
    """`state = body(index, *state)`, `count` times. The body keeps the types, and writes to nothing."""
    if not (trace := current()) or trace.is_eager:
        for index in range(sizes.likely(count)):
            state = tuple(body(index, *state))
        return state
    always, types = trace.constant(True), [x._type for x in state]
    inputs = [value_of(trace, x) for x in state]
    with trace.nested() as graph:
        symbol = trace.symbol("i", count)
        following = body(symbol.dim, *(from_value(trace, trace.parameter(kind, trace.region)) for kind in types))
        pairs = zip(following, types, strict=True)
        graph.results = [always, *(value_of(trace, reshape(x, kind.shape)) for x, kind in pairs)]
    node = trace.add(control.loop, [always, *inputs], types, index=symbol, count=count)
    node.regions = (graph,)
    return [from_value(trace, value) for value in node.outputs]
