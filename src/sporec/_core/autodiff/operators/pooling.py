"""The first and second gradients of pooling."""

from __future__ import annotations

from typing import Any

from sporec._core.autodiff.operators.neural import derive
from sporec._core.autodiff.pullback import pulled_back
from sporec._core.checks import one_of
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.creation import zeros
from sporec._ops.array.shaping import transpose
from sporec._ops.math.reductions import amax
from sporec._ops.nn.fractional_pooling import pool_between
from sporec._ops.nn.pooling import Window, adaptive_average_pool, max_pool, plain_window
from sporec._ops.nn.window_pooling import at_places, average_pool_volume, indexed_window, to_places
from sporec._ops.operands import as_dim, as_shape, as_tensor, dims, require_shape, widened
from sporec._ops.registry import CLASSES, operator_class
from sporec.typeinfer import dtypes
from sporec.typeinfer.shapes import Shape

for _forward in ("MaxPool", "AvgPool"):
    derive(_forward, "x y dy")
derive("MaxPool", "x y dy", name="MaxPoolGradV1")
derive("MaxPool3D", "x y dy")
for _forward in ("MaxUnpool2D", "MaxUnpool3D"):
    derive(_forward, "x dy argmax", "x argmax")
derive("Dilation2D", "x filter dy", "x filter", "Dilation2DBackpropInput")
derive("Dilation2D", "x filter dy", "x filter", "Dilation2DBackpropFilter", first=1)


def _linear(pool: Any, shape: Shape, dy: Tensor) -> Tensor:
    """The gradient of a pooling that is linear, and so needs only the shape of its input."""
    wide = widened(dy)[0]
    return as_tensor(pulled_back(pool, [zeros(shape, wide.dtype)], wide)[0], dy.dtype)


@operator_class("AvgPoolGradV1")
def _average(
    orig_input_shape: Any,
    grad: Tensor,
    *,
    kernel_size: Any = 1,
    strides: Any = 1,
    pad_mode: str = "VALID",
    data_format: str = "NCHW",
) -> Tensor:
    """The gradient of AvgPool, for an input of the given shape."""
    return _linear(CLASSES["AvgPool"](kernel_size, strides, pad_mode, data_format), as_shape(orig_input_shape), grad)


@operator_class("AvgPool3DGrad")
def _average_volume(
    origin_input_shape: Any,
    grads: Tensor,
    *,
    kernel_size: Any = 1,
    strides: Any = 1,
    pads: Any = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: int = 0,
    data_format: str = "NCDHW",
    pad_mode: str = "pad",
) -> Tensor:
    """The gradient of AvgPool3D."""
    how: dict[str, Any] = {"kernel_size": kernel_size, "strides": strides, "pad_mode": pad_mode, "pad": pads}
    how |= {"ceil_mode": ceil_mode, "count_include_pad": count_include_pad, "divisor_override": divisor_override}
    return _linear(
        lambda x: average_pool_volume(x, data_format=data_format, **how), as_shape(origin_input_shape), grads
    )


@operator_class("AdaptiveAvgPool2DGrad")
def _adaptive_average_2d(first: Tensor, second: Any) -> Tensor:
    """The gradient of AdaptiveAvgPool2D, from (dy, the input's shape), or as in MindSpore 1.x from (x, dy)."""
    is_old = isinstance(second, Tensor) and second.ndim > 1
    dy, shape = (second, dims(first)) if is_old else (first, as_shape(second))
    return _linear(lambda x: adaptive_average_pool(x, 2, dy.shape[-2:]), shape, dy)


@operator_class("AdaptiveAvgPool3DGrad")
def _adaptive_average_3d(y_grad: Tensor, orig_input_shape: Any) -> Tensor:
    """The gradient of AdaptiveAvgPool3D."""
    return _linear(lambda x: adaptive_average_pool(x, 3, y_grad.shape[-3:]), as_shape(orig_input_shape), y_grad)


def _pooled(y: Tensor, x: Tensor, window: Window, name: str) -> Tensor:
    """`y`, which must have the shape of `x` after pooling."""
    return require_shape(y, dims(x)[: -len(window.size)] + window.places(dims(x), window.margins(dims(x))), name)


def _define(rank: int, infix: str, fractional: str, layout: str) -> None:
    @operator_class(f"AdaptiveMaxPool{rank}DGrad")
    def adaptive(y_grad: Tensor, x: Tensor, argmax: Tensor) -> Tensor:
        """The gradient of adaptive max pooling."""
        return to_places(y_grad, argmax, dims(x), rank)

    @operator_class(fractional)
    def fixed(origin_input: Tensor, out_backprop: Tensor, argmax: Tensor, *, data_format: str = layout) -> Tensor:
        """The gradient of fractional max pooling with windows of one size."""
        one_of("data_format", data_format, layout)
        return to_places(out_backprop, argmax, dims(origin_input), rank)

    @operator_class(f"MaxPool{infix}GradGrad")
    def twice(
        x: Tensor,
        y: Tensor,
        grad: Tensor,
        *,
        kernel_size: Any = 1,
        strides: Any = 1,
        pad_mode: str = "VALID",
        data_format: str = layout,
    ) -> Tensor:
        """The value of `grad` at the place of each window's largest value."""
        one_of("data_format", data_format, layout)
        _pooled(y, x, window := plain_window(rank, kernel_size, strides, pad_mode), "y")
        return at_places(require_shape(grad, dims(x), "grad"), max_pool(x, window, True)[1], rank)


_define(2, "", "FractionalMaxPoolGradWithFixedKsize", "NCHW")
_define(3, "3D", "FractionalMaxPool3DGradWithFixedKsize", "NCDHW")


@operator_class("MaxPoolGradWithArgmax")
def _with_argmax(
    x: Tensor,
    grad: Tensor,
    argmax: Tensor,
    *,
    kernel_size: Any = 1,
    strides: Any = 1,
    pad_mode: str = "VALID",
    data_format: str = "NCHW",
) -> Tensor:
    """The gradient of MaxPoolWithArgmax."""
    order = (0, 3, 1, 2) if one_of("data_format", data_format, "NCHW", "NHWC") == "NHWC" else (0, 1, 2, 3)
    _pooled(transpose(grad, order), transpose(x, order), plain_window(2, kernel_size, strides, pad_mode), "grad")
    return to_places(grad, argmax, dims(x), 3)


@operator_class("MaxPoolGradGradWithArgmax")
def _twice_with_argmax(
    x: Tensor, grad: Tensor, argmax: Tensor, *, kernel_size: Any = 1, strides: Any = 1, pad_mode: str = "VALID"
) -> Tensor:
    """The value of `grad` at each flat index in the sample."""
    argmax = _pooled(argmax, x, plain_window(2, kernel_size, strides, pad_mode), "argmax")
    return at_places(require_shape(grad, dims(x), "grad"), argmax, 3)


@operator_class("MaxPoolGradWithArgmaxV2")
def _with_argmax_v2(
    x: Tensor,
    grad: Tensor,
    argmax: Tensor,
    *,
    kernel_size: Any,
    strides: Any = None,
    pads: Any = 0,
    dilation: Any = (1, 1),
    ceil_mode: bool = False,
    argmax_type: Any = dtypes.int64,
) -> Tensor:
    """The gradient of MaxPoolWithArgmaxV2."""
    grad = _pooled(grad, x, indexed_window(2, kernel_size, strides, pads, dilation, ceil_mode), "grad")
    return to_places(grad, as_tensor(argmax, argmax_type), dims(x), 2)


@operator_class("MaxPool3DGradWithArgmax")
def _volume_with_argmax(
    x: Tensor,
    grads: Tensor,
    argmax: Tensor,
    *,
    ksize: Any,
    strides: Any,
    pads: Any,
    dilation: Any = (1, 1, 1),
    ceil_mode: bool = False,
    data_format: str = "NCDHW",
) -> Tensor:
    """The gradient of MaxPool3DWithArgmax."""
    one_of("data_format", data_format, "NCDHW")
    grads = _pooled(grads, x, indexed_window(3, ksize, strides, pads, dilation, ceil_mode), "grads")
    return to_places(grads, argmax, dims(x), 3)


def _between(kind: str, rows: Tensor, columns: Tensor, overlapping: bool) -> Any:
    widths = [as_dim(amax(edges[1:] - edges[:-1])) for edges in (rows, columns)]
    return lambda x: pool_between(kind, x, [rows, columns], widths, overlapping)


@operator_class("FractionalAvgPoolGrad")
def _fractional_average(shape: Any, dy: Tensor, rows: Tensor, columns: Tensor, *, overlapping: bool = False) -> Tensor:
    """The gradient of FractionalAvgPool, for an input of `shape` and the bounds that it returned."""
    return _linear(_between("mean", rows, columns, overlapping), as_shape(shape), dy)


@operator_class("FractionalMaxPoolGrad")
def _fractional_max(
    x: Tensor, y: Tensor, dy: Tensor, rows: Tensor, columns: Tensor, *, overlapping: bool = False
) -> Tensor:
    """The gradient of FractionalMaxPool, for the bounds that it returned."""
    wide = as_tensor(x, dtypes.float64) if x.dtype.is_integer else x
    pool = _between("max", rows, columns, overlapping)
    return as_tensor(pulled_back(pool, [wide], require_shape(dy, dims(y), "dy"))[0], dy.dtype)
