"""The update rules with the state and the settings that MindSpore's operators have, where those differ."""

from __future__ import annotations

from sporec._core.tensors.tensor import Tensor
from sporec._ops.math.arithmetic import where
from sporec._ops.operands import Operand, as_tensor
from sporec._ops.optim import update_rules as rules
from sporec._ops.optim.update_rules import State


def sgd(
    var: Tensor,
    accum: Tensor,
    stat: Tensor,
    grad: Tensor,
    learning_rate: Operand,
    momentum: Operand,
    dampening: float,
    weight_decay: float,
    nesterov: bool,
) -> State:
    """Whether there is any momentum is known only at run time. It starts afresh where `stat` is 1."""
    if nesterov and dampening:
        raise ValueError(f"nesterov needs a dampening of 0, got {dampening}")
    if weight_decay:
        grad = grad + var * weight_decay
    is_first = stat > 0
    carried = where(is_first, 0, accum)
    moved, velocity = rules.sgd(var, carried, grad, learning_rate, momentum, nesterov, dampening, is_first)
    assert velocity is not None
    plain, _ = rules.sgd(var, None, grad, learning_rate, momentum, nesterov)
    has_momentum = as_tensor(momentum) > 0
    return where(has_momentum, moved, plain), where(has_momentum, velocity, accum), where(has_momentum, 0, stat)


def amsgrad(
    var: Tensor,
    m: Tensor,
    v: Tensor,
    vhat: Tensor | None,
    grad: Tensor,
    beta1_power: Operand,
    beta2_power: Operand,
    lr: Operand,
    beta1: Operand,
    beta2: Operand,
    epsilon: Operand,
    use_nesterov: bool = False,
) -> State:
    lr = lr * rules.rate_correction(beta1_power, beta2_power)
    return rules.adam(var, m, v, vhat, grad, lr, (beta1, beta2), epsilon, use_nesterov=use_nesterov)


def adam(
    var: Tensor,
    m: Tensor,
    v: Tensor,
    grad: Tensor,
    beta1_power: Operand,
    beta2_power: Operand,
    lr: Operand,
    beta1: Operand,
    beta2: Operand,
    epsilon: Operand,
    use_nesterov: bool,
) -> State:
    return amsgrad(var, m, v, None, grad, beta1_power, beta2_power, lr, beta1, beta2, epsilon, use_nesterov)[:-1]


def adam_weight_decay(
    var: Tensor,
    m: Tensor,
    v: Tensor,
    grad: Tensor,
    lr: Operand,
    beta1: Operand,
    beta2: Operand,
    epsilon: Operand,
    decay: Operand,
    global_norm: Operand | None = None,
) -> State:
    if global_norm is not None:
        grad = grad / global_norm
    return rules.adam(var, m, v, None, grad, lr, (beta1, beta2), epsilon, decay=decay)[:-1]


def rms_prop(
    var: Tensor,
    squares: Tensor,
    moment: Tensor,
    grad: Tensor,
    lr: Operand,
    rho: Operand,
    momentum: Operand,
    epsilon: Operand,
) -> State:
    moved, _, *slots = rules.rms_prop(var, None, squares, moment, grad, lr, rho, momentum, epsilon)
    return moved, *slots
