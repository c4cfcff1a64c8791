"""Steps of a graph that run in Python, between its kernels."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from sporec._core.ir.graph import Origin
from sporec._core.primitives import control
from sporec._core.tensors.custom_vjp import differentiating, marked
from sporec._core.tensors.tensor import Tensor, from_array, from_value, value_of
from sporec._core.tensors.trace import Untraced, current
from sporec.runtime.memory import aligned_copy
from sporec.runtime.plan import checked_results
from sporec.typeinfer.shapes import TensorType


def as_step(function: Callable[..., Any], name: str, origin: Origin | None) -> Callable[..., Any]:
    """`function`, under the name by which it is listed, and with the user's line in its errors."""

    def step(*arrays: NDArray[Any]) -> Any:
        try:
            return function(*arrays)
        except Exception as error:  # the user's code can raise any; it only gains the line
            if origin and len(error.args) == 1 and not isinstance(error, KeyError):
                error.args = (origin.annotate(str(error)),)
            raise

    step.__name__ = name
    return step


def _no_gradient(name: str, *_: Any) -> NoReturn:
    raise NotImplementedError(f"{name} runs on the host, and has no gradient; use stop_gradient to go without one")


def on_host(
    function: Callable[..., Sequence[Any]], inputs: Sequence[Tensor], output_types: Sequence[TensorType]
) -> list[Tensor]:
    """Compute tensors in Python. `function` takes a copy of each input, and returns an array of each output type.

    It must depend on its arguments alone, as a backward pass may run it again. `.fallbacks` lists it by its name.
    A gradient through it is an error, unless `custom_vjp` supplies one.
    """
    trace, name = current(), getattr(function, "__name__", type(function).__name__).lstrip("_")
    if trace and not trace.is_eager:
        values = [value_of(trace, x) for x in inputs]
        node = trace.add(control.host, values, output_types, function=as_step(function, name, trace.origin))
        outputs = [from_value(trace, value) for value in node.outputs]
    else:
        arrays = [np.array(x.asnumpy(), order="C") for x in inputs]
        with Untraced():
            results = checked_results(name, function(*arrays), output_types)
        outputs = [from_value(trace, trace.constant(x)) if trace else from_array(aligned_copy(x)) for x in results]
    if trace and differentiating():
        return list(marked(trace, outputs, inputs, flows=False, rule=partial(_no_gradient, name), extras=()))
    return outputs
