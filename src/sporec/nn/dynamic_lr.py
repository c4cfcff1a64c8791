"""Learning rates as lists, with one for each step. They are the schedule cells, counted in epochs."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from sporec._core.tensors.tensor import Tensor
from sporec.nn import learning_rate_schedule as schedules
from sporec.nn.cell import Cell
from sporec.nn.learning_rate_schedule import count
from sporec.nn.optim.optimizer import setting

__all__ = [
    "cosine_decay_lr",
    "exponential_decay_lr",
    "inverse_decay_lr",
    "natural_exp_decay_lr",
    "piecewise_constant_lr",
    "polynomial_decay_lr",
    "warmup_lr",
]
__dir__ = __all__.copy


def _by_epoch(schedule: Cell, total_step: int, step_per_epoch: int) -> list[float]:
    epochs = np.arange(count("total_step", total_step)) // count("step_per_epoch", step_per_epoch)
    return list(schedule.construct(Tensor(epochs.astype(np.float64))).tolist())


def piecewise_constant_lr(milestone: Sequence[int], learning_rates: Sequence[float]) -> list[float]:
    """Each rate, up to the step of its milestone."""
    if not isinstance(milestone, tuple | list) or not isinstance(learning_rates, tuple | list):
        raise TypeError("milestone and learning_rates must be lists or tuples")
    if len(milestone) != len(learning_rates):
        raise ValueError(f"there are {len(milestone)} milestones, but {len(learning_rates)} learning rates")
    rates: list[float] = []
    for end, rate in zip(milestone, learning_rates, strict=True):
        if count("a milestone", end) < len(rates):
            raise ValueError(f"the milestones must rise, got {milestone}")
        rates += [setting("a learning rate", rate)] * (end - len(rates))
    return rates


def exponential_decay_lr(
    learning_rate: float,
    decay_rate: float,
    total_step: int,
    step_per_epoch: int,
    decay_epoch: int,
    is_stair: bool = False,
) -> list[float]:
    """`ExponentialDecayLR`, by epoch."""
    schedule = schedules.ExponentialDecayLR(learning_rate, decay_rate, count("decay_epoch", decay_epoch), is_stair)
    return _by_epoch(schedule, total_step, step_per_epoch)


def natural_exp_decay_lr(
    learning_rate: float,
    decay_rate: float,
    total_step: int,
    step_per_epoch: int,
    decay_epoch: int,
    is_stair: bool = False,
) -> list[float]:
    """`NaturalExpDecayLR`, by epoch."""
    schedule = schedules.NaturalExpDecayLR(learning_rate, decay_rate, count("decay_epoch", decay_epoch), is_stair)
    return _by_epoch(schedule, total_step, step_per_epoch)


def inverse_decay_lr(
    learning_rate: float,
    decay_rate: float,
    total_step: int,
    step_per_epoch: int,
    decay_epoch: int,
    is_stair: bool = False,
) -> list[float]:
    """`InverseDecayLR`, by epoch."""
    schedule = schedules.InverseDecayLR(learning_rate, decay_rate, count("decay_epoch", decay_epoch), is_stair)
    return _by_epoch(schedule, total_step, step_per_epoch)


def cosine_decay_lr(
    min_lr: float, max_lr: float, total_step: int, step_per_epoch: int, decay_epoch: int
) -> list[float]:
    """`CosineDecayLR`, by epoch."""
    schedule = schedules.CosineDecayLR(min_lr, max_lr, count("decay_epoch", decay_epoch))
    return _by_epoch(schedule, total_step, step_per_epoch)


def polynomial_decay_lr(
    learning_rate: float,
    end_learning_rate: float,
    total_step: int,
    step_per_epoch: int,
    decay_epoch: int,
    power: float,
    update_decay_epoch: bool = False,
) -> list[float]:
    """`PolynomialDecayLR`, by epoch."""
    epochs = count("decay_epoch", decay_epoch)
    schedule = schedules.PolynomialDecayLR(learning_rate, end_learning_rate, epochs, power, update_decay_epoch)
    return _by_epoch(schedule, total_step, step_per_epoch)


def warmup_lr(learning_rate: float, total_step: int, step_per_epoch: int, warmup_epoch: int) -> list[float]:
    """`WarmUpLR`, by epoch."""
    return _by_epoch(schedules.WarmUpLR(learning_rate, count("warmup_epoch", warmup_epoch)), total_step, step_per_epoch)
