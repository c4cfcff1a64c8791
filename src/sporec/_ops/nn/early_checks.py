"""Mistakes in the attributes of neural operators, reported where the operator is made and not at its first call."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sporec._core.checks import check_int, check_number, one_of
from sporec._ops.nn import class_losses, convolution, dropouts, losses, normalization, window_pooling  # noqa: F401  (they declare the classes)
from sporec._ops.operands import positive_ints
from sporec._ops.registry import Primitive, set_initializer


def _sizes(name: str, value: Any) -> None:
    positive_ints(value, len(value) if isinstance(value, tuple | list) and value else 1, name)


_CHECKS: dict[str, Callable[[str, Any], Any]] = {
    **dict.fromkeys(["kernel_size", "stride", "strides", "dilation"], _sizes),
    **dict.fromkeys(["in_channel", "out_channel", "group"], check_int),
    "data_format": lambda name, value: one_of(name, value, "NCHW", "NHWC", "NCDHW"),
    "keep_prob": lambda name, value: check_number(name, value, 0, 1),
    "pad_mode": lambda name, value: one_of(name, value.lower(), "valid", "same", "pad"),
    "reduction": lambda _, value: class_losses.checked_reduction(value),
}
_CHECKED = """AvgPool AvgPool3D BCEWithLogitsLoss BatchNorm BiasAdd BinaryCrossEntropy Conv2D Conv2DBackpropInput
Conv2DTranspose Conv3D Conv3DTranspose DepthwiseConv2dNative Dropout Dropout2D Dropout3D MaxPool MaxPool3D
MaxPoolWithArgmax MultiMarginLoss MultilabelMarginLoss NLLLoss SmoothL1Loss SoftMarginLoss TripletMarginLoss"""


def _initialize(self: Primitive, *args: Any, **kwargs: Any) -> None:
    Primitive.__init__(self, *args, **kwargs)
    for name, value in self.attrs.items():
        if name in _CHECKS:
            _CHECKS[name](name, value)


for _name in _CHECKED.split():
    set_initializer(_name, _initialize)
