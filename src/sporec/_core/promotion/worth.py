"""Calls that could be compiled, and would be none the faster."""

from __future__ import annotations

from sporec._core.jit.pipeline import Compiled
from sporec._core.primitives import arrays, control, views
from sporec._core.sites.site import Refused, Request
from sporec._core.tensors.meter import PER_ELEMENT
from sporec.frontend import Traced

PER_COPIED = 2 * PER_ELEMENT
PER_GUARDED_BYTE = 0.0003


def require_gain(traced: Traced, request: Request) -> None:
    idle = (arrays.constant, control.custom_vjp)
    if all(isinstance(node.primitive, views.View) or node.primitive in idle for node in traced.graph.nodes):
        raise Refused("it computes nothing")
    if request.cost is None:
        return
    tensors = [item.tensor for item in traced.inputs]
    if request.recording:
        if PER_ELEMENT * sum(x.size for x in tensors) > request.cost:
            raise Refused("it uses a small part of its inputs, and would give each a whole gradient")
    elif PER_COPIED * sum(x.size for x in tensors if not x._address) > request.cost / 2:
        raise Refused("its inputs have gaps, and copying them would cost more than it saves")
    if PER_GUARDED_BYTE * traced.guards.bytes_compared() > request.cost / 2:
        raise Refused("it reads a large array or list, which would have to be compared at every call")


def require_cheap_undo(compiled: Compiled, request: Request) -> None:
    at_risk = (compiled.traced.inputs[at].tensor for at in compiled.plan.written_before_failure)
    if request.cost is not None and PER_COPIED * sum(x.size for x in at_risk) > request.cost / 4:
        raise Refused("it writes to a large tensor ahead of a check, and would have to keep a copy for undoing that")
