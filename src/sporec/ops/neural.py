"""Activations, softmax and normalisation. float16 is computed in float32 and rounded once."""

from __future__ import annotations

import math
from typing import Any

from sporec.errors import ShapeError
from sporec.ops.arithmetic import clamp, maximum, where
from sporec.ops.elementary import erf, exp, expm1, log, log1p, rsqrt
from sporec.ops.operands import Axes, as_dims, as_tensor, dims, widened
from sporec.ops.reductions import mean, reduce
from sporec.ops.registry import operator, primitive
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
