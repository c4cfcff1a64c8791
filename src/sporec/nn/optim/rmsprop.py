"""Optimisers that divide by a running mean of the squared gradients."""

from __future__ import annotations

from sporec._core.checks import check_bool
from sporec._core.tensors.tensor import Tensor
from sporec._ops.optim import update_rules as rules
from sporec.nn.optim.optimizer import Decay, Kept, LearningRate, Params, RuleOptimizer, State, WeightDecay, setting

__all__ = ["Adadelta", "RMSProp"]
__dir__ = __all__.copy


class RMSProp(RuleOptimizer):
    """Divides by the gradient's running root mean square; or if `centered`, by its standard deviation."""

    def __init__(
        self,
        params: Params,
        learning_rate: LearningRate = 0.1,
        decay: float = 0.9,
        momentum: float = 0.0,
        epsilon: float = 1e-10,
        use_locking: bool = False,
        centered: bool = False,
        loss_scale: float = 1.0,
        weight_decay: WeightDecay = 0.0,
    ) -> None:
        super().__init__(learning_rate, params, weight_decay, loss_scale)
        self.decay = setting("decay", decay)
        self.momentum = setting("momentum", momentum)
        self.epsilon = setting("epsilon", epsilon, positive=True)
        self.use_locking = check_bool("use_locking", use_locking)
        self.centered = check_bool("centered", centered)
        if centered:
            self.mg = self._state("mean_grad")
        self.ms = self._state("mean_square", 1)
        self.moment = self._state("moment")

    def _kept(self) -> Kept:
        return self.mg if self.centered else None, self.ms, self.moment

    def _update(self, state: State, gradient: Tensor, rate: Tensor, decay: Decay, shared: None) -> None:
        rules.update(rules.rms_prop, state, gradient, rate, self.decay, self.momentum, self.epsilon)


class Adadelta(RuleOptimizer):
    """Scales the gradient by the ratio of the running sizes of past steps and past gradients."""

    def __init__(
        self,
        params: Params,
        learning_rate: LearningRate = 1.0,
        rho: float = 0.9,
        epsilon: float = 1e-6,
        loss_scale: float = 1.0,
        weight_decay: WeightDecay = 0.0,
    ) -> None:
        super().__init__(learning_rate, params, weight_decay, loss_scale)
        self.rho = setting("rho", rho)
        self.epsilon = setting("epsilon", epsilon)
        if rho > 1:
            raise ValueError(f"rho must be between 0 and 1, got {rho}")
        self.accum = self._state("accum")
        self.accum_update = self._state("accum_update")

    def _kept(self) -> Kept:
        return self.accum, self.accum_update

    def _update(self, state: State, gradient: Tensor, rate: Tensor, decay: Decay, shared: None) -> None:
        rules.update(rules.adadelta, state, gradient, rate, self.rho, self.epsilon)
