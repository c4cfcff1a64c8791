"""The first and second gradients of normalisations."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sporec._core.autodiff.operators.neural import derive
from sporec._core.autodiff.pullback import pulled_back
from sporec._core.tensors.custom_vjp import stopped
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.shaping import cast, reshape
from sporec._ops.math.elementary import rsqrt
from sporec._ops.nn.normalization import average, channel_axis, moments, other_axes, per_channel
from sporec._ops.operands import as_tensor, dims, require_shape, unbroadcast, widened
from sporec._ops.registry import operator_class
from sporec.typeinfer.shapes import normalize_axis

derive("L2Normalize", "x y dy")
derive("LRN", "dy x y")

LAYER_EPSILON = 1e-12  # the gradients of LayerNorm have no attribute for it
Gradients = tuple[Tensor, ...]


def _gradients(x: Tensor, dy: Tensor, gamma: Tensor, centre: Tensor, scale: Tensor, axes: tuple[int, ...]) -> Gradients:
    """Those of (x - centre) * scale * gamma + beta, where the statistics depend on `x` along `axes`."""
    dy = widened(require_shape(dy, dims(x), "dy"))[0]
    y, g = (widened(x)[0] - centre) * scale, dy * gamma
    dx = (g - average(g, axes) - y * average(g * y, axes) if axes else g) * scale
    return as_tensor(dx, x.dtype), *(cast(unbroadcast(part, dims(gamma)), gamma.dtype) for part in (dy * y, dy))


def _statistics(x: Tensor, mean: Tensor, variance: Tensor, axes: tuple[int, ...], eps: float) -> Gradients:
    """The given mean, and the scale for the given variance, with the gradients that they have as moments of `x`."""
    centre, spread = widened(mean)[0], widened(variance)[0]
    if axes:
        own_centre, own_spread = moments(widened(x)[0], axes)
        centre = stopped(centre) + (own_centre - stopped(own_centre))
        spread = stopped(spread) + (own_spread - stopped(own_spread))
    return centre, rsqrt(spread + eps)


def _second(first: Callable[..., Gradients], inputs: Gradients, cotangents: Gradients) -> Gradients:
    found = pulled_back(first, [widened(x)[0] for x in inputs], *cotangents)
    return tuple(as_tensor(g, x.dtype) for g, x in zip(found, inputs, strict=True))


def _layer_axes(x: Tensor, gamma: Tensor, begin_norm_axis: int, begin_params_axis: int) -> tuple[int, ...]:
    require_shape(gamma, dims(x)[normalize_axis(begin_params_axis, x.ndim) :], "gamma")
    return tuple(range(normalize_axis(begin_norm_axis, x.ndim), x.ndim))


@operator_class("LayerNormGrad")
def _layer_norm(
    x: Tensor,
    dy: Tensor,
    variance: Tensor,
    mean: Tensor,
    gamma: Tensor,
    *,
    begin_norm_axis: int = 1,
    begin_params_axis: int = 1,
) -> Gradients:
    """The gradients of LayerNorm by x, gamma and beta."""
    axes = _layer_axes(x, gamma, begin_norm_axis, begin_params_axis)
    centre, scale = _statistics(x, mean, variance, axes, LAYER_EPSILON)
    return _gradients(x, dy, gamma, centre, scale, axes)


@operator_class("LayerNormGradGrad")
def _layer_norm_twice(
    x: Tensor,
    dy: Tensor,
    variance: Tensor,
    mean: Tensor,
    gamma: Tensor,
    d_dx: Tensor,
    d_dg: Tensor,
    d_db: Tensor,
    *,
    begin_norm_axis: int = 1,
    begin_params_axis: int = 1,
) -> Gradients:
    """The gradients of LayerNormGrad by x, dy and gamma."""
    axes = {"begin_norm_axis": begin_norm_axis, "begin_params_axis": begin_params_axis}

    def first(x: Tensor, dy: Tensor, gamma: Tensor) -> Gradients:
        return _layer_norm(x, dy, variance, mean, gamma, **axes)

    return _second(first, (x, dy, gamma), (d_dx, d_dg, d_db))


def _batch_gradients(
    x: Tensor, dy: Tensor, vectors: Gradients, is_training: bool, eps: float, layout: str
) -> Gradients:
    axis = channel_axis(x, layout)
    gamma, mean, variance = (per_channel(vector, x, axis) for vector in vectors)
    axes = other_axes(x, axis) if is_training else ()
    centre, scale = _statistics(x, mean, variance, axes, eps)
    dx, *sums = _gradients(x, dy, gamma, centre, scale, axes)
    return dx, *(reshape(total, dims(vectors[0])) for total in sums)


@operator_class("BatchNormGrad")
def _batch_norm(
    dout: Tensor,
    x: Tensor,
    scale: Tensor,
    saved_mean: Tensor,
    saved_variance: Tensor,
    reserve: Any = None,
    *,
    is_training: bool = False,
    epsilon: float = 1e-5,
    data_format: str = "NCHW",
) -> Gradients:
    """The gradients of BatchNorm by x, the scale and the bias. The forward pass keeps nothing in `reserve`."""
    return _batch_gradients(x, dout, (scale, saved_mean, saved_variance), is_training, epsilon, data_format)


@operator_class("BatchNormGradGrad")
def _batch_norm_twice(
    x: Tensor,
    dy: Tensor,
    scale: Tensor,
    saved_mean: Tensor,
    saved_variance: Tensor,
    dout_dx: Tensor,
    dout_dscale: Tensor,
    dout_dbias: Tensor,
    *,
    is_training: bool = False,
    epsilon: float = 1e-5,
    data_format: str = "NCHW",
) -> Gradients:
    """The gradients of BatchNormGrad by x, dy and the scale."""

    def first(x: Tensor, dy: Tensor, scale: Tensor) -> Gradients:
        return _batch_gradients(x, dy, (scale, saved_mean, saved_variance), is_training, epsilon, data_format)

    return _second(first, (x, dy, scale), (dout_dx, dout_dscale, dout_dbias))


@operator_class("RmsNormGrad")
def _rms_norm(dy: Tensor, x: Tensor, rstd: Tensor, gamma: Tensor) -> Gradients:
    """The gradients of RmsNorm by x and gamma."""
    wide = widened(require_shape(dy, dims(x), "dy"))[0]
    y, g = widened(x)[0] * rstd, wide * gamma
    dx = (g - y * average(g * y, tuple(range(x.ndim - gamma.ndim, x.ndim)))) * rstd
    return as_tensor(dx, x.dtype), unbroadcast(wide * y, dims(gamma))
