"""Operators that update a weight in place, for optimisers."""

from __future__ import annotations

from sporec._core.tensors.tensor import Tensor
from sporec._ops.math.arithmetic import assign, assign_sub, minimum, where
from sporec._ops.math.elementary import sqrt
from sporec._ops.nn.losses import p_norm
from sporec._ops.operands import Operand, as_float
from sporec._ops.registry import operator_class


@operator_class("ApplyGradientDescent")
def _apply_gradient_descent(var: Tensor, alpha: Operand, delta: Tensor) -> Tensor:
    """var -= alpha * delta."""
    return assign_sub(var, delta * alpha)


@operator_class("ApplyMomentum")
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


@operator_class("Lamb")
def _lamb(
    var: Tensor,
    m: Tensor,
    v: Tensor,
    lr: Operand,
    beta1: Operand,
    beta2: Operand,
    epsilon: Operand,
    decay: Operand,
    global_step: Operand,
    gradient: Tensor,
) -> Tensor:
    """One step of Adam with decoupled decay, scaled by the weight's norm over the step's, but by at most 10."""
    assign(m, m * beta1 + gradient * (1 - beta1))
    assign(v, v * beta2 + gradient * gradient * (1 - beta2))
    step = as_float(global_step)
    update = m / (1 - as_float(beta1) ** step) / (sqrt(v / (1 - as_float(beta2) ** step)) + epsilon) + var * decay
    size, length = p_norm(var, 2, None), p_norm(update, 2, None)
    return assign_sub(var, where((size > 0) & (length > 0), minimum(size / length, 10), 1) * lr * update)


@operator_class("FusedWeightScaleApplyMomentum")
def _scaled_momentum(
    weight_decay: Operand,
    loss_scale: Operand,
    variable: Tensor,
    accumulation: Tensor,
    learning_rate: Operand,
    gradient: Tensor,
    momentum: Operand,
) -> Tensor:
    """ApplyMomentum, with the gradient first decayed and then multiplied by `loss_scale`."""
    return apply_momentum(
        variable, accumulation, learning_rate, (variable * weight_decay + gradient) * loss_scale, momentum
    )


@operator_class("LARSUpdate")
def _lars(
    weight: Tensor,
    gradient: Tensor,
    norm_weight: Tensor,
    norm_gradient: Tensor,
    weight_decay: Operand,
    learning_rate: Operand,
    *,
    epsilon: float = 1e-5,
    hyperpara: float = 1e-3,
    use_clip: bool = False,
) -> Tensor:
    """The decayed gradient, scaled by the ratio of the norms, whose squares are given."""
    size = sqrt(norm_weight)
    trust = hyperpara * size / (sqrt(norm_gradient) + size * weight_decay + epsilon)
    return (gradient + weight * weight_decay) * (minimum(trust / learning_rate, 1) if use_clip else trust)
