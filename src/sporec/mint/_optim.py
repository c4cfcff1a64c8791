"""Optimisers whose settings lie in `param_groups`, and may change between steps."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

import numpy as np

from sporec._core.checks import check_bool
from sporec._core.tensors.parameter import Parameter, ParameterTuple
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.shaping import reshape
from sporec._ops.math.arithmetic import assign_add
from sporec._ops.operands import as_tensor
from sporec._ops.optim import update_rules as rules
from sporec.nn.cell import Cell
from sporec.nn.optim.optimizer import Params, checked_gradients, scalar, setting
from sporec.typeinfer.dtypes import float64, int32

Group = dict[str, Any]


class _Optimizer(Cell):
    """`params` holds Parameters, or groups: dicts of "params" and of the settings in which they differ."""

    def __init__(self, params: Iterable[Any], defaults: Group) -> None:
        super().__init__(auto_prefix=False)
        given = [] if params is None else list(params)
        if not given:
            raise ValueError("an optimiser needs at least one parameter")
        self._check(defaults)
        groups = given if all(isinstance(item, dict) for item in given) else [{"params": given}]
        self.defaults, self.param_groups = defaults, [self._completed(group, defaults) for group in groups]
        for at, group in enumerate(self.param_groups):
            group["lr"] = scalar(f"learning_rate_group_{at}", group["lr"])
        self.lrs = [group["lr"] for group in self.param_groups]
        self.parameters = ParameterTuple(weight for group in self.param_groups for weight in group["params"])
        if len(set(map(id, self.parameters))) < len(self.parameters):
            raise ValueError("a parameter is given to the optimiser twice")

    def _completed(self, group: Group, defaults: Group) -> Group:
        """Further keys are the user's own, such as a name for the group."""
        weights: Any = group["params"]
        whole = {"params": None} | defaults | group
        self._check(whole)
        return whole | {"params": list(ParameterTuple([weights] if isinstance(weights, Parameter) else weights))}

    def _check(self, group: Group) -> None:
        setting("lr", group["lr"])
        setting("weight_decay", group["weight_decay"])
        check_bool("maximize", group["maximize"])

    def _state(self, prefix: str, weights: Iterable[Parameter]) -> ParameterTuple:
        return ParameterTuple(Parameter(np.zeros(p.shape, p.dtype.numpy), f"{prefix}.{p.name}", False) for p in weights)

    def _members(self) -> list[tuple[Parameter, Group]]:
        return [(weight, group) for group in self.param_groups for weight in group["params"]]

    def _descents(self, gradients: Sequence[Tensor]) -> list[tuple[Parameter, Tensor, Group]]:
        """Each parameter with its group and its gradient, which is in float32 or better and points uphill."""
        pairs = zip(self._members(), checked_gradients(gradients, self.parameters), strict=True)
        return [(weight, -gradient if group["maximize"] else gradient, group) for (weight, group), gradient in pairs]


class SGD(_Optimizer):
    """Gradient descent, with momentum if it is above zero. The first step is not dampened."""

    def __init__(
        self,
        params: Params,
        lr: float,
        momentum: float = 0,
        dampening: float = 0,
        weight_decay: float = 0,
        nesterov: bool = False,
        *,
        maximize: bool = False,
    ) -> None:
        settings = {"lr": lr, "momentum": momentum, "weight_decay": weight_decay, "dampening": dampening}
        super().__init__(params, settings | {"nesterov": nesterov, "maximize": maximize})
        self.momentum_buf = self._state("momentum_buf", self.parameters)
        self.step_t = Parameter(Tensor(0, int32), "step_t", requires_grad=False)

    def _check(self, group: Group) -> None:
        super()._check(group)
        momentum, dampening = setting("momentum", group["momentum"]), setting("dampening", group["dampening"])
        if check_bool("nesterov", group["nesterov"]) and (not momentum or dampening):
            raise ValueError("nesterov needs a momentum above 0, and no dampening")

    def construct(self, gradients: Sequence[Tensor]) -> bool:
        is_first = self.step_t == 0
        for (weight, gradient, group), buffer in zip(self._descents(gradients), self.momentum_buf, strict=True):
            if group["weight_decay"]:
                gradient = gradient + weight * group["weight_decay"]
            state = weight, buffer if group["momentum"] else None
            settings = group["lr"], group["momentum"], group["nesterov"], group["dampening"]
            rules.update(rules.sgd, state, gradient, *settings, is_first)
        assign_add(self.step_t, 1)
        return True


class Adam(_Optimizer):
    """Adam, whose weight decay is added to the gradient."""

    _decouples_decay: ClassVar[bool] = False

    def __init__(
        self,
        params: Params,
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0.0,
        amsgrad: bool = False,
        *,
        maximize: bool = False,
    ) -> None:
        settings = {"lr": lr, "betas": betas, "eps": eps, "weight_decay": weight_decay, "amsgrad": amsgrad}
        super().__init__(params, settings | {"maximize": maximize})
        self.exp_avg, self.exp_avg_sq = (self._state(name, self.parameters) for name in ("exp_avg", "exp_avg_sq"))
        keeps_largest = any(group["amsgrad"] for group in self.param_groups)
        self.max_exp_avg_sq = self._state("max_exp_avg_sq", self.parameters if keeps_largest else ())
        self.state_step = scalar("state_step", [0])

    def _check(self, group: Group) -> None:
        super()._check(group)
        if not isinstance(group["betas"], tuple | list) or len(group["betas"]) != 2:
            raise TypeError(f"betas must be a pair of floats, got {group['betas']!r}")
        for beta in group["betas"]:
            setting("each of betas", beta, below=1)
        setting("eps", group["eps"])
        check_bool("amsgrad", group["amsgrad"])

    def construct(self, gradients: Sequence[Tensor]) -> bool:
        rows = self._descents(gradients)
        count = as_tensor(reshape(assign_add(self.state_step, 1), ()), float64)  # 1 - 0.999**1 cancels in float32
        for at, (weight, gradient, group) in enumerate(rows):
            decay = group["weight_decay"] or None
            if decay is not None and not self._decouples_decay:
                gradient = gradient + weight * decay
                decay = None
            largest = self.max_exp_avg_sq[at] if group["amsgrad"] else None
            state = weight, self.exp_avg[at], self.exp_avg_sq[at], largest
            settings = group["lr"], group["betas"], group["eps"]
            corrections = [as_tensor(x, gradient.dtype) for x in rules.bias_corrections(group["betas"], count)]
            rules.update(rules.adam, state, gradient, *settings, corrections=corrections, decay=decay)
        return True


class AdamW(Adam):
    """Adam, whose weight decay bypasses the moments."""

    _decouples_decay = True

    def __init__(
        self,
        params: Params,
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 1e-2,
        amsgrad: bool = False,
        *,
        maximize: bool = False,
    ) -> None:
        super().__init__(params, lr, betas, eps, weight_decay, amsgrad, maximize=maximize)


FusedAdamW = AdamW  # every compiled update is fused
