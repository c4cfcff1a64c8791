"""Adafactor, which keeps for a matrix only the sizes of its gradient's rows and columns."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from sporec._core.checks import check_bool
from sporec._core.tensors.parameter import Parameter, ParameterTuple
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.shaping import reshape
from sporec._ops.math.arithmetic import assign_add, minimum
from sporec._ops.math.elementary import rsqrt
from sporec._ops.optim.update_rules import ada_factor, update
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

__all__ = ["AdaFactor"]
__dir__ = __all__.copy


class AdaFactor(RuleOptimizer):
    """With `relative_step` the rate falls with the root of the step; without, give a `learning_rate`."""

    _spares_norms = False
    _adjustments = ("gradients_centralization", "scale_grad")

    def __init__(
        self,
        params: Params,
        learning_rate: LearningRate | None = None,
        eps: tuple[float, float] = (1e-30, 1e-3),
        clip_threshold: float = 1.0,
        decay_rate: float = 0.8,
        beta1: float | None = 0.9,
        weight_decay: WeightDecay = 0.0,
        scale_parameter: bool = True,
        relative_step: bool = True,
        warmup_init: bool = False,
        compression: bool = False,
        loss_scale: float = 1.0,
    ) -> None:
        if (learning_rate is None) != check_bool("relative_step", relative_step):
            raise ValueError("AdaFactor takes either a learning_rate or relative_step")
        if check_bool("warmup_init", warmup_init) and not relative_step:
            raise ValueError("warmup_init needs relative_step")
        super().__init__(0.0 if learning_rate is None else learning_rate, params, weight_decay, loss_scale)
        least_square, least_scale = eps
        self.eps = setting("eps", least_square), setting("eps", least_scale)
        self.clip_threshold = setting("clip_threshold", clip_threshold, positive=True)
        self.decay_rate = setting("decay_rate", decay_rate)
        self.beta1 = setting("beta1", beta1 or 0, below=1)
        self.scale_parameter = check_bool("scale_parameter", scale_parameter)
        self.compression = check_bool("compression", compression)
        self.relative_step = relative_step
        self.warmup_init = warmup_init
        shapes = [p.shape for p in self.parameters]
        self.exp_avg = self._slots("exp_avg.", [s if self.beta1 else (1,) for s in shapes], compression)
        self.exp_avg_sq_row = self._slots("exp_avg_sq_row_", [s[:-1] if len(s) > 1 else (1,) for s in shapes])
        self.exp_avg_sq_col = self._slots("exp_avg_sq_col_", [s[:-2] + s[-1:] if len(s) > 1 else (1,) for s in shapes])
        self.exp_avg_sq = self._slots("exp_avg_sq_", [(1,) if len(s) > 1 else s for s in shapes])
        self.step = scalar("afactor_step", [0])

    def _slots(self, prefix: str, shapes: Sequence[tuple[int, ...]], is_half: bool = False) -> ParameterTuple:
        return ParameterTuple(
            Parameter(np.zeros(shape, np.float16 if is_half else np.float32), f"{prefix}{p.name}", requires_grad=False)
            for p, shape in zip(self.parameters, shapes, strict=True)
        )

    def _kept(self) -> Kept:
        return self.exp_avg, self.exp_avg_sq_row, self.exp_avg_sq_col, self.exp_avg_sq

    def _begin_step(self) -> tuple[Tensor, Tensor]:
        step = reshape(assign_add(self.step, 1), ())
        rate = minimum(1e-6 * step if self.warmup_init else 1e-2, rsqrt(step))
        return rate, 1 - step**-self.decay_rate

    def _update(
        self, state: State, gradient: Tensor, rate: Tensor, decay: Decay, shared: tuple[Tensor, Tensor]
    ) -> None:
        relative, beta2 = shared
        settings = self.eps, self.clip_threshold, self.beta1 or None, beta2, decay
        update(ada_factor, state, gradient, *settings, relative if self.relative_step else rate, self.scale_parameter)
