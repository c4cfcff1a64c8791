"""Which of a node's values its gradient reads. A `Recording` frees the others once Python has dropped them."""

from __future__ import annotations

from collections.abc import Sequence

from sporec._core.ir.graph import Node, Primitive, Value
from sporec._core.primitives import arrays, control, scalar, views
from sporec._core.primitives.convolution import convolution, mixed_matmul
from sporec._core.tensors.trace import constant_of

_READS_NOTHING: set[Primitive] = {scalar.add, scalar.subtract, scalar.negative, scalar.cast, arrays.pad, arrays.concat}
_READS_RESULT: set[Primitive] = {scalar.exp, scalar.exp_nonpositive, scalar.sqrt, scalar.tanh}
_READS_INPUTS: set[Primitive] = {arrays.matmul, mixed_matmul, convolution, scalar.erf, scalar.erfc, scalar.log}


def residuals_of(node: Node) -> Sequence[Value]:
    """For the others, the rule gets tensors that have only a type. By default it reads all."""
    primitive, inputs, outputs = node.primitive, node.inputs, node.outputs
    if primitive in _READS_NOTHING or isinstance(primitive, views.View):
        return ()
    if primitive is control.custom_vjp:
        arguments = () if node.attrs.get("from_results") else inputs[len(outputs) :]
        return (*outputs, *arguments) if "rule" in node.attrs else ()
    if primitive in _READS_RESULT or (primitive is arrays.reduce and node.attrs["kind"].endswith("sum")):
        return outputs
    if primitive in _READS_INPUTS:
        return inputs
    if primitive is scalar.select:
        return inputs[:1]
    if primitive is scalar.multiply:  # a constant has no gradient, and so its factor is not read
        return [x for x, other in zip(inputs, inputs[::-1], strict=True) if constant_of(other) is None]
    return *outputs, *inputs
