"""Optimisers whose settings lie in `param_groups`, and may change between steps."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

import numpy as np

from sporec._core.checks import check_bool
from sporec._core.tensors.parameter import Parameter, ParameterTuple
from sporec._core.tensors.routines import for_each
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.shaping import reshape
from sporec._ops.math.arithmetic import assign_add
from sporec._ops.operands import as_tensor, widened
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

    def _rows(self, gradients: Sequence[Tensor]) -> list[tuple[Tensor, Parameter, Group]]:
        members = [(weight, group) for group in self.param_groups for weight in group["params"]]
        pairs = zip(checked_gradients(gradients, self.parameters), members, strict=True)
        return [(gradient, *member) for gradient, member in pairs]


def _uphill(gradient: Tensor, group: Group) -> Tensor:
    """The gradient in float32 or better, pointing away from where the step goes."""
    gradient = widened(gradient)[0]
    return -gradient if group["maximize"] else gradient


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

        def update(gradient: Tensor, weight: Tensor, group: Group, buffer: Tensor) -> None:
            gradient = _uphill(gradient, group)
            if group["weight_decay"]:
                gradient = gradient + weight * group["weight_decay"]
            state = weight, buffer if group["momentum"] else None
            settings = group["lr"], group["momentum"], group["nesterov"], group["dampening"]
            rules.update(rules.sgd, state, gradient, *settings, is_first)

        pairs = zip(self._rows(gradients), self.momentum_buf, strict=True)
        for_each(update, [(*row, buffer) for row, buffer in pairs])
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
        rows = self._rows(gradients)
        count = as_tensor(reshape(assign_add(self.state_step, 1), ()), float64)  # 1 - 0.999**1 cancels in float32
        exact = {id(group): rules.bias_corrections(group["betas"], count) for group in self.param_groups}

        def update(gradient: Tensor, weight: Tensor, group: Group, *kept: Tensor | None) -> None:
            gradient = _uphill(gradient, group)
            decay = group["weight_decay"] or None
            if decay is not None and not self._decouples_decay:
                gradient = gradient + weight * decay
                decay = None
            settings = group["lr"], group["betas"], group["eps"]
            corrections = [as_tensor(x, gradient.dtype) for x in exact[id(group)]]
            rules.update(rules.adam, (weight, *kept), gradient, *settings, corrections=corrections, decay=decay)

        def kept(at: int, group: Group) -> tuple[Tensor | None, ...]:
            return self.exp_avg[at], self.exp_avg_sq[at], self.max_exp_avg_sq[at] if group["amsgrad"] else None

        for_each(update, [(*row, *kept(at, row[-1])) for at, row in enumerate(rows)])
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
