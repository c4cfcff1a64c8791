"""The gradients of activations and losses."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable
from typing import Any

from sporec._core.autodiff.pullback import pulled_back
from sporec._core.checks import check_number
from sporec._core.tensors.custom_vjp import tensors_in
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.shaping import reshape
from sporec._ops.math.arithmetic import where
from sporec._ops.math.elementary import exp
from sporec._ops.math.reductions import reduce
from sporec._ops.nn.class_losses import along_classes, checked_reduction, label_mask
from sporec._ops.nn.normalization import channel_axis, other_axes
from sporec._ops.operands import as_tensor, dims, require_shape, widened
from sporec._ops.registry import CLASSES, operator_class


def _published(name: str, function: Callable[..., Any], inputs: str, attributes: list[inspect.Parameter]) -> None:
    """Give a function of `*args` its signature. An input whose name ends in "?" may be left out."""
    plain = inspect.Parameter("x", inspect.Parameter.POSITIONAL_ONLY, annotation="Tensor")
    optional = plain.replace(annotation="Tensor | None", default=None)
    parameters = [(optional if word.endswith("?") else plain).replace(name=word.rstrip("?")) for word in inputs.split()]
    vars(function)["__signature__"] = inspect.Signature([*parameters, *attributes])
    function.__annotations__ = {parameter.name: parameter.annotation for parameter in [*parameters, *attributes]}
    function.__doc__ = f"The gradient of {re.sub('Grad|Backprop.*', '', name)}."
    operator_class(name)(function)


def derive(forward: str, inputs: str, passed: str = "x", name: str = "", count: int = 1, first: int = 0) -> None:
    """Publish the gradient of an operator by `count` inputs from `first` on, with the attributes of that operator.

    `inputs` names what the new class takes, of which "dy" is the cotangent, and `passed` what goes on to the operator.
    The rest are results of the forward pass, which the gradient computes for itself.
    """
    function, names = CLASSES[forward]._function, inputs.replace("?", "").split()

    def gradient(*args: Any, **attributes: Any) -> Any:
        given = dict(zip(names, inspect.signature(gradient).bind(*args, **attributes).args, strict=False))
        operands = [given.get(word) for word in passed.split()]
        before, wanted, after = operands[:first], operands[first : first + count], operands[first + count :]

        def first_result(*own: Tensor) -> Tensor:
            y = tensors_in(function(*before, *own, *after, **attributes))[0]
            return y if y.ndim else reshape(y, dims(given["dy"]))  # a number's cotangent may come with axes of 1

        found = pulled_back(first_result, [widened(x)[0] for x in wanted], given["dy"])
        results = tuple(as_tensor(g, as_tensor(x).dtype) for g, x in zip(found, wanted, strict=True))
        return results if count > 1 else results[0]

    attributes = [p for p in inspect.signature(function).parameters.values() if p.kind is p.KEYWORD_ONLY]
    _published(name or f"{forward}Grad", gradient, inputs, attributes)


for _forward in ("FastGeLU", "HShrink", "HSigmoid", "HSwish", "SoftShrink", "Softplus", "SiLU"):
    derive(_forward, "dy x")
derive("GeLU", "dy x y")
derive("GLU", "dy x", name="GluGrad")
derive("PReLU", "dy x weight", "x weight", count=2)
derive("BinaryCrossEntropy", "x target dy weight?", "x target weight")
derive("KLDivLoss", "dy x target", "x target")
derive("MultiMarginLoss", "dy x target weight?", "x target weight")
derive("MultilabelMarginLoss", "dy x target is_target", "x target")
for _forward in ("SigmoidCrossEntropyWithLogits", "SmoothL1Loss", "SoftMarginLoss"):
    derive(_forward, "x target dy", "x target")


def _from_result(name: str, inputs: str, formula: Callable[[Tensor, Tensor], Tensor]) -> None:
    """A gradient that is given the forward result, and not the input."""

    def gradient(first: Tensor, second: Tensor) -> Tensor:
        operands = first, require_shape(second, dims(first), "the second input")
        return as_tensor(formula(*(widened(x)[0] if x.dtype.is_float else x for x in operands)), first.dtype)

    _published(name, gradient, inputs, [])


_SELU_SCALE, _SELU_FLOOR = 1.0507009873554805, 1.7580993408473768
_from_result("ReluGrad", "dy y", lambda dy, y: where(y > 0, dy, 0))
_from_result("ReluGradV2", "dy mask", lambda dy, mask: where(mask != 0, dy, 0))
_from_result("ReLU6Grad", "dy x", lambda dy, x: where((x > 0) & (x <= 6), dy, 0))
_from_result("EluGrad", "dy y", lambda dy, y: where(y > 0, dy, dy * (y + 1)))
_from_result("SeluGrad", "dy y", lambda dy, y: dy * where(y > 0, _SELU_SCALE, y + _SELU_FLOOR))
_from_result("SigmoidGrad", "y dy", lambda y, dy: dy * y * (1 - y))
_from_result("TanhGrad", "y dy", lambda y, dy: dy * (1 - y * y))
_from_result("SoftmaxGrad", "y dy", lambda y, dy: y * (dy - reduce("sum", y * dy, -1, True)))


@operator_class("LogSoftmaxGrad")
def _log_softmax(logits: Tensor, grad: Tensor, *, axis: int = -1) -> Tensor:
    """The gradient of LogSoftmax, whose result is `logits`."""
    dy, dtype = widened(grad)
    return as_tensor(dy - exp(widened(logits)[0]) * reduce("sum", dy, axis, True), dtype)


@operator_class("DropoutGrad")
def _dropout(dy: Tensor, mask: Tensor, *, keep_prob: float = 0.5) -> Tensor:
    """The gradient of Dropout."""
    wide, dtype = widened(dy)
    return as_tensor(where(mask != 0, wide / check_number("keep_prob", keep_prob, 0, 1), 0), dtype)


@operator_class("BiasAddGrad")
def _bias_add(dout: Tensor, *, data_format: str = "NCHW") -> Tensor:
    """The sum over all axes but that of the channels."""
    if dout.ndim < 2:
        raise ValueError(f"BiasAddGrad needs at least 2 dimensions, got {dout._type}")
    return reduce("sum", dout, other_axes(dout, channel_axis(dout, data_format)), False, dout.dtype)


@operator_class("NLLLossGrad")
def _nll_loss(
    logits: Tensor,
    loss_grad: Tensor,
    labels: Tensor,
    weight: Tensor,
    total_weight: Tensor,
    *,
    reduction: str = "mean",
    ignore_index: int = -100,
) -> Tensor:
    """The gradient of NLLLoss."""
    dy = widened(loss_grad)[0]
    if checked_reduction(reduction) != "sum":
        dy = dy / total_weight if reduction == "mean" else dy[:, None]
    return as_tensor(
        where(label_mask(logits, labels, ignore_index), -dy * along_classes(weight, logits), 0), logits.dtype
    )
