"""Calls that could be compiled, and would be none the faster."""

from __future__ import annotations

from sporec._core.primitives import arrays, control, views
from sporec._core.sites.site import Refused, Request
from sporec._core.tensors.meter import PER_ELEMENT
from sporec.frontend import Traced
from sporec.typeinfer import sizes

PER_COPIED = 2 * PER_ELEMENT
PER_GUARDED_BYTE = 0.0003


def require_gain(traced: Traced, request: Request) -> None:
    idle = (arrays.constant, control.custom_vjp)
    if all(isinstance(node.primitive, views.View) or node.primitive in idle for node in traced.graph.nodes):
        raise Refused("it computes nothing")
    if request.cost is None:
        return
    # Kernels take dense tensors. Under `grad` each input also gets a whole gradient, even if one row of it was read.
    copied = (item.tensor for item in traced.inputs if request.recording or not item.tensor._address)
    if PER_COPIED * sum(sizes.likely(x._type.size) for x in copied) > request.cost / 2:
        raise Refused("copying its inputs would cost more than it saves")
    if PER_GUARDED_BYTE * traced.guards.bytes_compared() > request.cost / 2:
        raise Refused("it reads a large array or list, which would have to be compared at every call")
