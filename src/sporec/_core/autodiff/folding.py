"""A counted loop for the library's own rules. In compiled code it is a loop, so its count may be symbolic."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import current
from sporec.frontend.interpreter import control_flow
from sporec.typeinfer.sizes import Dim

State = tuple[Tensor, ...]


def fold(count: Dim, state: State, step: Callable[[Any, State], State]) -> State:
    """`state = step(index, state)`, `count` times. A step may also write to tensors."""
    if not (trace := current()) or trace.is_eager:
        for index in range(from_dim(count)):
            state = step(index, state)
        return state
    carried = trace.born({"state": state})

    def body(index: Any) -> bool:
        following = step(index, carried["state"])
        trace.touch(carried)
        carried["state"] = following
        return True

    control_flow.loop(trace, True, count, body)
    return tuple(carried["state"])
