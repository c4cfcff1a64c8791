"""Schedulers, which set an optimiser's rates. Their state is in Parameters, so `step` also works in compiled code."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

from sporec._core.checks import check_int, check_number, one_of
from sporec._core.tensors.parameter import Parameter
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import call, followed, stay_eager
from sporec._ops.array.shaping import copy, reshape
from sporec._ops.math.arithmetic import assign, maximum, minimum, pow_, where
from sporec._ops.math.elementary import cos, floor, log
from sporec._ops.operands import as_tensor
from sporec.experimental.optim._resuming import forget, replay, resume
from sporec.experimental.optim.optimizer import Optimizer
from sporec.nn.optim.optimizer import scalar
from sporec.typeinfer.dtypes import float32


class _Rates:
    _refusal = ""  # why the schedule cannot go on from where it was resumed

    def __init__(self, optimizer: Optimizer) -> None:
        if not isinstance(optimizer, Optimizer):
            raise TypeError(f"a scheduler needs an optimiser of experimental.optim, got {type(optimizer).__name__}")
        self.optimizer = optimizer

    @property
    def _last_lr(self) -> list[Tensor]:
        return [as_tensor(group["lr"], float32) for group in self.optimizer.param_groups]

    def get_last_lr(self) -> list[Tensor]:
        """Each group's present rate."""
        self._check_resumed()
        return [copy(rate) for rate in self._last_lr]

    def _check_resumed(self) -> None:
        if self._refusal:
            raise ValueError(self._refusal)

    def _set(self, rates: Sequence[Any]) -> None:
        for group, stored, rate in zip(self.optimizer.param_groups, self.optimizer.lrs, rates, strict=True):
            assign(stored, reshape(as_tensor(rate, float32), ()))
            if group["lr"] is not stored:  # the user has put a number there
                stay_eager("a scheduler replaces the number in a group's 'lr'")
                group["lr"] = stored

    def _for_each_group(self, name: str, value: Any) -> list[Any]:
        count = len(self.optimizer.param_groups)
        if isinstance(value, list | tuple) and len(value) != count:
            raise ValueError(f"{name} needs one value for each of the {count} groups, got {len(value)}")
        return list(value) if isinstance(value, list | tuple) else [value] * count


class LRScheduler(_Rates):
    """The base of schedulers. A subclass defines `get_lr`, from `last_epoch` and `base_lrs` or the present rates."""

    def __init__(self, optimizer: Optimizer, last_epoch: int = -1) -> None:
        super().__init__(optimizer)
        self.last_epoch = scalar(f"last_epoch_{type(self).__name__}", check_int("last_epoch", last_epoch, -1))
        for at, group in enumerate(optimizer.param_groups):
            if last_epoch == -1:
                group.setdefault("initial_lr", Tensor(group["lr"], float32))
            elif "initial_lr" not in group:
                raise KeyError(f"to resume at epoch {last_epoch}, group {at} needs an 'initial_lr'")
        initial = [group["initial_lr"] for group in optimizer.param_groups]
        # One of them may be the group's own rate, which is about to change.
        self.base_lrs = [Tensor(rate) if isinstance(rate, Parameter) else rate for rate in initial]
        if last_epoch == -1 or self._counts_for_itself:
            self.step()
        else:
            resume(self, last_epoch)

    @property
    def _counts_for_itself(self) -> bool:
        """A subclass with both methods of its own may keep other state, so only it can resume itself."""
        return type(self).step is not LRScheduler.step and type(self).get_lr.__module__ != __name__

    def _reads_rates(self, epoch: int) -> bool:
        """Whether an epoch's rates follow from those before it. Finding out overwrites the rates."""
        results = []
        for rates in (self.base_lrs, [2 * rate + 1 for rate in self.base_lrs]):
            self._set(rates)
            assign(self.last_epoch, epoch)
            results.append([float(rate) for rate in call(self.get_lr)])
        return results[0] != results[1]

    def _seek(self, epoch: int) -> None:
        """Set the rates that this schedule alone has at an epoch."""
        definer = next(kind for kind in type(self).__mro__ if "get_lr" in vars(kind))
        if self._counts_for_itself:
            self._set(self.base_lrs)
            self.step(epoch)
        elif "_get_closed_form_lr" in vars(definer):  # one that is inherited from further up may not match
            LRScheduler.step(self, epoch)
        elif self._reads_rates(epoch):
            replay([self], epoch)
        else:
            assign(self.last_epoch, epoch)
            self._set(call(self.get_lr))

    def get_lr(self) -> Sequence[Any]:
        """Each group's rate at `last_epoch`."""
        raise NotImplementedError(f"{type(self).__name__} does not define get_lr")

    def _get_closed_form_lr(self) -> Sequence[Any]:
        return call(self.get_lr)  # type: ignore[no-any-return]

    def step(self, epoch: Any = None) -> None:
        """Set the rates of the next epoch, or of a given one."""
        self._check_resumed()
        assign(self.last_epoch, self.last_epoch + 1 if epoch is None else as_tensor(epoch, float32))
        self._set(call(self.get_lr if epoch is None else self._get_closed_form_lr))


class _Scaling(LRScheduler):
    """Multiplies the present rates, so that several schedulers can act on one optimiser."""

    def _factor(self, epoch: Tensor) -> Any:
        """The rate at an epoch, as a share of the initial one."""
        raise NotImplementedError

    def _change(self, epoch: Tensor) -> Any:
        """The rate at an epoch after the first, as a share of the one before."""
        before = self._factor(epoch - 1)
        return where(before == 0, 1, self._factor(epoch) / before)

    def get_lr(self) -> list[Tensor]:
        change = where(self.last_epoch == 0, self._factor(self.last_epoch), self._change(self.last_epoch))
        return [rate * change for rate in self._last_lr]

    def _get_closed_form_lr(self) -> list[Tensor]:
        return [rate * self._factor(self.last_epoch) for rate in self.base_lrs]


class StepLR(_Scaling):
    """Multiplies by `gamma` every `step_size` epochs."""

    def __init__(self, optimizer: Optimizer, step_size: int, gamma: float = 0.1, last_epoch: int = -1) -> None:
        self.step_size = check_int("step_size", step_size)
        self.gamma = check_number("gamma", gamma)
        super().__init__(optimizer, last_epoch)

    def _factor(self, epoch: Tensor) -> Any:
        return pow_(self.gamma, epoch // self.step_size)

    def _change(self, epoch: Tensor) -> Any:
        return where(epoch % self.step_size == 0, self.gamma, 1.0)


class ExponentialLR(StepLR):
    """Multiplies by `gamma` at every epoch."""

    def __init__(self, optimizer: Optimizer, gamma: float, last_epoch: int = -1) -> None:
        super().__init__(optimizer, 1, gamma, last_epoch)


class MultiStepLR(_Scaling):
    """Multiplies by `gamma` at each of the `milestones`."""

    def __init__(self, optimizer: Optimizer, milestones: list[int], gamma: float = 0.1, last_epoch: int = -1) -> None:
        if not isinstance(milestones, list | tuple):
            raise TypeError(f"milestones must be a list of ints, got {type(milestones).__name__}")
        self.milestones = [check_int("a milestone", at, 0) for at in milestones]
        self.gamma = check_number("gamma", gamma)
        super().__init__(optimizer, last_epoch)

    def _factor(self, epoch: Tensor) -> Any:
        return math.prod(where(epoch >= at, self.gamma, 1.0) for at in self.milestones)

    def _change(self, epoch: Tensor) -> Any:
        return math.prod(where(epoch == at, self.gamma, 1.0) for at in self.milestones)


class ConstantLR(_Scaling):
    """Scales by `factor` for the first `total_iters` epochs."""

    def __init__(self, optimizer: Optimizer, factor: float = 1 / 3, total_iters: int = 5, last_epoch: int = -1) -> None:
        self.factor = _share("factor", factor)
        self.total_iters = check_int("total_iters", total_iters, 0)
        super().__init__(optimizer, last_epoch)

    def _factor(self, epoch: Tensor) -> Any:
        return where(epoch < self.total_iters, self.factor, 1.0)


class LinearLR(_Scaling):
    """Scales by a factor that goes evenly from `start_factor` to `end_factor` over `total_iters` epochs."""

    def __init__(
        self,
        optimizer: Optimizer,
        start_factor: float = 1 / 3,
        end_factor: float = 1.0,
        total_iters: int = 5,
        last_epoch: int = -1,
    ) -> None:
        self.start_factor = _share("start_factor", start_factor)
        self.end_factor = check_number("end_factor", end_factor, 0, 1)
        self.total_iters = check_int("total_iters", total_iters)
        super().__init__(optimizer, last_epoch)

    def _factor(self, epoch: Tensor) -> Any:
        return self.start_factor + (self.end_factor - self.start_factor) * minimum(epoch / self.total_iters, 1)


class PolynomialLR(_Scaling):
    """Falls to zero over `total_iters` epochs, as a power of the share that is left."""

    def __init__(self, optimizer: Optimizer, total_iters: int = 5, power: float = 1.0, last_epoch: int = -1) -> None:
        self.total_iters = check_int("total_iters", total_iters)
        self.power = check_number("power", power)
        super().__init__(optimizer, last_epoch)

    def _factor(self, epoch: Tensor) -> Any:
        return maximum(1 - epoch / self.total_iters, 0) ** self.power


def _share(name: str, value: float) -> float:
    if check_number(name, value, 0, 1) == 0:
        raise ValueError(f"{name} must be above 0, as later rates are multiples of the first")
    return value


class LambdaLR(LRScheduler):
    """The initial rate times `lr_lambda(epoch)`. A list gives each group a function of its own."""

    def __init__(self, optimizer: Optimizer, lr_lambda: Any, last_epoch: int = -1) -> None:
        self.lr_lambdas = _Rates(optimizer)._for_each_group("lr_lambda", lr_lambda)
        super().__init__(optimizer, last_epoch)

    def _scaled(self, rates: Sequence[Tensor]) -> list[Tensor]:
        return [rate * call(f, copy(self.last_epoch)) for rate, f in zip(rates, self.lr_lambdas, strict=True)]

    def get_lr(self) -> list[Tensor]:
        return self._scaled(self.base_lrs)


class MultiplicativeLR(LambdaLR):
    """At each epoch after the first, multiplies by `lr_lambda(epoch)`."""

    @followed
    def get_lr(self) -> list[Tensor]:
        return self._scaled(self._last_lr) if self.last_epoch > 0 else self.get_last_lr()


def _annealed(rate: Any, least: float, progress: Tensor) -> Tensor:
    return least + (rate - least) * (1 + cos(progress * math.pi)) / 2  # type: ignore[no-any-return]


class CosineAnnealingLR(LRScheduler):
    """Follows a cosine, from the initial rate down to `eta_min` at epoch `T_max`."""

    def __init__(self, optimizer: Optimizer, T_max: int, eta_min: float = 0.0, last_epoch: int = -1) -> None:
        self.T_max = check_int("T_max", T_max)
        self.eta_min = check_number("eta_min", eta_min)
        super().__init__(optimizer, last_epoch)

    def _get_closed_form_lr(self) -> list[Tensor]:
        return [_annealed(rate, self.eta_min, self.last_epoch / self.T_max) for rate in self.base_lrs]

    def get_lr(self) -> list[Tensor]:
        """Scales the present rates, so that what others do to them lasts. At the bottom there is nothing to scale."""
        epoch, least = self.last_epoch, self.eta_min
        # In float32, 1 + cos cancels to nothing near the bottom.
        now, before = (cos((epoch.double() - back) * (math.pi / 2 / self.T_max)) ** 2 for back in (0, 1))
        change = where(epoch == 0, 1, now / before)
        leaves_bottom = (epoch > 0) & ((epoch - 1) % (2 * self.T_max) == self.T_max)
        pairs = zip(self._last_lr, self.base_lrs, strict=True)
        return [where(leaves_bottom, lr + (base - least) * now, least + (lr - least) * change) for lr, base in pairs]


class CosineAnnealingWarmRestarts(LRScheduler):
    """Falls along a cosine for `T_0` epochs, and starts again. Each fall is `T_mult` times as long as the last."""

    def __init__(
        self, optimizer: Optimizer, T_0: int, T_mult: int = 1, eta_min: float = 0, last_epoch: int = -1
    ) -> None:
        self.T_0 = check_int("T_0", T_0)
        self.T_mult = check_int("T_mult", T_mult)
        self.eta_min = check_number("eta_min", eta_min)
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Tensor]:
        progress = self.last_epoch % self.T_0 / self.T_0
        if self.T_mult > 1:
            grown = self.last_epoch.double() / self.T_0 * (self.T_mult - 1) + 1
            restarts = floor(log(grown) / math.log(self.T_mult) + 1e-12)  # a whole number must not round down
            progress = (grown / pow_(self.T_mult, restarts) - 1) / (self.T_mult - 1)
        return [_annealed(rate, self.eta_min, progress) for rate in self.base_lrs]


class CyclicLR(LRScheduler):
    """Rises from `base_lr` to `max_lr` and falls back, again and again. `mode` or `scale_fn` scales the height."""

    def __init__(
        self,
        optimizer: Optimizer,
        base_lr: float | list[float],
        max_lr: float | list[float],
        step_size_up: int = 2000,
        step_size_down: int | None = None,
        mode: str = "triangular",
        gamma: float = 1.0,
        scale_fn: Callable[[Tensor], Any] | None = None,
        scale_mode: str = "cycle",
        last_epoch: int = -1,
    ) -> None:
        rates = _Rates(optimizer)
        self._bounds = list(
            zip(rates._for_each_group("base_lr", base_lr), rates._for_each_group("max_lr", max_lr), strict=True)
        )
        self.step_size_up = check_int("step_size_up", step_size_up)
        self.step_size_down = step_size_up if step_size_down is None else check_int("step_size_down", step_size_down)
        self.mode = one_of("mode", mode, "triangular", "triangular2", "exp_range")
        self.gamma = check_number("gamma", gamma)
        self.scale_fn = scale_fn
        self.scale_mode = one_of("scale_mode", scale_mode, "cycle", "iterations")
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Tensor]:
        epoch = copy(self.last_epoch)
        period = self.step_size_up + self.step_size_down
        height = minimum(epoch % period / self.step_size_up, (period - epoch % period) / self.step_size_down)
        if self.scale_fn is not None:
            height = height * call(self.scale_fn, epoch // period + 1 if self.scale_mode == "cycle" else epoch)
        elif self.mode != "triangular":
            height = height * (pow_(0.5, epoch // period) if self.mode == "triangular2" else pow_(self.gamma, epoch))
        return [low + (high - low) * height for low, high in self._bounds]


class SequentialLR(_Rates):
    """Uses the schedulers in turn. At each of the `milestones` the next one starts, from the initial rates."""

    def __init__(
        self, optimizer: Optimizer, schedulers: Sequence[LRScheduler], milestones: Sequence[int], last_epoch: int = -1
    ) -> None:
        super().__init__(optimizer)
        if any(not isinstance(one, LRScheduler) or one.optimizer is not optimizer for one in schedulers):
            raise ValueError("each scheduler must be an LRScheduler of this optimiser")
        if len(milestones) != len(schedulers) - 1:
            raise ValueError(f"{len(schedulers)} schedulers need one milestone fewer, got {len(milestones)}")
        self._spans = list(zip(schedulers, [0, *milestones], [*milestones, math.inf], strict=True))
        self.last_epoch = scalar("last_epoch_SequentialLR", check_int("last_epoch", last_epoch, -1) + 1)
        forget(schedulers)
        if last_epoch == -1:
            self._seek(0)
        else:
            resume(self, last_epoch)

    @property
    def base_lrs(self) -> list[Any]:
        """Each group's initial rate."""
        first, _, _ = self._spans[0]
        return first.base_lrs

    def _reads_rates(self, epoch: int) -> bool:
        """Making its schedulers has changed the rates already, so they tell nothing."""
        return False

    def _seek(self, epoch: int) -> None:
        assign(self.last_epoch, epoch)
        for scheduler, start, end in self._spans:
            if epoch == start:
                self._enter(scheduler)
            elif start < epoch < end:
                scheduler._seek(epoch - start)

    def _enter(self, scheduler: LRScheduler) -> None:
        self._set(scheduler.base_lrs)
        call(scheduler.step, 0)

    @followed
    def step(self) -> None:
        """Set the rates of the next epoch."""
        self._check_resumed()
        assign(self.last_epoch, self.last_epoch + 1)
        for scheduler, start, end in self._spans:
            if self.last_epoch == start:
                self._enter(scheduler)
            elif start < self.last_epoch < end:
                scheduler.step()


class ReduceLROnPlateau(_Rates):
    """Multiplies by `factor` when a metric has failed to improve for more than `patience` epochs."""

    def __init__(
        self,
        optimizer: Optimizer,
        mode: str = "min",
        factor: float = 0.1,
        patience: int = 10,
        threshold: float = 1e-4,
        threshold_mode: str = "rel",
        cooldown: int = 0,
        min_lr: float | list[float] = 0,
        eps: float = 1e-8,
    ) -> None:
        super().__init__(optimizer)
        if check_number("factor", factor) >= 1:
            raise ValueError(f"factor must be below 1, got {factor}")
        self.mode = one_of("mode", mode, "min", "max")
        self.factor = factor
        self.patience = check_int("patience", patience, 0)
        self.threshold = check_number("threshold", threshold)
        self.eps = check_number("eps", eps)
        self.threshold_mode = one_of("threshold_mode", threshold_mode, "rel", "abs")
        self.cooldown, self.min_lrs = check_int("cooldown", cooldown, 0), self._for_each_group("min_lr", min_lr)
        self.best = scalar("best", math.inf if mode == "min" else -math.inf)
        self.wait = scalar("wait", 0)
        self.cooldown_counter = scalar("cooldown_counter", 0)
        self.last_epoch = scalar("last_epoch_ReduceLROnPlateau", 0)

    def step(self, metrics: Any) -> None:
        """Take an epoch's metric, and lower the rates if it is time."""
        metric = reshape(as_tensor(metrics, float32), ())
        margin = self.threshold * (-1 if self.mode == "min" else 1)
        bar = self.best * (1 + margin) if self.threshold_mode == "rel" else self.best + margin
        is_better = metric < bar if self.mode == "min" else metric > bar
        waited = where(is_better | (self.cooldown_counter > 0), 0, self.wait + 1)
        is_due = waited > self.patience
        assign(self.last_epoch, self.last_epoch + 1)
        assign(self.best, where(is_better, metric, self.best))
        assign(self.wait, where(is_due, 0, waited))
        assign(self.cooldown_counter, where(is_due, self.cooldown, maximum(self.cooldown_counter - 1, 0)))
        pairs = zip(self._last_lr, self.min_lrs, strict=True)
        choices = [(rate, maximum(rate * self.factor, least)) for rate, least in pairs]
        self._set([where(is_due & (rate - lower > self.eps), lower, rate) for rate, lower in choices])
