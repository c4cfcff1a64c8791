"""The formulas of the optimisers, which `nn`, `experimental.optim`, `mint.optim` and the operators share.

A rule takes the weight, its state and the gradient, then its settings. It returns the new weight and the new state.
State that only an option needs is None without that option, and is then neither read nor written.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from sporec._core.tensors.tensor import Tensor
from sporec._ops.math.arithmetic import abs_, assign, clamp, maximum, minimum, pow_, sign, where
from sporec._ops.math.elementary import exp, rsqrt, sqrt
from sporec._ops.math.reductions import mean
from sporec._ops.nn.activations import relu
from sporec._ops.nn.losses import p_norm
from sporec._ops.operands import Operand, as_tensor, widened

State = tuple[Tensor | None, ...]
Rule = Callable[..., State]


def update(rule: Rule, state: Sequence[Tensor | None], grad: Tensor, *args: Any, **settings: Any) -> None:
    """Carry out a rule in place, computing in float32 or better."""
    inputs = [None if x is None else widened(x)[0] for x in (*state, grad)]
    store(state, rule(*inputs, *args, **settings))


def store(state: Sequence[Tensor | None], results: State) -> None:
    """Write a rule's results back in the order in which they are computed, so the weight comes last."""
    weight, *slots = zip(state, results, strict=True)
    for old, new in (*slots, weight):
        if old is not None and new is not None and new is not old:
            assign(old, new)


def _blended(average: Tensor, value: Tensor, kept: Operand) -> Tensor:
    # A sum of two terms that are not negative, by which the Winograd pass proves that a root of it is safe.
    return average * kept + value * (1 - kept)


def _shrunk(x: Tensor, by: Operand) -> Tensor:
    return sign(x) * relu(abs_(x) - by)


def sgd(
    var: Tensor,
    accum: Tensor | None,
    grad: Tensor,
    lr: Operand,
    momentum: Operand,
    use_nesterov: bool,
    dampening: float = 0,
    is_first: Operand = False,
) -> tuple[Tensor, Tensor | None]:
    """Descent along a decaying sum of the gradients, or without `accum` along the gradient itself."""
    step = grad
    if accum is not None:
        added = where(as_tensor(is_first), grad, grad * (1 - dampening)) if dampening else grad
        accum = accum * momentum + added
        step = grad + accum * momentum if use_nesterov else accum
    return var - step * lr, accum


def keras_momentum(
    var: Tensor, accum: Tensor, grad: Tensor, lr: Operand, momentum: Operand, use_nesterov: bool
) -> State:
    accum = accum * momentum - grad * lr
    return var + (accum * momentum - grad * lr if use_nesterov else accum), accum


def asgd(var: Tensor, average: Tensor, grad: Tensor, eta: Tensor, mu: Tensor, lambd: float) -> State:
    var = var * (1 - lambd * eta) - eta * grad
    return var, where(mu == 1, var, average + (var - average) * mu)


def asgd_rates(lr: Operand, steps_done: Tensor, lambd: float, alpha: float, t0: float) -> tuple[Tensor, Tensor]:
    """The next step's size `eta`, and the share `mu` that its result has in the average."""
    eta = lr / (1 + lambd * lr * steps_done) ** alpha
    mu = 1 / maximum(1, steps_done - t0)
    return eta, mu


def rprop(
    var: Tensor,
    previous: Tensor,
    size: Tensor,
    grad: Tensor,
    lr: Operand,
    is_first: Tensor,
    etas: Sequence[float],
    step_sizes: Sequence[float],
) -> State:
    shrinkage, growth = etas
    agreement = sign(grad) * sign(previous)  # the product of two tiny gradients would underflow
    size = where(is_first, lr, size)
    size = where(agreement > 0, size * growth, where(agreement < 0, size * shrinkage, size))
    size = clamp(size, *step_sizes)
    grad = where(agreement < 0, 0, grad)
    return var - sign(grad) * size, grad, size


def _moments(m: Tensor, v: Tensor, grad: Tensor, betas: Sequence[Operand]) -> tuple[Tensor, Tensor]:
    return _blended(m, grad, betas[0]), _blended(v, grad * grad, betas[1])


def _adam_step(
    var: Tensor,
    first: Tensor,
    second: Tensor,
    lr: Operand,
    epsilon: Operand,
    corrections: Sequence[Operand] | None = None,
    decay: Operand | None = None,
) -> Tensor:
    if corrections is not None:
        first = first * corrections[0]
        second = second * corrections[1]
    step: Tensor = lr * first / (sqrt(second) + epsilon)
    return step if decay is None else step + var * (lr * decay)


def bias_corrections(betas: Sequence[Operand], step: Tensor) -> list[Tensor]:
    """The factors that make up for the moments' start at zero. `step` counts from 1."""
    return [1 / (1 - pow_(beta, step)) for beta in betas]


def rate_correction(beta1_power: Operand, beta2_power: Operand) -> Operand:
    """Both bias corrections as one factor of the rate. Epsilon is then added to the uncorrected root."""
    filled = 1 - beta2_power
    root = sqrt(filled) if isinstance(filled, Tensor) else filled**0.5  # a Python number keeps its double precision
    return root / (1 - beta1_power)


def adam(
    var: Tensor,
    m: Tensor,
    v: Tensor,
    vhat: Tensor | None,
    grad: Tensor,
    lr: Operand,
    betas: Sequence[Operand],
    epsilon: Operand,
    *,
    use_nesterov: bool = False,
    corrections: Sequence[Operand] | None = None,
    decay: Operand | None = None,
) -> State:
    """Adam; with `vhat`, AMSGrad; with `decay`, which bypasses the moments, AdamW.

    The caller corrects the bias, if at all, by passing `bias_corrections` or by multiplying `lr` by `rate_correction`.
    """
    m, v = _moments(m, v, grad, betas)
    first = _blended(m, grad, betas[0]) if use_nesterov else m
    second = v
    if vhat is not None:
        second = vhat = maximum(vhat, v)
    return var - _adam_step(var, first, second, lr, epsilon, corrections, decay), m, v, vhat


def lamb(
    var: Tensor,
    m: Tensor,
    v: Tensor,
    grad: Tensor,
    lr: Operand,
    betas: Sequence[Operand],
    epsilon: Operand,
    corrections: Sequence[Operand],
    decay: Operand | None,
    max_trust: float | None = None,
) -> State:
    """AdamW's step, scaled by the trust ratio: the weight's norm over the step's."""
    m, v = _moments(m, v, grad, betas)
    step = _adam_step(var, m, v, 1, epsilon, corrections, decay)
    weight_norm, step_norm = p_norm(var, 2, None), p_norm(step, 2, None)
    trust = where((weight_norm > 0) & (step_norm > 0), weight_norm / step_norm, 1)
    if max_trust is not None:
        trust = minimum(trust, max_trust)
    return var - lr * trust * step, m, v


def radam(
    var: Tensor,
    m: Tensor,
    v: Tensor,
    grad: Tensor,
    lr: Operand,
    betas: Sequence[Operand],
    epsilon: Operand,
    rectification: Tensor,
    is_rectified: Tensor,
) -> State:
    m, v = _moments(m, v, grad, betas)
    return var - lr * where(is_rectified, _adam_step(var, m, v, rectification, epsilon), m), m, v


def nadam(
    var: Tensor,
    m: Tensor,
    v: Tensor,
    grad: Tensor,
    lr: Operand,
    betas: Sequence[Operand],
    epsilon: Operand,
    grad_share: Tensor,
    mean_share: Tensor,
    second_correction: Tensor,
) -> State:
    m, v = _moments(m, v, grad, betas)
    ahead = grad * grad_share + m * mean_share
    return var - _adam_step(var, ahead, v * second_correction, lr, epsilon), m, v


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
    stores_epsilon: bool = False,
) -> State:
    """Epsilon is added to the divisor; or with `stores_epsilon`, as in PyTorch, to what enters the maximum."""
    m = _blended(m, grad, beta1)
    v = maximum(v * beta2, abs_(grad) + epsilon if stores_epsilon else abs_(grad))
    divisor = v if stores_epsilon else v + epsilon
    return var - lr / (1 - beta1_power) * m / divisor, m, v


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
    sums = sums + grad
    squares = squares + grad * grad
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


def _variance(
    means: Tensor | None, squares: Tensor, grad: Tensor, rho: Operand
) -> tuple[Tensor, Tensor | None, Tensor]:
    """The gradient's running variance, about zero if there are no `means`; then the new `means` and `squares`."""
    squares = _blended(squares, grad * grad, rho)
    if means is None:
        return squares, None, squares
    means = _blended(means, grad, rho)
    return squares - means * means, means, squares


def rms_prop(
    var: Tensor,
    means: Tensor | None,
    squares: Tensor,
    moment: Tensor,
    grad: Tensor,
    lr: Operand,
    rho: Operand,
    momentum: Operand,
    epsilon: Operand,
) -> State:
    """TensorFlow's form: epsilon is under the root, and the momentum holds the rate. With `means` it is centred."""
    variance, means, squares = _variance(means, squares, grad, rho)
    moment = moment * momentum + lr * grad / sqrt(variance + epsilon)
    return var - moment, means, squares, moment


def torch_rms_prop(
    var: Tensor,
    means: Tensor | None,
    squares: Tensor,
    moment: Tensor | None,
    grad: Tensor,
    lr: Operand,
    rho: Operand,
    momentum: Operand,
    epsilon: Operand,
) -> State:
    """PyTorch's form: plain descent with momentum, on the gradient over its deviation plus epsilon."""
    variance, means, squares = _variance(means, squares, grad, rho)
    moved, moment = sgd(var, moment, grad / (sqrt(variance) + epsilon), lr, momentum, use_nesterov=False)
    return moved, means, squares, moment


def _root_mean_square(x: Tensor) -> Tensor:
    return sqrt(mean(x * x))


def ada_factor(
    var: Tensor,
    average: Tensor,
    rows: Tensor,
    columns: Tensor,
    squares: Tensor,
    grad: Tensor,
    epsilon: Sequence[Operand] | Tensor,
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
