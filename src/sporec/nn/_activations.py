"""Activations, and the dropout of channels, as layers."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from sporec._core.checks import check_bool, check_number
from sporec._core.tensors.initializers import initializer
from sporec._core.tensors.parameter import Parameter
from sporec._core.tensors.tensor import Tensor
from sporec._ops.math import elementary
from sporec._ops.nn import activations, dropouts
from sporec._ops.operands import positive_ints
from sporec.nn.cell import Cell
from sporec.typeinfer.dtypes import float32


class ReLU(Cell):
    """max(x, 0)."""

    def construct(self, x: Tensor) -> Tensor:
        return activations.relu(x)


class Sigmoid(Cell):
    """1 / (1 + exp(-x))."""

    def construct(self, x: Tensor) -> Tensor:
        return activations.sigmoid(x)


class Tanh(Cell):
    """The hyperbolic tangent."""

    def construct(self, x: Tensor) -> Tensor:
        return elementary.tanh(x)


class GELU(Cell):
    """GELU, by default in its tanh approximation."""

    def __init__(self, approximate: bool = True) -> None:
        super().__init__()
        self.approximate = check_bool("approximate", approximate)

    def construct(self, x: Tensor) -> Tensor:
        return activations.gelu(x, "tanh" if self.approximate else "none")


class _AlongAxis(Cell):
    def __init__(self, axis: int = -1) -> None:
        super().__init__()
        self.axis = axis


class Softmax(_AlongAxis):
    """exp(x), scaled to sum to one along an axis."""

    def construct(self, x: Tensor) -> Tensor:
        return activations.softmax(x, self.axis)


class LogSoftmax(_AlongAxis):
    """log(softmax(x)), without underflow."""

    def construct(self, x: Tensor) -> Tensor:
        return activations.log_softmax(x, self.axis)


class Softmin(_AlongAxis):
    """softmax(-x)."""

    def construct(self, x: Tensor) -> Tensor:
        return activations.softmax(-x, self.axis)


class GLU(_AlongAxis):
    """The first half of an axis, times the sigmoid of the second."""

    def construct(self, x: Tensor) -> Tensor:
        return activations.glu(x, self.axis)


class ReLU6(Cell):
    """x, kept between 0 and 6."""

    def construct(self, x: Tensor) -> Tensor:
        return activations.relu6(x)


class LeakyReLU(Cell):
    """x, scaled by `alpha` where it is negative."""

    def __init__(self, alpha: float = 0.2) -> None:
        super().__init__()
        self.alpha = alpha

    def construct(self, x: Tensor) -> Tensor:
        return activations.leaky_relu(x, self.alpha)


class ELU(Cell):
    """x where it is positive, and alpha * (exp(x) - 1) elsewhere."""

    def __init__(self, alpha: float = 1.0) -> None:
        super().__init__()
        self.alpha = alpha

    def construct(self, x: Tensor) -> Tensor:
        return activations.elu(x, self.alpha)


class CELU(Cell):
    """x where it is positive, and alpha * (exp(x / alpha) - 1) elsewhere."""

    def __init__(self, alpha: float = 1.0) -> None:
        super().__init__()
        self.alpha = alpha

    def construct(self, x: Tensor) -> Tensor:
        return activations.celu(x, self.alpha)


class SeLU(Cell):
    """ELU, scaled to keep a mean of 0 and a variance of 1."""

    def construct(self, input_x: Tensor) -> Tensor:
        return activations.selu(input_x)


class SiLU(Cell):
    """x * sigmoid(x)."""

    def construct(self, x: Tensor) -> Tensor:
        return activations.silu(x)


class FastGelu(Cell):
    """x * sigmoid(1.702 * x)."""

    def construct(self, x: Tensor) -> Tensor:
        return activations.fast_gelu(x)


class HSwish(Cell):
    """x * relu6(x + 3) / 6."""

    def construct(self, input: Tensor) -> Tensor:
        return activations.hardswish(input)


class HSigmoid(Cell):
    """relu6(x + 3) / 6."""

    def construct(self, input: Tensor) -> Tensor:
        return activations.hardsigmoid(input)


class Hardtanh(Cell):
    """x, kept between two bounds."""

    def __init__(self, min_val: float = -1.0, max_val: float = 1.0) -> None:
        super().__init__()
        check_number("max_val", max_val, check_number("min_val", min_val, -math.inf))
        self.min_val = min_val
        self.max_val = max_val

    def construct(self, x: Tensor) -> Tensor:
        return activations.hardtanh(x, self.min_val, self.max_val)


class Mish(Cell):
    """x * tanh(softplus(x))."""

    def construct(self, input_x: Tensor) -> Tensor:
        return activations.mish(input_x)


class Softplus(Cell):
    """log(1 + exp(beta * x)) / beta, or x itself above the threshold."""

    def __init__(self, beta: float = 1, threshold: float = 20) -> None:
        super().__init__()
        self.beta = beta
        self.threshold = threshold

    def construct(self, x: Tensor) -> Tensor:
        return activations.softplus(x, self.beta, self.threshold)


class Softsign(Cell):
    """x / (1 + |x|)."""

    def construct(self, x: Tensor) -> Tensor:
        return activations.softsign(x)


class LogSigmoid(Cell):
    """log(sigmoid(x))."""

    def construct(self, input_x: Tensor) -> Tensor:
        return activations.logsigmoid(input_x)


class SoftShrink(Cell):
    """x, moved towards zero by at most `lambd`."""

    def __init__(self, lambd: float = 0.5) -> None:
        super().__init__()
        self.lambd = lambd

    def construct(self, input: Tensor) -> Tensor:
        return activations.softshrink(input, self.lambd)


class HShrink(Cell):
    """x, or zero where that is within `lambd` of it."""

    def __init__(self, lambd: float = 0.5) -> None:
        super().__init__()
        self.lambd = lambd

    def construct(self, input: Tensor) -> Tensor:
        return activations.hardshrink(input, self.lambd)


class Tanhshrink(Cell):
    """x - tanh(x)."""

    def construct(self, x: Tensor) -> Tensor:
        return activations.tanhshrink(x)


class Threshold(Cell):
    """x where it is above `threshold`, and `value` elsewhere."""

    def __init__(self, threshold: float, value: float) -> None:
        super().__init__()
        self.threshold = threshold
        self.value = value

    def construct(self, input_x: Tensor) -> Tensor:
        return activations.threshold(input_x, self.threshold, self.value)


class PReLU(Cell):
    """x, scaled where it is negative by a parameter: one value, or one for each channel."""

    def __init__(self, channel: int = 1, w: Any = 0.25) -> None:
        super().__init__()
        if isinstance(w, bool) or not isinstance(w, float | list | Tensor | np.floating):
            raise TypeError(f"w must be a float, a list or a Tensor, got {type(w).__name__}")
        slopes = Tensor(w, float32) if isinstance(w, list | Tensor) else w
        self.w = Parameter(initializer(slopes, positive_ints(channel, 1, "channel")), name="a")

    def construct(self, x: Tensor) -> Tensor:
        return activations.prelu(x, self.w)


class RReLU(Cell):
    """x, with each negative value scaled by its own uniform draw between the bounds."""

    def __init__(self, lower: float = 1 / 8, upper: float = 1 / 3) -> None:
        super().__init__()
        self.lower = check_number("lower", lower, -math.inf)
        self.upper = check_number("upper", upper, lower)

    def construct(self, x: Tensor) -> Tensor:
        return dropouts.rrelu(x, self.lower, self.upper)


class Softmax2d(Cell):
    """The softmax over the channels of an image, or of a batch of them."""

    def construct(self, x: Tensor) -> Tensor:
        if x.ndim not in (3, 4):
            raise ValueError(f"Softmax2d needs 3 or 4 dimensions, got {x._type}")
        return activations.softmax(x, -3)


class _ChannelDropout(Cell):
    _rank: int

    def __init__(self, p: float = 0.5) -> None:
        super().__init__()
        self.p = check_number("p", p, 0, 1)

    def construct(self, x: Tensor) -> Tensor:
        return dropouts.channel_dropout(x, self._rank, self.p, self.training)


class Dropout1d(_ChannelDropout):
    """In training, zeroes whole channels of sequences with the chance `p`, and scales the others up."""

    _rank = 1


class Dropout2d(_ChannelDropout):
    """In training, zeroes whole channels of images with the chance `p`, and scales the others up."""

    _rank = 2


class Dropout3d(_ChannelDropout):
    """In training, zeroes whole channels of volumes with the chance `p`, and scales the others up."""

    _rank = 3


_NAMED: list[type[Cell]] = [ELU, GELU, HShrink, HSigmoid, HSwish, Hardtanh, LeakyReLU, LogSigmoid, LogSoftmax, Mish]
_NAMED += [RReLU, Softmax2d]
_NAMED += [PReLU, ReLU, ReLU6, SiLU, Sigmoid, SoftShrink, Softmax, Softmin, Softsign, Tanh, Tanhshrink]
_BY_NAME = {cls.__name__.lower(): cls for cls in _NAMED} | {"fast_gelu": FastGelu}


def get_activation(name: str | None, prim_name: str | None = None) -> Cell | None:
    """A new activation layer with its default arguments, or None for None. An error names the caller `prim_name`."""
    if name is not None and name not in _BY_NAME:
        raise KeyError(f"{prim_name or 'sporec'} knows no activation {name!r}; choose from {', '.join(_BY_NAME)}")
    return None if name is None else _BY_NAME[name]()
