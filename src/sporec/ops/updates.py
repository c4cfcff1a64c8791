"""Operators that update a weight in place, for optimisers."""

from __future__ import annotations

from sporec.ops.arithmetic import assign, assign_sub
from sporec.ops.operands import Operand
from sporec.ops.registry import primitive
from sporec.tensors.tensor import Tensor


@primitive("ApplyGradientDescent")
def _apply_gradient_descent(var: Tensor, alpha: Operand, delta: Tensor) -> Tensor:
    """var -= alpha * delta."""
    return assign_sub(var, delta * alpha)


@primitive("ApplyMomentum")
def apply_momentum(
    variable: Tensor,
    accumulation: Tensor,
    learning_rate: Operand,
    gradient: Tensor,
    momentum: Operand,
    *,
    use_nesterov: bool = False,
    use_locking: bool = False,
    gradient_scale: float = 1.0,
) -> Tensor:
    """One step of descent with momentum. No update is ever concurrent, so `use_locking` always holds."""
    gradient = gradient if gradient_scale == 1 else gradient * gradient_scale
    assign(accumulation, velocity := accumulation * momentum + gradient)
    return assign_sub(variable, (gradient + velocity * momentum if use_nesterov else velocity) * learning_rate)
