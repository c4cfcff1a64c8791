"""Adam and its kin, which keep running means of the gradients and of their sizes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from sporec.nn.optim.optimizer import RuleOptimizer, flag, scalar, setting
from sporec.ops.arithmetic import abs_, assign, assign_sub, maximum, where
from sporec.ops.elementary import sqrt
from sporec.ops.losses import p_norm
from sporec.ops.operands import as_tensor, widened
from sporec.ops.shaping import reshape
from sporec.tensors.parameter import Parameter
from sporec.tensors.tensor import Tensor
from sporec.typeinfer.dtypes import float32


def blend(average: Parameter, value: Tensor, kept: float) -> Tensor:
    """Move a running mean towards `value`. The result is not rounded to the dtype in which the mean is stored."""
    blended = as_tensor(average, value.dtype) * kept + value * (1 - kept)
    assign(average, blended)
    return blended


class _WithMoments(RuleOptimizer):
    def _set_moments(self, beta1: float, beta2: float, eps: float, first: str, second: str) -> None:
        self.beta1, self.beta2 = setting("beta1", beta1, below=1), setting("beta2", beta2, below=1)
        self.eps = setting("eps", eps, positive=True)
        self.moment1, self.moment2 = self._state(first), self._state(second)

    def _moments(self, at: int, gradient: Tensor) -> tuple[Tensor, Tensor]:
        return blend(self.moment1[at], gradient, self.beta1), blend(self.moment2[at], gradient * gradient, self.beta2)


class Adam(_WithMoments):
    """Adam, with the bias correction in the step size. No update is ever concurrent, so `use_locking` always holds."""

    _power_shape: tuple[int, ...] = ()

    def __init__(
        self,
        params: Iterable[Any],
        learning_rate: Any = 1e-3,
        beta1: float = 0.9,
        beta2: float = 0.999,
        eps: float = 1e-8,
        use_locking: bool = False,
        use_nesterov: bool = False,
        weight_decay: Any = 0.0,
        loss_scale: float = 1.0,
        use_amsgrad: bool = False,
    ) -> None:
        super().__init__(learning_rate, params, weight_decay, loss_scale)
        self.use_locking, self.use_nesterov = flag("use_locking", use_locking), flag("use_nesterov", use_nesterov)
        self.use_amsgrad = flag("use_amsgrad", use_amsgrad)
        one = reshape(Tensor(1.0), self._power_shape)
        self.beta1_power, self.beta2_power = scalar("beta1_power", one), scalar("beta2_power", one)
        self._set_moments(beta1, beta2, eps, "moment1", "moment2")
        if use_amsgrad:
            self.vhat = self._state("vhat")

    def _begin_step(self) -> Tensor:
        first = assign(self.beta1_power, self.beta1_power * self.beta1)
        second = assign(self.beta2_power, self.beta2_power * self.beta2)
        return reshape(sqrt(1 - second) / (1 - first), ())

    def _update(self, at: int, weight: Parameter, gradient: Tensor, rate: Tensor, correction: Tensor) -> None:
        first, second = self._moments(at, gradient)
        if self.use_nesterov:
            first = first * self.beta1 + gradient * (1 - self.beta1)
        if self.use_amsgrad:
            assign(self.vhat[at], second := maximum(self.vhat[at], second))
        assign_sub(weight, (rate * correction) * first / (sqrt(second) + self.eps))


class LazyAdam(Adam):
    """Adam. The two differ only for sparse gradients, and gradients here are dense."""

    _power_shape = (1,)


class AdaMax(_WithMoments):
    """Adam with a decaying maximum in the place of the root mean square."""

    def __init__(
        self,
        params: Iterable[Any],
        learning_rate: Any = 1e-3,
        beta1: float = 0.9,
        beta2: float = 0.999,
        eps: float = 1e-8,
        weight_decay: Any = 0.0,
        loss_scale: float = 1.0,
    ) -> None:
        super().__init__(learning_rate, params, weight_decay, loss_scale)
        self.beta1_power = scalar("beta1_power", [1])
        self._set_moments(beta1, beta2, eps, "moment1", "moment2")

    def _begin_step(self) -> Tensor:
        return reshape(1 / (1 - assign(self.beta1_power, self.beta1_power * self.beta1)), ())

    def _update(self, at: int, weight: Parameter, gradient: Tensor, rate: Tensor, correction: Tensor) -> None:
        first = blend(self.moment1[at], gradient, self.beta1)
        assign(self.moment2[at], largest := maximum(self.moment2[at] * self.beta2, abs_(gradient)))
        assign_sub(weight, (rate * correction) * first / (largest + self.eps))


class AdamWeightDecay(_WithMoments):
    """Adam without bias correction, whose weight decay bypasses the moments."""

    def __init__(
        self,
        params: Iterable[Any],
        learning_rate: Any = 1e-3,
        beta1: float = 0.9,
        beta2: float = 0.999,
        eps: float = 1e-6,
        weight_decay: Any = 0.0,
    ) -> None:
        super().__init__(learning_rate, params, weight_decay)
        self._set_moments(beta1, beta2, eps, "adam_m", "adam_v")

    def _adjusted(self, gradients: Sequence[Tensor]) -> Sequence[Tensor]:
        return self.gradients_centralization(gradients)

    def _begin_step(self) -> list[Any]:
        return self._decays()

    def _update(self, at: int, weight: Parameter, gradient: Tensor, rate: Tensor, decays: list[Any]) -> None:
        first, second = self._moments(at, gradient)
        update = first / (sqrt(second) + self.eps)
        assign_sub(weight, rate * (update if decays[at] is None else update + decays[at] * weight))


class Lamb(_WithMoments):
    """Adam with decoupled weight decay, whose step for each parameter is in proportion to that parameter's norm."""

    def __init__(
        self,
        params: Iterable[Any],
        learning_rate: Any,
        beta1: float = 0.9,
        beta2: float = 0.999,
        eps: float = 1e-6,
        weight_decay: Any = 0.0,
    ) -> None:
        super().__init__(learning_rate, params, weight_decay)
        self._set_moments(beta1, beta2, eps, "lamb_m", "lamb_v")

    def _adjusted(self, gradients: Sequence[Tensor]) -> Sequence[Tensor]:
        return self.gradients_centralization(gradients)

    def _begin_step(self) -> tuple[Any, ...]:
        step = as_tensor(reshape(self.global_step, ()) + 1, float32)
        return *(1 / (1 - as_tensor(beta, float32) ** step) for beta in (self.beta1, self.beta2)), self._decays()

    def _update(self, at: int, weight: Parameter, gradient: Tensor, rate: Tensor, shared: tuple[Any, ...]) -> None:
        (first, second), (first_correction, second_correction, decays) = self._moments(at, gradient), shared
        update = first * first_correction / (sqrt(second * second_correction) + self.eps)
        update = update if decays[at] is None else update + decays[at] * weight
        size, length = p_norm(widened(weight)[0], 2, None), p_norm(update, 2, None)
        assign_sub(weight, (rate * where((size > 0) & (length > 0), size / length, 1)) * update)
