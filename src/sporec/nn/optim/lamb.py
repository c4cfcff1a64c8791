"""Lamb."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from sporec._core.tensors.parameter import Parameter
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.shaping import reshape
from sporec._ops.math.arithmetic import assign_sub, where
from sporec._ops.math.elementary import sqrt
from sporec._ops.nn.losses import p_norm
from sporec._ops.operands import as_tensor, widened
from sporec.nn.optim.adam import MomentOptimizer
from sporec.typeinfer.dtypes import float32


class Lamb(MomentOptimizer):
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
