"""The base of optimisers that read every setting from a list of dicts, which may change between steps."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np

from sporec._core.checks import check_bool
from sporec._core.tensors.parameter import Parameter, ParameterTuple
from sporec._core.tensors.routines import for_each
from sporec._core.tensors.tensor import Tensor
from sporec._ops.math.arithmetic import assign
from sporec._ops.operands import as_tensor, widened
from sporec._ops.program.mapping import HyperMap
from sporec.nn.cell import Cell
from sporec.nn.optim.optimizer import checked_gradients, scalar, setting
from sporec.typeinfer.dtypes import float32, int32

__all__ = ["Optimizer"]
__dir__ = __all__.copy

Group = SimpleNamespace  # a group's settings at this step, with `step`, which counts from 1


class Optimizer(Cell):
    """`params` holds Parameters, or dicts of "params" and the settings in which they differ from `defaults`.

    A group's "lr" becomes a Parameter, so assigning to it needs no new compile. A subclass defines `construct`.
    """

    def __init__(self, params: Iterable[Any], defaults: dict[str, Any]) -> None:
        super().__init__(auto_prefix=False)
        if isinstance(params, Tensor):
            raise TypeError("an optimiser takes a sequence of Parameters or of dicts, got a single tensor")
        if not (given := list(params)):
            raise ValueError("an optimiser needs at least one parameter")
        self.defaults = defaults
        self.hyper_map = HyperMap()
        self.state: defaultdict[Any, dict[str, Any]] = defaultdict(dict)  # for subclasses
        self.param_groups: list[dict[str, Any]] = []
        self.lrs: list[Parameter] = []
        self._given_lrs: list[float] = []  # by which a resumed schedule tells a fresh optimiser from a restored one
        self.parameters = ParameterTuple(())
        self.group_start_id = [0]
        for group in given if isinstance(given[0], dict) else [{"params": given}]:
            self.add_param_group(group)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if "_given_lrs" not in state:  # release 0.1.0 did not keep them, and NaN matches no rate
            self._given_lrs = [math.nan] * len(self.lrs)

    def add_param_group(self, param_group: dict[str, Any]) -> None:
        """Optimise more parameters. Their gradients come after those of the earlier groups."""
        if not isinstance(param_group, dict):
            raise TypeError(f"a parameter group must be a dict, got {type(param_group).__name__}")
        given = param_group["params"]
        if isinstance(given, set):
            raise TypeError("a group's parameters need an order, so cannot be a set")
        added = ParameterTuple([given] if isinstance(given, Parameter) else given)
        if len({*self.parameters, *added}) < len(self.parameters) + len(added):
            raise ValueError("a parameter is given to the optimiser twice")
        group: dict[str, Any] = {"weight_decay": 0.0} | self.defaults | param_group | {"params": list(added)}
        self._check(group)
        rate = group["lr"].item() if isinstance(group["lr"], Tensor) else group["lr"]
        group["lr"] = scalar(f"learning_rate_group_{len(self.lrs)}", setting("lr", rate))
        self.param_groups.append(group)
        self.lrs.append(group["lr"])
        self._given_lrs.append(float(rate))
        self.parameters = ParameterTuple((*self.parameters, *added))
        self.group_start_id.append(len(self.parameters))

    def _check(self, group: dict[str, Any]) -> None:
        setting("weight_decay", group["weight_decay"])

    def extend_repr(self) -> str:
        shown = ({**group, "params": len(group["params"]), "lr": float(group["lr"])} for group in self.param_groups)
        return ", ".join(map(str, shown))


class RuleOptimizer(Optimizer):
    """An optimiser that updates each parameter on its own."""

    _kept: tuple[str, ...]  # the tensors kept for each parameter, under the names that MindSpore's checkpoints use
    _counter: str | None = "step_t"
    _decays_gradient = True

    def __init__(self, params: Iterable[Any], **defaults: Any) -> None:
        super().__init__(params, defaults)
        if self._counter:
            setattr(self, self._counter, Parameter(Tensor(0, int32), self._counter, requires_grad=False))

    def _check(self, group: dict[str, Any]) -> None:
        super()._check(group)
        for name in self.defaults:
            if name in ("amsgrad", "centered", "maximize", "nesterov"):
                check_bool(name, group[name])
            elif name in ("betas", "etas", "step_sizes"):
                if not isinstance(group[name], tuple | list) or len(group[name]) != 2:
                    raise TypeError(f"{name} must be a pair of numbers, got {group[name]!r}")
                for value in group[name]:
                    setting(name, value, below=1 if name == "betas" else np.inf)
            elif name != "lr":
                setting(name, group[name])

    def add_param_group(self, param_group: dict[str, Any]) -> None:
        super().add_param_group(param_group)
        group = self.param_groups[-1]
        for name in self._kept:
            added = (
                Parameter(np.full(p.shape, self._start(name, group), p.dtype.numpy), f"{name}.{p.name}", False)
                for p in group["params"]
            )
            setattr(self, name, ParameterTuple((*getattr(self, name, ()), *added)))

    def _start(self, name: str, group: dict[str, Any]) -> float:
        """What fills a kept tensor at first."""
        return 0

    def _begin_step(self, at: int, group: Group) -> None:
        """Add to a group's settings what all its updates share."""

    def _update(self, weight: Parameter, gradient: Tensor, group: Group, *kept: Parameter) -> None:
        raise NotImplementedError

    def _descend(self, group: Group, gradient: Tensor, weight: Parameter, *kept: Parameter) -> None:
        gradient = widened(gradient)[0]  # the whole update is computed in float32 or better
        gradient = -gradient if group.maximize else gradient
        if self._decays_gradient and group.weight_decay:
            gradient = gradient + weight * group.weight_decay
        self._update(weight, gradient, group, *kept)

    def construct(self, gradients: Sequence[Tensor]) -> bool:
        gradients = checked_gradients(gradients, self.parameters)
        step = None
        if self._counter:
            counter = getattr(self, self._counter)
            step = as_tensor(assign(counter, counter + 1), float32)
        for index, settings in enumerate(self.param_groups):
            group = Group(**{"maximize": False, **settings, "step": step})
            self._begin_step(index, group)
            own = slice(*self.group_start_id[index : index + 2])
            columns = gradients, self.parameters, *(getattr(self, name) for name in self._kept)
            for_each(partial(self._descend, group), list(zip(*(column[own] for column in columns), strict=True)))
        return True
