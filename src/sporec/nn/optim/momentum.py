"""Momentum."""

from __future__ import annotations

from sporec._core.checks import check_bool
from sporec._core.tensors.tensor import Tensor
from sporec._ops.optim import update_rules as rules
from sporec.nn.optim.optimizer import (
    Decay,
    Kept,
    LearningRate,
    Params,
    RuleOptimizer,
    State,
    WeightDecay,
    scalar,
    setting,
)

__all__ = ["Momentum"]
__dir__ = __all__.copy


class Momentum(RuleOptimizer):
    """Descent along a decaying sum of the gradients."""

    def __init__(
        self,
        params: Params,
        learning_rate: LearningRate,
        momentum: float,
        weight_decay: WeightDecay = 0.0,
        loss_scale: float = 1.0,
        use_nesterov: bool = False,
    ) -> None:
        super().__init__(learning_rate, params, weight_decay, loss_scale)
        self.momentum = scalar("momentum", setting("momentum", momentum))
        self.use_nesterov = check_bool("use_nesterov", use_nesterov)
        self.moments = self._state("moments")

    def _kept(self) -> Kept:
        return (self.moments,)

    def _update(self, state: State, gradient: Tensor, rate: Tensor, decay: Decay, shared: None) -> None:
        rules.update(rules.sgd, state, gradient, rate, self.momentum, self.use_nesterov)
