"""Learning rates as cells, which an optimiser calls with its count of steps."""

from __future__ import annotations

import math

from sporec._core.checks import check_bool
from sporec._core.tensors.tensor import Tensor
from sporec._ops.math.arithmetic import maximum, minimum
from sporec._ops.math.elementary import ceil, cos, exp, floor
from sporec._ops.operands import as_float, positive_ints
from sporec.nn.cell import Cell
from sporec.nn.optim.optimizer import setting

__all__ = [
    "CosineDecayLR",
    "ExponentialDecayLR",
    "InverseDecayLR",
    "LearningRateSchedule",
    "NaturalExpDecayLR",
    "PolynomialDecayLR",
    "WarmUpLR",
]
__dir__ = __all__.copy


def count(name: str, value: int) -> int:
    return positive_ints(value, 1, name)[0]


class LearningRateSchedule(Cell):
    """The base of schedules. `construct(global_step)` gives the learning rate."""


class _Decay(LearningRateSchedule):
    def __init__(self, learning_rate: float, decay_rate: float, decay_steps: int, is_stair: bool = False) -> None:
        super().__init__()
        self.learning_rate = setting("learning_rate", learning_rate, positive=True)
        self.decay_rate = setting("decay_rate", decay_rate, positive=True)
        self.decay_steps = count("decay_steps", decay_steps)
        self.is_stair = check_bool("is_stair", is_stair)

    def _periods(self, global_step: Tensor) -> Tensor:
        periods = as_float(global_step) / self.decay_steps
        return floor(periods) if self.is_stair else periods


class ExponentialDecayLR(_Decay):
    """learning_rate * decay_rate ** (step / decay_steps). With `is_stair`, it changes once in `decay_steps`."""

    def construct(self, global_step: Tensor) -> Tensor:
        return self.learning_rate * exp(self._periods(global_step) * math.log(self.decay_rate))


class NaturalExpDecayLR(_Decay):
    """learning_rate * exp(-decay_rate * step). With `is_stair`, it changes once in `decay_steps`."""

    def construct(self, global_step: Tensor) -> Tensor:
        return self.learning_rate * exp(self._periods(global_step) * (-self.decay_rate * self.decay_steps))


class InverseDecayLR(_Decay):
    """learning_rate / (1 + decay_rate * step / decay_steps). With `is_stair`, it changes once in `decay_steps`."""

    def construct(self, global_step: Tensor) -> Tensor:
        return self.learning_rate / (1 + self.decay_rate * self._periods(global_step))


class CosineDecayLR(LearningRateSchedule):
    """Half a cosine wave from `max_lr` down to `min_lr`, where it stays."""

    def __init__(self, min_lr: float, max_lr: float, decay_steps: int) -> None:
        super().__init__()
        self.min_lr = setting("min_lr", min_lr)
        self.max_lr = setting("max_lr", max_lr, positive=True)
        if min_lr >= max_lr:
            raise ValueError(f"min_lr must be below max_lr, got {min_lr} and {max_lr}")
        self.decay_steps = count("decay_steps", decay_steps)

    def construct(self, global_step: Tensor) -> Tensor:
        angle = minimum(as_float(global_step), self.decay_steps) * (math.pi / self.decay_steps)
        return self.min_lr + 0.5 * (self.max_lr - self.min_lr) * (1 + cos(angle))


class PolynomialDecayLR(LearningRateSchedule):
    """Falls as (1 - step / decay_steps) ** power. `update_decay_steps` moves the end on whenever it is passed."""

    def __init__(
        self,
        learning_rate: float,
        end_learning_rate: float,
        decay_steps: int,
        power: float,
        update_decay_steps: bool = False,
    ) -> None:
        super().__init__()
        self.learning_rate = setting("learning_rate", learning_rate, positive=True)
        self.end_learning_rate = setting("end_learning_rate", end_learning_rate)
        self.decay_steps = count("decay_steps", decay_steps)
        self.power = setting("power", power, positive=True)
        self.update_decay_steps = check_bool("update_decay_steps", update_decay_steps)

    def construct(self, global_step: Tensor) -> Tensor:
        periods = as_float(global_step) / self.decay_steps
        done = periods / maximum(ceil(periods), 1) if self.update_decay_steps else minimum(periods, 1)
        return (self.learning_rate - self.end_learning_rate) * (1 - done) ** self.power + self.end_learning_rate


class WarmUpLR(LearningRateSchedule):
    """A straight line from zero up to `learning_rate`, where it stays."""

    def __init__(self, learning_rate: float, warmup_steps: int) -> None:
        super().__init__()
        self.learning_rate = setting("learning_rate", learning_rate)
        self.warmup_steps = count("warmup_steps", warmup_steps)

    def construct(self, global_step: Tensor) -> Tensor:
        return self.learning_rate * minimum(as_float(global_step) / self.warmup_steps, 1)
