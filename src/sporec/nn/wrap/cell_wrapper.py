"""Cells that put a network together with its loss, its gradients and its optimiser."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from sporec._core.autodiff.api import GradOperation, Transformed, value_and_grad
from sporec._core.checks import check_bool
from sporec._core.tensors.custom_vjp import tensors_in
from sporec._core.tensors.parameter import Parameter, ParameterTuple
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import attribute, call
from sporec._ops.math.arithmetic import assign
from sporec._ops.operands import Operand
from sporec.nn._layers import Identity
from sporec.nn._precision import cast_floats
from sporec.nn.cell import Cell
from sporec.nn.optim.optimizer import Optimizer
from sporec.nn.wrap.grad_reducer import DistributedGradReducer, joins_job
from sporec.parallel import get_auto_parallel_context
from sporec.typeinfer.dtypes import float32

__all__ = ["ForwardValueAndGrad", "ParameterUpdate", "TrainOneStepCell", "WithEvalCell", "WithGradCell", "WithLossCell"]
__dir__ = __all__.copy


class WithLossCell(Cell):
    """loss_fn(backbone(data), label)."""

    def __init__(self, backbone: Cell, loss_fn: Callable[..., Any]) -> None:
        super().__init__(auto_prefix=False)
        self._backbone = backbone
        self._loss_fn = loss_fn

    @property
    def backbone_network(self) -> Cell:
        return self._backbone

    def construct(self, data: Any, label: Any) -> Any:
        return call(self._loss_fn, call(self._backbone, data), label)


class WithEvalCell(Cell):
    """Gives the loss, the network's output and the label, as metrics want them."""

    def __init__(self, network: Cell, loss_fn: Callable[..., Any], add_cast_fp32: bool = False) -> None:
        super().__init__(auto_prefix=False)
        self._network = network
        self._loss_fn = loss_fn
        self.add_cast_fp32 = check_bool("add_cast_fp32", add_cast_fp32)

    def construct(self, data: Any, label: Any) -> tuple[Any, Any, Any]:
        outputs = call(self._network, data)
        if self.add_cast_fp32:
            outputs, label = cast_floats((outputs, label), float32)
        return call(self._loss_fn, outputs, label), outputs, label


class WithGradCell(Cell):
    """The gradients of the loss by the trainable parameters. `sens` is the cotangent of the loss."""

    def __init__(self, network: Cell, loss_fn: Callable[..., Any] | None = None, sens: Any = None) -> None:
        super().__init__(auto_prefix=False)
        self.network = network
        self.loss_fn = loss_fn
        self.sens = sens
        self.weights = ParameterTuple(network.trainable_params())
        self.grad = GradOperation(get_by_list=True, sens_param=sens is not None)
        self.network_with_loss = (network if loss_fn is None else WithLossCell(network, loss_fn)).set_train()

    def construct(self, *inputs: Any) -> Any:
        return self.grad(self.network_with_loss, self.weights)(*inputs, *([] if self.sens is None else [self.sens]))


class ForwardValueAndGrad(Cell):
    """The network's result and its gradients, arranged as by `GradOperation`, from one forward pass."""

    def __init__(
        self,
        network: Callable[..., Any],
        weights: Any = None,
        get_all: bool = False,
        get_by_list: bool = False,
        sens_param: bool = False,
    ) -> None:
        super().__init__(auto_prefix=False)
        if not callable(network):
            raise TypeError(f"network must be a Cell or a function, got {type(network).__name__}")
        if get_by_list and not isinstance(weights, ParameterTuple):
            raise TypeError(f"get_by_list needs weights as a ParameterTuple, got {type(weights).__name__}")
        self.network = network
        self.weights = weights
        self.grad = GradOperation(get_all, get_by_list, sens_param)

    def construct(self, *inputs: Any) -> Any:
        plain = self.grad(self.network, self.weights)
        return Transformed(plain.function, replace(plain.transform, with_value=True), plain.weights)(*inputs)


class TrainOneStepCell(Cell):
    """One step of training: the loss, its gradients and the update. In graph mode the three are one plan.

    `sens` scales the gradients. They then pass through `grad_reducer`, which in a data-parallel job adds up those of
    all ranks. `grad` is there for subclasses that write their own `construct`.
    """

    def __init__(
        self, network: Cell, optimizer: Optimizer, sens: float | None = None, return_grad: bool = False
    ) -> None:
        super().__init__(auto_prefix=False)
        if not isinstance(optimizer, Cell) or not hasattr(optimizer, "parameters"):
            raise TypeError(f"optimizer must be an Optimizer, got {type(optimizer).__name__}")
        self.network = network
        self.optimizer = optimizer
        self.weights = optimizer.parameters
        self.sens = 1.0 if sens is None else sens
        self.return_grad = check_bool("return_grad", return_grad)
        self.grad = GradOperation(get_by_list=True, sens_param=True)
        self.grad_no_sens = GradOperation(get_by_list=True)
        self.reducer_flag = joins_job(network, optimizer)
        self.grad_reducer: Callable[[Any], Any] = (
            DistributedGradReducer(self.weights) if self.reducer_flag else Identity()
        )
        self.parallel_mode = get_auto_parallel_context("parallel_mode")

    def _loss_and_gradients(self, inputs: tuple[Any, ...], scale: Operand) -> Any:
        """The loss, and the gradients of `scale` times it."""
        if not isinstance(scale, Tensor) and scale == 1:
            return value_and_grad(self.network, None, self.weights)(*inputs)

        def scaled(*inputs: Any) -> tuple[Any, Any]:
            loss = call(self.network, *inputs)
            return tuple(part * scale for part in tensors_in(loss)), loss

        (_, loss), gradients = value_and_grad(scaled, None, self.weights, has_aux=True)(*inputs)
        return loss, gradients

    def construct(self, *inputs: Any) -> Any:
        loss, gradients = self._loss_and_gradients(inputs, self.sens)
        gradients = call(self.grad_reducer, gradients)
        self.optimizer(gradients)
        if self.return_grad:
            return loss, {attribute(weight, "name"): g for weight, g in zip(self.weights, gradients, strict=True)}
        return loss


class ParameterUpdate(Cell):
    """Overwrites a Parameter with its input."""

    def __init__(self, param: Parameter) -> None:
        super().__init__(auto_prefix=False)
        if not isinstance(param, Parameter):
            raise TypeError(f"param must be a Parameter, got {type(param).__name__}")
        self._param = param

    def construct(self, x: Tensor) -> Tensor:
        assign(self._param, x)
        return x
