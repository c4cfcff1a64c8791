"""Adam and its kin."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from sporec._core.tensors.parameter import Parameter, ParameterTuple
from sporec._core.tensors.tensor import Tensor
from sporec._ops.math.arithmetic import abs_, assign, assign_sub, maximum, where
from sporec._ops.math.elementary import sqrt
from sporec.experimental.optim.optimizer import Group, RuleOptimizer
from sporec.nn.optim.optimizer import blend, scalar

Pair = tuple[float, float]


class _Moments(RuleOptimizer):
    _kept: tuple[str, ...] = ("exp_avg", "exp_avg_sq")

    def _begin_step(self, at: int, group: Group) -> None:
        group.filled = [1 - beta**group.step for beta in group.betas]  # the weight that each mean has gathered

    def _moments(self, gradient: Tensor, group: Group, *kept: Parameter) -> tuple[Tensor, Tensor]:
        first, second = blend(kept[0], gradient, group.betas[0]), blend(kept[1], gradient * gradient, group.betas[1])
        if len(kept) > 2 and group.amsgrad:
            assign(kept[2], second := maximum(kept[2], second))
        return first, second


class Adam(_Moments):
    """Adam, with the bias correction in the step size."""

    _kept, _counter = ("exp_avg", "exp_avg_sq", "max_exp_avg_sq"), "state_step"

    def __init__(
        self,
        params: Iterable[Any],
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

    def _update(self, weight: Parameter, gradient: Tensor, group: Group, *kept: Parameter) -> None:
        first, second = self._moments(gradient, group, *kept)
        assign_sub(weight, group.lr * sqrt(group.filled[1]) / group.filled[0] * first / (sqrt(second) + group.eps))


class AdamW(Adam):
    """Adam, whose weight decay bypasses the moments."""

    _decays_gradient = False

    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 1e-3,
        betas: Pair = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 1e-2,
        amsgrad: bool = False,
        *,
        maximize: bool = False,
    ) -> None:
        super().__init__(params, lr, betas, eps, weight_decay, amsgrad, maximize=maximize)

    def _update(self, weight: Parameter, gradient: Tensor, group: Group, *kept: Parameter) -> None:
        first, second = self._moments(gradient, group, *kept)
        update = first / group.filled[0] / (sqrt(second / group.filled[1]) + group.eps)
        assign_sub(weight, group.lr * (update + weight * group.weight_decay))


class Adamax(_Moments):
    """Adam with a decaying maximum in the place of the root mean square."""

    _kept = ("exp_avg", "exp_inf")

    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 2e-3,
        betas: Pair = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0.0,
        *,
        maximize: bool = False,
    ) -> None:
        super().__init__(params, lr=lr, betas=betas, eps=eps, weight_decay=weight_decay, maximize=maximize)

    def _update(self, weight: Parameter, gradient: Tensor, group: Group, *kept: Parameter) -> None:
        assign(kept[1], largest := maximum(kept[1] * group.betas[1], abs_(gradient) + group.eps))
        assign_sub(weight, group.lr / group.filled[0] * blend(kept[0], gradient, group.betas[0]) / largest)


class RAdam(_Moments):
    """Adam that takes plain momentum steps until the second moment can be trusted, and then shortened ones."""

    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 1e-3,
        betas: Pair = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0.0,
    ) -> None:
        super().__init__(params, lr=lr, betas=betas, eps=eps, weight_decay=weight_decay)

    def _begin_step(self, at: int, group: Group) -> None:
        super()._begin_step(at, group)
        # The length of the average is a small difference of large numbers, which float32 would spoil.
        step, beta = group.step.double(), group.betas[1]
        limit = 2 / (1 - beta) - 1
        length = limit - 2 * step * beta**step / (1 - beta**step)
        share = (length - 4) * (length - 2) * limit / ((limit - 4) * (limit - 2) * length)
        group.is_trusted, group.shortening = length > 5, sqrt(share * (1 - beta**step)).float()

    def _update(self, weight: Parameter, gradient: Tensor, group: Group, *kept: Parameter) -> None:
        first, second = self._moments(gradient, group, *kept)
        scale = where(group.is_trusted, group.shortening / (sqrt(second) + group.eps), 1)
        assign_sub(weight, group.lr / group.filled[0] * first * scale)


class NAdam(_Moments):
    """Adam with Nesterov's momentum, which rises at the pace of `momentum_decay`."""

    mu_products = ParameterTuple(())

    def __init__(
        self,
        params: Iterable[Any],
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
        super()._begin_step(at, group)
        now, coming = (group.betas[0] * (1 - 0.5 * 0.96 ** ((group.step + n) * group.momentum_decay)) for n in (0, 1))
        assign(self.mu_products[at], product := self.mu_products[at] * now)
        group.of_gradient, group.of_mean = (1 - now) / (1 - product), coming / (1 - product * coming)

    def _update(self, weight: Parameter, gradient: Tensor, group: Group, *kept: Parameter) -> None:
        first, second = self._moments(gradient, group, *kept)
        ahead = gradient * group.of_gradient + first * group.of_mean
        assign_sub(weight, group.lr * ahead / (sqrt(second / group.filled[1]) + group.eps))
