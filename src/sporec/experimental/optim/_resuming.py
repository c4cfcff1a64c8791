"""Puts schedulers that are made with a `last_epoch` where they would be, had they never stopped.

The optimiser's rates cannot simply be stepped: they may be fresh, or saved before or after the scheduler's last step.
So the rates are worked out from the initial ones, and those that were found only tell whether something else had a hand
in them.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol
from weakref import ReferenceType, WeakKeyDictionary, ref

from sporec._core.tensors.parameter import Parameter
from sporec._ops.math.arithmetic import assign
from sporec.experimental.optim.optimizer import Optimizer

FLOAT32_EPSILON = 2.0**-23


class Scheduler(Protocol):
    """What resuming needs of LRScheduler and SequentialLR."""

    optimizer: Optimizer
    last_epoch: Parameter
    _refusal: str

    @property
    def base_lrs(self) -> list[Any]: ...
    def step(self) -> None: ...
    def _set(self, rates: Sequence[Any]) -> None: ...
    def _seek(self, epoch: int) -> None: ...
    def _reads_rates(self, epoch: int) -> bool: ...


@dataclass
class _Chain:
    """The schedulers that are resumed together on one optimiser."""

    members: list[ReferenceType[Scheduler]]
    found: list[float]  # the rates before any of them was made
    left: list[float]  # and after the last

    def waiting_at(self, epoch: int) -> list[Scheduler]:
        """Those that are still in use, and have not stepped since."""
        alive = filter(None, (member() for member in self.members))
        return [scheduler for scheduler in alive if float(scheduler.last_epoch) == epoch]


_chains: WeakKeyDictionary[Optimizer, _Chain] = WeakKeyDictionary()


def _rates(optimizer: Optimizer) -> list[float]:
    return [float(group["lr"]) for group in optimizer.param_groups]


def replay(schedulers: Sequence[Scheduler], epoch: int) -> None:
    """Step from the initial rates to those of an epoch."""
    schedulers[0]._set(schedulers[0].base_lrs)
    for scheduler in schedulers:
        assign(scheduler.last_epoch, -1)
    for _ in range(epoch + 1):
        for scheduler in schedulers:
            scheduler.step()


def forget(schedulers: Sequence[Scheduler]) -> None:
    """These take turns from now on, and so do not multiply each other."""
    for scheduler in schedulers:
        scheduler._refusal = ""
        if chain := _chains.get(scheduler.optimizer):
            chain.members = [member for member in chain.members if member() is not scheduler]


def resume(scheduler: Scheduler, last_epoch: int) -> None:
    """Set the rates of the epoch after `last_epoch`, or leave the scheduler a refusal.

    A refusal cannot be raised yet, since the next scheduler to be made may explain the rates.
    """
    optimizer = scheduler.optimizer
    epoch = last_epoch + 1
    chain = _chains.get(optimizer)
    found = _rates(optimizer)
    waiting = chain.waiting_at(epoch) if chain else []
    if chain and waiting and found == chain.left:
        found = chain.found
    schedulers = [*_without_replaced(waiting, type(scheduler)), scheduler]
    forget(schedulers)

    depends_on_found = all(member._reads_rates(epoch) for member in schedulers)
    if len(schedulers) > 1:
        replay(schedulers, last_epoch)
    else:
        scheduler._seek(last_epoch)
    before = _rates(optimizer)
    for member in schedulers:
        member.step()
    if depends_on_found:
        _reconcile(schedulers, epoch, found, before)
    _chains[optimizer] = _Chain([ref(member) for member in schedulers], found, _rates(optimizer))


def _without_replaced(schedulers: Sequence[Scheduler], kind: type) -> list[Scheduler]:
    """A second scheduler of one class is most likely the same line run again, which must not scale the rates twice."""
    for scheduler in schedulers:
        if type(scheduler) is kind:
            scheduler._refusal = (
                f"this {kind.__name__} was replaced by another that was resumed on the same optimiser. To use both, "
                "make them without last_epoch, and step them through the past epochs before you load the optimiser."
            )
    return [scheduler for scheduler in schedulers if type(scheduler) is not kind]


def _reconcile(schedulers: Sequence[Scheduler], epoch: int, found: list[float], before: list[float]) -> None:
    """Keep what something other than the schedulers has done to the rates."""
    last = schedulers[-1]
    rates = _rates(last.optimizer)
    refusal = ""
    tolerance = 1e-4 + 2 * epoch * FLOAT32_EPSILON  # each step has rounded the rate that was saved
    for group, (rate, due) in enumerate(zip(found, rates, strict=True)):
        initial = float(last.base_lrs[group])
        explained = (due, before[group], initial, last.optimizer._given_lrs[group])
        if any(math.isclose(rate, known, rel_tol=tolerance, abs_tol=initial * 1e-9) for known in explained):
            continue
        rates[group] = rate
        if not math.isclose(before[group], due, rel_tol=FLOAT32_EPSILON):
            refusal = (
                f"cannot resume at epoch {epoch}: group {group} has the rate {rate:g}, but its schedule goes from "
                f"{before[group]:g} to {due:g} there, so it is not known whether that step was taken. To keep the "
                "rate, make the scheduler before you load or set it. To follow the schedule, set the group's 'lr' to "
                "its 'initial_lr' before you make the scheduler."
            )
    last._set(rates)
    for scheduler in schedulers:
        scheduler._refusal = refusal
