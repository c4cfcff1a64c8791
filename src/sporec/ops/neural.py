"""Activations, softmax and normalisation. float16 is computed in float32 and rounded once."""

from __future__ import annotations

import math
from typing import Any

from sporec.errors import ShapeError
from sporec.ops.arithmetic import abs_, clamp, maximum, minimum, where
from sporec.ops.elementary import erf, exp, expm1, log, log1p, rsqrt, tanh
from sporec.ops.operands import Axes, as_dims, as_tensor, dims, positive_ints, widened
from sporec.ops.reductions import mean, reduce
from sporec.ops.registry import operator, primitive
from sporec.ops.shaping import reshape, sliced
from sporec.primitives.scalar import exp_nonpositive
from sporec.tensors.number import from_dim
from sporec.tensors.tensor import Tensor, apply
from sporec.tensors.trace import require
from sporec.typeinfer import dtypes, sizes
from sporec.typeinfer.shapes import normalize_axis


@operator("ReLU")
def relu(input: Tensor) -> Tensor:
    """max(input, 0)."""
    return maximum(0, input)


@operator("ReLU6", as_method=False)
def relu6(x: Tensor) -> Tensor:
    """The input, kept between 0 and 6."""
    return clamp(x, 0, 6)


@operator(as_method=False)
def leaky_relu(input: Tensor, alpha: float = 0.2) -> Tensor:
    """The input, scaled by `alpha` where it is negative."""
    return where(input < 0, input * alpha, input)


@operator(as_method=False)
def elu(input_x: Tensor, alpha: float = 1.0) -> Tensor:
    """The input where it is positive, and alpha * (exp(input) - 1) elsewhere."""
    x, dtype = widened(input_x)
    return as_tensor(where(x > 0, x, alpha * expm1(x)), dtype)


@operator("Sigmoid")
def sigmoid(input: Tensor) -> Tensor:
    """1 / (1 + exp(-input))."""
    x, dtype = widened(input)
    return as_tensor(1 / (1 + exp(-x)), dtype)


@operator("SiLU", as_method=False)
def silu(input: Tensor) -> Tensor:
    """input * sigmoid(input)."""
    x, dtype = widened(input)
    return as_tensor(x / (1 + exp(-x)), dtype)


@operator("Softplus", as_method=False)
def softplus(input: Tensor, beta: float = 1, threshold: float = 20) -> Tensor:
    """log(1 + exp(beta * input)) / beta, or the input itself above the threshold."""
    x, dtype = widened(input)
    return as_tensor(where(x * beta > threshold, x, log1p(exp(x * beta)) / beta), dtype)


@operator(as_method=False)
def gelu(input: Tensor, approximate: str = "none") -> Tensor:
    """The input times the normal distribution's CDF of it, which "tanh" approximates."""
    if approximate not in ("none", "tanh"):
        raise ValueError(f"approximate must be 'none' or 'tanh', got {approximate!r}")
    x, dtype = widened(input)
    if approximate == "none":
        return as_tensor(x * (0.5 + 0.5 * erf(x * math.sqrt(0.5))), dtype)
    scale = -2 * math.sqrt(2 / math.pi)  # (1 + tanh(u)) / 2 is sigmoid(2u), which also keeps its digits for x < 0
    return as_tensor(x / (1 + exp(x * (scale + scale * 0.044715 * (x * x)))), dtype)


@primitive("GeLU", "Gelu")
def _gelu(x: Tensor) -> Tensor:
    """GELU, in its tanh approximation."""
    return gelu(x, "tanh")


@operator("FastGeLU", as_method=False)
def fast_gelu(x: Tensor) -> Tensor:
    """x * sigmoid(1.702 * x)."""
    wide, dtype = widened(x)
    return as_tensor(wide / (1 + exp(-1.702 * wide)), dtype)


@operator("HSigmoid", as_method=False)
def hardsigmoid(input: Tensor) -> Tensor:
    """relu6(input + 3) / 6."""
    x, dtype = widened(input)
    return as_tensor(relu6(x + 3) * (1 / 6), dtype)


@operator("HSwish", as_method=False)
def hardswish(input: Tensor) -> Tensor:
    """input * hardsigmoid(input)."""
    x, dtype = widened(input)
    return as_tensor(x * hardsigmoid(x), dtype)


@operator(as_method=False)
def hardtanh(input: Tensor, min_val: float = -1.0, max_val: float = 1.0) -> Tensor:
    """The input, kept between two bounds."""
    return clamp(input, min_val, max_val)


@operator("Mish", as_method=False)
def mish(x: Tensor) -> Tensor:
    """x * tanh(softplus(x))."""
    wide, dtype = widened(x)
    return as_tensor(wide * tanh(softplus(wide)), dtype)


@operator("SeLU", as_method=False)
def selu(input_x: Tensor) -> Tensor:
    """ELU, with the two constants that keep a mean of 0 and a variance of 1."""
    x, dtype = widened(input_x)
    return as_tensor(1.0507009873554805 * elu(x, 1.6732632423543772), dtype)


@operator(as_method=False)
def celu(x: Tensor, alpha: float = 1.0) -> Tensor:
    """x where it is positive, and alpha * (exp(x / alpha) - 1) elsewhere."""
    if alpha == 0:
        raise ValueError("alpha must not be zero")
    wide, dtype = widened(x)
    return as_tensor(where(wide > 0, wide, alpha * expm1(wide / alpha)), dtype)


@operator("Softsign", as_method=False)
def softsign(x: Tensor) -> Tensor:
    """x / (1 + |x|)."""
    wide, dtype = widened(x)
    return as_tensor(wide / (1 + abs_(wide)), dtype)


@operator(as_method=False)
def logsigmoid(x: Tensor) -> Tensor:
    """log(sigmoid(x)), without underflow."""
    wide, dtype = widened(x)
    return as_tensor(minimum(wide, 0) - log1p(exp(-abs_(wide))), dtype)


@operator(as_method=False)
def softshrink(input: Tensor, lambd: float = 0.5) -> Tensor:
    """The input, moved towards zero by at most `lambd`."""
    return input - clamp(input, -lambd, lambd)


@operator()
def hardshrink(input: Tensor, lambd: float = 0.5) -> Tensor:
    """The input, or zero where that is within `lambd` of it."""
    return where(abs_(input) <= lambd, 0, input)


@operator(as_method=False)
def tanhshrink(input: Tensor) -> Tensor:
    """input - tanh(input)."""
    x, dtype = widened(input)
    return as_tensor(x - tanh(x), dtype)


@operator(as_method=False)
def threshold(input: Tensor, thr: float, value: float) -> Tensor:
    """The input where it is above `thr`, and `value` elsewhere."""
    return where(input > thr, input, value)


@operator(as_method=False)
def glu(x: Tensor, axis: int = -1) -> Tensor:
    """The first half of an axis, times the sigmoid of the second."""
    axis = normalize_axis(axis, x.ndim)
    require().zero(dims(x)[axis] % 2, f"glu needs an even size on axis {axis}, got {{}}", x._type)
    half = dims(x)[axis] // 2
    return sliced(x, axis, 0, half) * sigmoid(sliced(x, axis, half, half))


def _per_channel(values: Tensor, x: Tensor, axis: int = 1) -> Tensor:
    """A vector, shaped to broadcast along the channels of `x`."""
    complaint = f"expected one value for each channel (axis {axis}) of {{}}, got {{}}", x._type, values._type
    require().zero(int(x.ndim <= axis or values.ndim != 1), *complaint)
    require().equal(dims(x)[axis], dims(values)[0], *complaint)
    return reshape(values, dims(values) + (1,) * (x.ndim - axis - 1))


@operator("PReLU", as_method=False)
def prelu(input: Tensor, weight: Tensor) -> Tensor:
    """The input, scaled where it is negative by one weight, or by one for each channel."""
    slope = reshape(weight, ()) if dims(weight) == (1,) else _per_channel(weight, input)
    return where(input < 0, input * as_tensor(slope, input.dtype), input)


@operator(as_method=False)
def dropout(input: Tensor, p: float = 0.5, training: bool = True) -> Tensor:
    """The input itself, as in inference. Dropping values at random is not supported."""
    if not 0 <= p <= 1:
        raise ValueError(f"the dropout rate must lie between 0 and 1, got {p}")
    if training and p:
        raise NotImplementedError("dropout in training mode is not supported; use set_train(False) or training=False")
    return input


@operator()
def softmax(input: Tensor, axis: Axes = -1, *, dtype: Any = None) -> Tensor:
    """exp(input), scaled to sum to one along an axis."""
    x, result = widened(input if dtype is None else as_tensor(input, dtypes.as_dtype(dtype)))
    grown = apply(exp_nonpositive, x - reduce("peak", x, axis, True))
    return as_tensor(grown * (1 / reduce("quick_sum", grown, axis, True)), result)


@operator()
def log_softmax(logits: Tensor, axis: Axes = -1) -> Tensor:
    """log(softmax(logits)), without underflow."""
    x, dtype = widened(logits)
    shifted = x - reduce("peak", x, axis, True)
    return as_tensor(shifted - log(reduce("quick_sum", apply(exp_nonpositive, shifted), axis, True)), dtype)


@primitive("Softmax")
def _softmax(input: Tensor, *, axis: Axes = -1) -> Tensor:
    """exp(input), scaled to sum to one along an axis."""
    return softmax(input, axis)


@primitive("LogSoftmax")
def _log_softmax(logits: Tensor, *, axis: Axes = -1) -> Tensor:
    """log(softmax(logits)), without underflow."""
    return log_softmax(logits, axis)


def _require_trailing(x: Tensor, first: int, shape: Any, name: str) -> None:
    complaint = f"LayerNorm needs {name} to match {{}} from axis {first}, got {{}}", x._type, shape
    require().equal(x.ndim - first, len(shape), *complaint)
    for mine, theirs in zip(dims(x)[first:], shape, strict=True):
        require().equal(mine, theirs, *complaint)


@primitive("LayerNorm")
def layer_norm_with_moments(
    input_x: Tensor,
    gamma: Tensor | None,
    beta: Tensor | None,
    *,
    begin_norm_axis: int = 1,
    begin_params_axis: int = 1,
    epsilon: float = 1e-7,
) -> tuple[Tensor, Tensor, Tensor]:
    """The input normalised over its last axes, then scaled and shifted; and the mean and variance that were used."""
    for name, weights in (("gamma", gamma), ("beta", beta)):
        if weights is not None:
            _require_trailing(input_x, normalize_axis(begin_params_axis, input_x.ndim), dims(weights), name)
    x, dtype = widened(input_x)
    axes = tuple(range(normalize_axis(begin_norm_axis, x.ndim), x.ndim))
    centre = mean(x, axes, True)
    centred = x - centre
    count = from_dim(sizes.product(dims(x)[axes[0] :]))
    variance = as_tensor(reduce("quick_sum", centred * centred, axes, True, dtypes.float64) / count, x.dtype)
    y = centred * rsqrt(variance + epsilon)
    y = y if gamma is None else y * gamma
    return as_tensor(y if beta is None else y + beta, dtype), centre, variance


@operator(as_method=False)
def layer_norm(
    input: Tensor, normalized_shape: Any, weight: Tensor | None = None, bias: Tensor | None = None, eps: float = 1e-5
) -> Tensor:
    """The input normalised over its last axes, which have the given shape, then scaled and shifted."""
    shape = as_dims(normalized_shape)
    first = input.ndim - len(shape)
    if first < 0 or not shape:
        raise ShapeError(f"layer_norm cannot normalise {input._type} over {list(shape)}")
    _require_trailing(input, first, shape, "normalized_shape")
    return layer_norm_with_moments(input, weight, bias, begin_norm_axis=first, begin_params_axis=first, epsilon=eps)[0]


def normalize_channels(
    x: Tensor, centre: Tensor, variance: Tensor, weight: Tensor | None, bias: Tensor | None, eps: float, axis: int = 1
) -> Tensor:
    """Batch normalisation by given statistics. The scale and the shift do not depend on `x`, so are computed once."""
    wide, dtype = widened(x)
    centre, scale = _per_channel(centre, x, axis), rsqrt(_per_channel(widened(variance)[0], x, axis) + eps)
    scale = scale if weight is None else scale * _per_channel(weight, x, axis)
    shift = -centre * scale if bias is None else _per_channel(bias, x, axis) - centre * scale
    return as_tensor(wide * scale + shift, dtype)


@operator(as_method=False)
def batch_norm(
    input_x: Tensor,
    running_mean: Tensor,
    running_var: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    training: bool = False,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> Tensor:
    """Each channel, normalised by the running statistics, then scaled and shifted. `momentum` is for training."""
    if training:
        raise NotImplementedError("batch_norm with training=True is not supported")
    return normalize_channels(input_x, running_mean, running_var, weight, bias, eps)


@operator(as_method=False)
def group_norm(
    input: Tensor, num_groups: int, weight: Tensor | None = None, bias: Tensor | None = None, eps: float = 1e-5
) -> Tensor:
    """Each group of channels of each sample, normalised; then each channel scaled and shifted."""
    (x, dtype), (groups,) = widened(input), positive_ints(num_groups, 1, "num_groups")
    complaint = f"the channels of {{}} do not divide into {groups} groups", input._type
    require().at_least(x.ndim, 2, *complaint)
    batch, channels, *space = dims(x)
    require().zero(channels % groups, *complaint)
    grouped = reshape(x, (batch, groups, channels // groups, *space))
    y = reshape(layer_norm_with_moments(grouped, None, None, begin_norm_axis=2, epsilon=eps)[0], dims(x))
    y = y if weight is None else y * _per_channel(weight, x)
    return as_tensor(y if bias is None else y + _per_channel(bias, x), dtype)
