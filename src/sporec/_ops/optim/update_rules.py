"""The formulas of the optimisers, which the layers and the `Apply*` operators share.

A rule takes the weight, its state and the gradient, then its settings. It returns the new weight and the new state.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from sporec._core.tensors.tensor import Tensor
from sporec._ops.math.arithmetic import abs_, assign, maximum, sign, where
from sporec._ops.math.elementary import exp, rsqrt, sqrt
from sporec._ops.math.reductions import mean
from sporec._ops.nn.activations import relu
from sporec._ops.operands import Operand, as_tensor, widened

State = tuple[Tensor, ...]
Rule = Callable[..., State]


def update(rule: Rule, state: Sequence[Tensor], grad: Tensor, *args: Any, **settings: Any) -> None:
    """Carry out a rule in place, computing in float32 or better."""
    results = rule(*(widened(x)[0] for x in (*state, grad)), *args, **settings)
    for old, new in zip(state, results, strict=True):
        if new is not old:
            assign(old, new)


def _blended(average: Tensor, value: Tensor, kept: Operand) -> Tensor:
    return average * kept + value * (1 - kept)


def _shrunk(x: Tensor, by: Operand) -> Tensor:
    return sign(x) * relu(abs_(x) - by)


def _corrected(lr: Operand, beta1_power: Operand, beta2_power: Operand) -> Operand:
    return lr * (1 - beta2_power) ** 0.5 / (1 - beta1_power)


def momentum(var: Tensor, accum: Tensor, grad: Tensor, lr: Operand, momentum: Operand, use_nesterov: bool) -> State:
    accum = accum * momentum + grad
    return var - lr * (grad + accum * momentum if use_nesterov else accum), accum


def keras_momentum(
    var: Tensor, accum: Tensor, grad: Tensor, lr: Operand, momentum: Operand, use_nesterov: bool
) -> State:
    accum = accum * momentum - grad * lr
    return var + (accum * momentum - grad * lr if use_nesterov else accum), accum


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
    if nesterov and dampening:
        raise ValueError(f"nesterov needs a dampening of 0, got {dampening}")
    grad, moving = grad + var * weight_decay if weight_decay else grad, as_tensor(momentum) > 0
    velocity = where(stat > 0, grad, accum * momentum + grad * (1 - dampening))
    step = where(moving, grad + velocity * momentum if nesterov else velocity, grad)
    return var - step * learning_rate, where(moving, velocity, accum), where(moving, 0, stat)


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
    m, v = _blended(m, grad, beta1), _blended(v, grad * grad, beta2)
    ahead = _blended(m, grad, beta1) if use_nesterov else m
    return var - _corrected(lr, beta1_power, beta2_power) * ahead / (sqrt(v) + epsilon), m, v


def amsgrad(
    var: Tensor,
    m: Tensor,
    v: Tensor,
    vhat: Tensor,
    grad: Tensor,
    beta1_power: Operand,
    beta2_power: Operand,
    lr: Operand,
    beta1: Operand,
    beta2: Operand,
    epsilon: Operand,
) -> State:
    m, v = _blended(m, grad, beta1), _blended(v, grad * grad, beta2)
    vhat = maximum(vhat, v)
    return var - _corrected(lr, beta1_power, beta2_power) * m / (sqrt(vhat) + epsilon), m, v, vhat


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
    grad = grad if global_norm is None else grad / global_norm
    m, v = _blended(m, grad, beta1), _blended(v, grad * grad, beta2)
    return var - lr * (m / (sqrt(v) + epsilon) + var * decay), m, v


def ada_max(
    var: Tensor,
    m: Tensor,
    v: Tensor,
    grad: Tensor,
    beta1_power: Operand,
    lr: Operand,
    beta1: Operand,
    beta2: Operand,
    epsilon: Operand,
) -> State:
    m, v = _blended(m, grad, beta1), maximum(v * beta2, abs_(grad))
    return var - lr / (1 - beta1_power) * m / (v + epsilon), m, v


def adadelta(
    var: Tensor, accum: Tensor, steps: Tensor, grad: Tensor, lr: Operand, rho: Operand, epsilon: Operand
) -> State:
    accum = _blended(accum, grad * grad, rho)
    step = grad * sqrt((steps + epsilon) / (accum + epsilon))
    return var - lr * step, accum, _blended(steps, step * step, rho)


def _adaptive_rate(squares: Tensor, lr: Operand, epsilon: Operand = 0) -> Tensor:
    if isinstance(epsilon, Tensor) or epsilon:
        return lr / (sqrt(squares) + epsilon)
    return where(squares == 0, 0, lr / sqrt(squares))  # a sum that starts at zero stays there until a gradient comes


def adagrad(var: Tensor, accum: Tensor, grad: Tensor, lr: Operand, update_slots: bool, epsilon: Operand = 0) -> State:
    accum = accum + grad * grad if update_slots else accum
    return var - _adaptive_rate(accum, lr, epsilon) * grad, accum


def proximal_descent(var: Tensor, grad: Tensor, alpha: Operand, l1: Operand, l2: Operand) -> State:
    return (_shrunk(var - alpha * grad, alpha * l1) / (1 + alpha * l2),)


def proximal_adagrad(var: Tensor, accum: Tensor, grad: Tensor, lr: Operand, l1: Operand, l2: Operand) -> State:
    accum = accum + grad * grad
    return *proximal_descent(var, grad, _adaptive_rate(accum, lr), l1, l2), accum


def dual_averaging(
    var: Tensor,
    sums: Tensor,
    squares: Tensor,
    grad: Tensor,
    lr: Operand,
    l1: Operand,
    l2: Operand,
    global_step: Operand,
) -> State:
    sums, squares = sums + grad, squares + grad * grad
    return -lr * _shrunk(sums, l1 * global_step) / (l2 * global_step * lr + sqrt(squares)), sums, squares


def ftrl(
    var: Tensor,
    accum: Tensor,
    linear: Tensor,
    grad: Tensor,
    lr: Operand,
    l1: Operand,
    l2: Operand,
    lr_power: Operand,
    l2_shrinkage: float = 0,
) -> State:
    squares = accum + grad * grad
    before, after = accum**-lr_power, squares**-lr_power
    linear = linear + (grad + 2 * l2_shrinkage * var if l2_shrinkage else grad) - (after - before) / lr * var
    return where(abs_(linear) <= l1, 0, -_shrunk(linear, l1) / (after / lr + 2 * l2)), squares, linear


def add_sign(
    var: Tensor, m: Tensor, grad: Tensor, lr: Operand, alpha: Operand, sign_decay: Operand, beta: Operand
) -> State:
    m = _blended(m, grad, beta)
    return var - lr * (alpha + sign_decay * sign(grad) * sign(m)) * grad, m


def power_sign(
    var: Tensor, m: Tensor, grad: Tensor, lr: Operand, logbase: Operand, sign_decay: Operand, beta: Operand
) -> State:
    m = _blended(m, grad, beta)
    return var - lr * exp(logbase * sign_decay * sign(grad) * sign(m)) * grad, m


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
    squares = _blended(squares, grad * grad, rho)
    moment = moment * momentum + lr * grad / sqrt(squares + epsilon)
    return var - moment, squares, moment


def centered_rms_prop(
    var: Tensor,
    means: Tensor,
    squares: Tensor,
    moment: Tensor,
    grad: Tensor,
    lr: Operand,
    rho: Operand,
    momentum: Operand,
    epsilon: Operand,
) -> State:
    means, squares = _blended(means, grad, rho), _blended(squares, grad * grad, rho)
    moment = moment * momentum + lr * grad / sqrt(squares - means * means + epsilon)
    return var - moment, means, squares, moment


def _root_mean_square(x: Tensor) -> Tensor:
    return sqrt(mean(x * x))


def ada_factor(
    var: Tensor,
    average: Tensor,
    rows: Tensor,
    columns: Tensor,
    squares: Tensor,
    grad: Tensor,
    epsilon: Any,
    clip_threshold: Operand,
    beta1: Operand | None,
    beta2: Operand,
    weight_decay: Operand | None,
    lr: Operand,
    is_scaled: bool,
) -> State:
    """A matrix keeps the means of its squared gradients by `rows` and `columns`, and a vector keeps all `squares`."""
    lr = lr * maximum(_root_mean_square(var), epsilon[1]) if is_scaled else lr
    fresh = grad * grad + epsilon[0]
    if var.ndim > 1:
        rows, columns = _blended(rows, mean(fresh, -1), beta2), _blended(columns, mean(fresh, -2), beta2)
        step = grad * rsqrt(rows / mean(rows, -1, True))[..., None] * rsqrt(columns)[..., None, :]
    else:
        squares = _blended(squares, fresh, beta2)
        step = grad * rsqrt(squares)
    step = step / maximum(_root_mean_square(step) / clip_threshold, 1)
    if beta1 is not None:
        step = average = _blended(average, step, beta1)
    return var - lr * (step if weight_decay is None else step + var * weight_decay), average, rows, columns, squares
