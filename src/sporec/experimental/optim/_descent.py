"""Gradient descent, and its forms that scale each element's step."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from sporec._core.tensors.parameter import Parameter
from sporec._core.tensors.tensor import Tensor
from sporec._ops.math.arithmetic import assign, assign_sub, maximum, minimum, sign, where
from sporec._ops.math.elementary import sqrt
from sporec.experimental.optim.optimizer import Group, RuleOptimizer
from sporec.nn.optim.optimizer import blend


class SGD(RuleOptimizer):
    """Gradient descent, with momentum if it is above zero. The first step is not dampened."""

    _kept, _counter = ("accum", "stat"), None

    def __init__(
        self,
        params: Iterable[Any],
        lr: float,
        momentum: float = 0,
        dampening: float = 0,
        weight_decay: float = 0.0,
        nesterov: bool = False,
        *,
        maximize: bool = False,
    ) -> None:
        inertia = {"momentum": momentum, "dampening": dampening, "nesterov": nesterov}
        super().__init__(params, lr=lr, weight_decay=weight_decay, maximize=maximize, **inertia)

    def _check(self, group: dict[str, Any]) -> None:
        super()._check(group)
        if group["nesterov"] and (not group["momentum"] or group["dampening"]):
            raise ValueError("nesterov needs a momentum above 0, and no dampening")

    def _start(self, name: str, group: dict[str, Any]) -> float:
        return name == "stat" and group["dampening"] > 0  # only dampening sets the first step apart

    def _update(self, weight: Parameter, gradient: Tensor, group: Group, *kept: Parameter) -> None:
        if group.momentum:
            (accum, is_first), added = kept, gradient
            if group.dampening:
                added = where(is_first > 0, gradient, gradient * (1 - group.dampening))
                assign(is_first, 0)
            assign(accum, velocity := accum * group.momentum + added)
            gradient = gradient + velocity * group.momentum if group.nesterov else velocity
        assign_sub(weight, group.lr * gradient)


class ASGD(RuleOptimizer):
    """Descent with a falling step size, which keeps in `ax` the average of the weights from step `t0` on."""

    _kept = ("ax",)

    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 1e-2,
        lambd: float = 1e-4,
        alpha: float = 0.75,
        t0: float = 1e6,
        weight_decay: float = 0.0,
        maximize: bool = False,
    ) -> None:
        super().__init__(params, lr=lr, lambd=lambd, alpha=alpha, t0=t0, weight_decay=weight_decay, maximize=maximize)

    def _begin_step(self, at: int, group: Group) -> None:
        group.eta = group.lr / (1 + group.lambd * group.lr * (group.step - 1)) ** group.alpha
        group.mu = 1 / maximum(1, group.step - 1 - group.t0)

    def _update(self, weight: Parameter, gradient: Tensor, group: Group, *kept: Parameter) -> None:
        assign(weight, weight * (1 - group.lambd * group.eta) - group.eta * gradient)
        assign(kept[0], kept[0] * (1 - group.mu) + weight * group.mu)


class Adagrad(RuleOptimizer):
    """Divides by the root of the sum of all squared gradients so far."""

    _kept = ("accum",)

    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 1e-2,
        lr_decay: float = 0.0,
        weight_decay: float = 0.0,
        initial_accumulator_value: float = 0.0,
        eps: float = 1e-10,
        *,
        maximize: bool = False,
    ) -> None:
        sums = {"initial_accumulator_value": initial_accumulator_value, "eps": eps}
        super().__init__(params, lr=lr, lr_decay=lr_decay, weight_decay=weight_decay, maximize=maximize, **sums)

    def _start(self, name: str, group: dict[str, Any]) -> float:
        return float(group["initial_accumulator_value"])

    def _update(self, weight: Parameter, gradient: Tensor, group: Group, *kept: Parameter) -> None:
        assign(kept[0], total := kept[0] + gradient * gradient)
        assign_sub(weight, group.lr / (1 + (group.step - 1) * group.lr_decay) * gradient / (sqrt(total) + group.eps))


class Adadelta(RuleOptimizer):
    """Scales by the size of recent updates over the size of recent gradients."""

    _kept, _counter = ("accum", "accum_update"), None

    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 1.0,
        rho: float = 0.9,
        eps: float = 1e-6,
        weight_decay: float = 0.0,
        *,
        maximize: bool = False,
    ) -> None:
        super().__init__(params, lr=lr, rho=rho, eps=eps, weight_decay=weight_decay, maximize=maximize)

    def _check(self, group: dict[str, Any]) -> None:
        super()._check(group)
        if group["rho"] > 1:
            raise ValueError(f"rho must be at most 1, got {group['rho']}")

    def _update(self, weight: Parameter, gradient: Tensor, group: Group, *kept: Parameter) -> None:
        update = sqrt((kept[1] + group.eps) / (blend(kept[0], gradient * gradient, group.rho) + group.eps)) * gradient
        blend(kept[1], update * update, group.rho)
        assign_sub(weight, group.lr * update)


class RMSprop(RuleOptimizer):
    """Divides by the root mean square of recent gradients; or if `centered`, by their deviation."""

    _kept, _counter = ("mean_grad", "mean_square", "moment"), None

    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 1e-2,
        alpha: float = 0.99,
        eps: float = 1e-8,
        weight_decay: float = 0.0,
        momentum: float = 0.0,
        centered: bool = False,
        maximize: bool = False,
    ) -> None:
        means = {"alpha": alpha, "momentum": momentum, "centered": centered}
        super().__init__(params, lr=lr, eps=eps, weight_decay=weight_decay, maximize=maximize, **means)

    def _update(self, weight: Parameter, gradient: Tensor, group: Group, *kept: Parameter) -> None:
        square = blend(kept[1], gradient * gradient, group.alpha)
        if group.centered:
            square = square - blend(kept[0], gradient, group.alpha) ** 2
        update = gradient / (sqrt(square) + group.eps)
        if group.momentum:
            assign(kept[2], update := kept[2] * group.momentum + update)
        assign_sub(weight, group.lr * update)


class Rprop(RuleOptimizer):
    """Uses only the gradient's sign. A step grows while that holds, and shrinks when it turns."""

    _kept = ("prev", "step_size")

    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 1e-2,
        etas: tuple[float, float] = (0.5, 1.2),
        step_sizes: tuple[float, float] = (1e-6, 50),
        *,
        maximize: bool = False,
    ) -> None:
        super().__init__(params, lr=lr, etas=etas, step_sizes=step_sizes, maximize=maximize)

    def _check(self, group: dict[str, Any]) -> None:
        super()._check(group)
        if not 0 < group["etas"][0] < 1 < group["etas"][1]:
            raise ValueError(f"etas must be a factor below 1 and a factor above 1, got {group['etas']}")

    def _update(self, weight: Parameter, gradient: Tensor, group: Group, *kept: Parameter) -> None:
        turn, size = sign(gradient) * sign(kept[0]), where(group.step == 1, group.lr, kept[1])
        size = where(turn < 0, size * group.etas[0], where(turn > 0, size * group.etas[1], size))
        assign(kept[1], size := minimum(maximum(size, group.step_sizes[0]), group.step_sizes[1]))
        assign(kept[0], gradient := where(turn < 0, 0, gradient))
        assign_sub(weight, sign(gradient) * size)
