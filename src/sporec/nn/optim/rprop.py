"""Rprop."""

from __future__ import annotations

from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.shaping import reshape
from sporec._ops.optim import update_rules as rules
from sporec.nn.optim.optimizer import Decay, Kept, LearningRate, Params, RuleOptimizer, State, WeightDecay

__all__ = ["Rprop"]
__dir__ = __all__.copy


class Rprop(RuleOptimizer):
    """Each element has its own step size, which grows while its gradient keeps its sign, and else shrinks."""

    def __init__(
        self,
        params: Params,
        learning_rate: LearningRate = 0.1,
        etas: tuple[float, float] = (0.5, 1.2),
        step_sizes: tuple[float, float] = (1e-6, 50.0),
        weight_decay: WeightDecay = 0.0,
    ) -> None:
        super().__init__(learning_rate, params, weight_decay)
        if not isinstance(etas, tuple) or not isinstance(step_sizes, tuple):
            raise TypeError(f"etas and step_sizes must be tuples, got {etas!r} and {step_sizes!r}")
        if len(etas) != 2 or not 0 < etas[0] < 1 < etas[1]:
            raise ValueError(f"etas must be a factor between 0 and 1, and one above 1, got {etas}")
        if len(step_sizes) != 2 or step_sizes[0] > step_sizes[1]:
            raise ValueError(f"step_sizes must be the smallest and the largest step, got {step_sizes}")
        self.etaminus, self.etaplus = etas
        self.step_size_min, self.step_size_max = step_sizes
        self.prev = self._state("prev")
        self.step_size = self._state("step_size")

    def _kept(self) -> Kept:
        return self.prev, self.step_size

    def _begin_step(self) -> Tensor:
        return reshape(self.global_step == 0, ())

    def _update(self, state: State, gradient: Tensor, rate: Tensor, decay: Decay, is_first: Tensor) -> None:
        etas = self.etaminus, self.etaplus
        step_sizes = self.step_size_min, self.step_size_max
        rules.update(rules.rprop, state, gradient, rate, is_first, etas, step_sizes)
