"""Sizes, branches and loops that an operator decides on at run time."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from sporec._core.primitives import arrays, control
from sporec._core.tensors.tensor import Tensor, apply, from_value, value_of
from sporec._core.tensors.trace import Trace, current
from sporec.typeinfer.sizes import Dim


def _compiling() -> Trace:
    trace = current()  # only compiled code has sizes that are not known
    assert trace and not trace.is_eager
    return trace


def size_tensor(size: Dim) -> Tensor:
    """A size as an int64 scalar."""
    return apply(arrays.size_value, size=size)


def bound_size(count: Tensor) -> Dim:
    """An int64 scalar that is not negative, as a size."""
    trace = _compiling()
    symbol = trace.symbol("n")
    trace.add(control.bind_size, [value_of(trace, count)], symbol=symbol)
    return symbol.dim


def cond(condition: Tensor, if_true: Callable[[], Tensor], if_false: Callable[[], Tensor]) -> Tensor:
    """The result of one of two functions, which give the same type. The other does not run."""
    trace, arms = _compiling(), []
    for function in (if_true, if_false):
        with trace.nested() as arm:
            arm.results = [value_of(trace, function())]
        arms.append(arm)
    node = trace.add(control.cond, [value_of(trace, condition)], [arms[0].results[0].type])
    node.regions = tuple(arms)
    return from_value(trace, node.outputs[0])


def while_loop(condition: Callable[..., Tensor], step: Callable[..., Sequence[Tensor]], *state: Tensor) -> list[Tensor]:
    """`state = step(*state)` for as long as `condition(*state)` holds. A step keeps the types."""
    trace, types = _compiling(), [x._type for x in state]
    inputs = [value_of(trace, x) for x in (condition(*state), *state)]
    with trace.nested() as body:
        index = trace.symbol("i")
        following = step(*(from_value(trace, trace.parameter(kind, trace.region)) for kind in types))
        body.results = [value_of(trace, x) for x in (condition(*following), *following)]
    node = trace.add(control.loop, inputs, types, index=index, count=None)
    node.regions = (body,)
    return [from_value(trace, value) for value in node.outputs]
