"""Adam and its kin."""

from __future__ import annotations

from typing import Any

from sporec._core.tensors.parameter import Parameter, ParameterTuple
from sporec._core.tensors.tensor import Tensor
from sporec._ops.math.arithmetic import assign
from sporec._ops.math.elementary import sqrt
from sporec._ops.optim import update_rules as rules
from sporec.experimental.optim.optimizer import Group, RuleOptimizer
from sporec.nn.optim.optimizer import Params, scalar

__all__ = ["Adam", "AdamW", "Adamax", "NAdam", "RAdam"]
__dir__ = __all__.copy

Pair = tuple[float, float]


class _Moments(RuleOptimizer):
    _kept: tuple[str, ...] = ("exp_avg", "exp_avg_sq")


class Adam(_Moments):
    """Adam, with the bias correction in the step size."""

    _kept = ("exp_avg", "exp_avg_sq", "max_exp_avg_sq")
    _counter = "state_step"

    def __init__(
        self,
        params: Params,
        lr: float = 1e-3,
        betas: Pair = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0.0,
        amsgrad: bool = False,
        *,
        maximize: bool = False,
    ) -> None:
        super().__init__(
            params, lr=lr, betas=betas, eps=eps, weight_decay=weight_decay, amsgrad=amsgrad, maximize=maximize
        )

    def _begin_step(self, at: int, group: Group) -> None:
        group.rate = group.lr * rules.rate_correction(*(beta**group.step for beta in group.betas))
        group.corrections = None

    def _update(self, weight: Parameter, gradient: Tensor, group: Group, *kept: Parameter) -> None:
        first, second, largest = kept
        state = weight, first, second, largest if group.amsgrad else None
        decay = None if self._decays_gradient else group.weight_decay
        settings = group.rate, group.betas, group.eps
        rules.update(rules.adam, state, gradient, *settings, corrections=group.corrections, decay=decay)


class AdamW(Adam):
    """Adam, whose weight decay bypasses the moments, and whose bias correction is in those."""

    _decays_gradient = False

    def __init__(
        self,
        params: Params,
        lr: float = 1e-3,
        betas: Pair = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 1e-2,
        amsgrad: bool = False,
        *,
        maximize: bool = False,
    ) -> None:
        super().__init__(params, lr, betas, eps, weight_decay, amsgrad, maximize=maximize)

    def _begin_step(self, at: int, group: Group) -> None:
        group.rate = group.lr
        group.corrections = rules.bias_corrections(group.betas, group.step)


class Adamax(_Moments):
    """Adam with a decaying maximum in the place of the root mean square."""

    _kept = ("exp_avg", "exp_inf")

    def __init__(
        self,
        params: Params,
        lr: float = 2e-3,
        betas: Pair = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0.0,
        *,
        maximize: bool = False,
    ) -> None:
        super().__init__(params, lr=lr, betas=betas, eps=eps, weight_decay=weight_decay, maximize=maximize)

    def _begin_step(self, at: int, group: Group) -> None:
        group.beta1_power = group.betas[0] ** group.step

    def _update(self, weight: Parameter, gradient: Tensor, group: Group, *kept: Parameter) -> None:
        settings = group.beta1_power, group.lr, *group.betas, group.eps
        rules.update(rules.ada_max, (weight, *kept), gradient, *settings, stores_epsilon=True)


class RAdam(_Moments):
    """Adam that takes plain momentum steps until the second moment can be trusted, and then shortened ones."""

    def __init__(
        self,
        params: Params,
        lr: float = 1e-3,
        betas: Pair = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0.0,
    ) -> None:
        super().__init__(params, lr=lr, betas=betas, eps=eps, weight_decay=weight_decay)

    def _begin_step(self, at: int, group: Group) -> None:
        group.rate = group.lr / (1 - group.betas[0] ** group.step)
        # The length of the average is a small difference of large numbers, which float32 would spoil.
        step = group.step.double()
        beta = group.betas[1]
        limit = 2 / (1 - beta) - 1
        length = limit - 2 * step * beta**step / (1 - beta**step)
        share = (length - 4) * (length - 2) * limit / ((limit - 4) * (limit - 2) * length)
        group.is_rectified = length > 5
        group.rectification = sqrt(share * (1 - beta**step)).float()

    def _update(self, weight: Parameter, gradient: Tensor, group: Group, *kept: Parameter) -> None:
        settings = group.rate, group.betas, group.eps, group.rectification, group.is_rectified
        rules.update(rules.radam, (weight, *kept), gradient, *settings)


class NAdam(_Moments):
    """Adam with Nesterov's momentum, which rises at the pace of `momentum_decay`."""

    mu_products = ParameterTuple(())

    def __init__(
        self,
        params: Params,
        lr: float = 2e-3,
        betas: Pair = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0.0,
        momentum_decay: float = 4e-3,
    ) -> None:
        super().__init__(params, lr=lr, betas=betas, eps=eps, weight_decay=weight_decay, momentum_decay=momentum_decay)

    def add_param_group(self, param_group: dict[str, Any]) -> None:
        super().add_param_group(param_group)
        self.mu_products = ParameterTuple((*self.mu_products, scalar(f"mu_product_group_{len(self.mu_products)}", 1)))

    def _begin_step(self, at: int, group: Group) -> None:
        _, group.second_correction = rules.bias_corrections(group.betas, group.step)
        now, coming = (group.betas[0] * (1 - 0.5 * 0.96 ** ((group.step + n) * group.momentum_decay)) for n in (0, 1))
        product = self.mu_products[at] * now
        assign(self.mu_products[at], product)
        group.grad_share = (1 - now) / (1 - product)
        group.mean_share = coming / (1 - product * coming)

    def _update(self, weight: Parameter, gradient: Tensor, group: Group, *kept: Parameter) -> None:
        settings = group.lr, group.betas, group.eps, group.grad_share, group.mean_share, group.second_correction
        rules.update(rules.nadam, (weight, *kept), gradient, *settings)
