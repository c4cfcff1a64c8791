"""One update from the gradients of several steps."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from sporec._core.checks import check_int
from sporec._core.tensors.parameter import Parameter
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import followed
from sporec._ops.math.arithmetic import assign, assign_add
from sporec._ops.program.mapping import HyperMap
from sporec.nn.cell import Cell
from sporec.nn.optim.optimizer import Optimizer

__all__ = ["GradientAccumulation", "gradient_accumulation_op", "gradient_clear_op"]
__dir__ = __all__.copy


def gradient_accumulation_op(accumulation_step: int, cumulative_grad: Parameter, grad: Tensor) -> Tensor:
    """Add one step's share of the mean gradient."""
    return assign_add(cumulative_grad, grad / accumulation_step)


def gradient_clear_op(cumulative_grad: Parameter) -> Tensor:
    """Start a new mean."""
    return assign(cumulative_grad, 0)


class GradientAccumulation(Cell):
    """Gives the optimiser the mean of the gradients, at every `max_accumulation_step`-th call."""

    def __init__(self, max_accumulation_step: int, optimizer: Optimizer) -> None:
        super().__init__()
        self._max_accumulation_step = check_int("max_accumulation_step", max_accumulation_step)
        self.optimizer, self.weights, self.hyper_map = optimizer, optimizer.parameters, HyperMap()
        self._grad_accumulation = self.weights.clone("grad_accumulation", "zeros")
        self._accumulation_step = Parameter(0, "accumulation_step", requires_grad=False)

    @followed
    def construct(self, loss: Any, grads: Sequence[Tensor]) -> Any:
        for total, gradient in zip(self._grad_accumulation, grads, strict=True):
            gradient_accumulation_op(self._max_accumulation_step, total, gradient)
        assign_add(self._accumulation_step, 1)
        if self._accumulation_step >= self._max_accumulation_step:
            self.optimizer(self._grad_accumulation)
            for total in (*self._grad_accumulation, self._accumulation_step):
                gradient_clear_op(total)
        return loss
