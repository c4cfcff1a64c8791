"""What mint's layers compute, where that is more than an operator under another name."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sporec._core.checks import check_bool, one_of
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array import assembling
from sporec._ops.array.creation import zeros
from sporec._ops.math.arithmetic import assign, maximum
from sporec._ops.math.elementary import exp
from sporec._ops.math.norms import vector_norm
from sporec._ops.math.reductions import amax
from sporec._ops.nn import activations, class_losses, dropouts, losses, normalization, pooling
from sporec._ops.nn.convolution import convolve
from sporec._ops.operands import as_tensor, dims, positive_ints, widened
from sporec._ops.random import streams
from sporec._ops.requirements import check_all
from sporec.typeinfer.dtypes import as_dtype


def _stored(input: Tensor, result: Tensor, inplace: bool) -> Tensor:
    return assign(input, result) if check_bool("inplace", inplace) else result


def elu(input: Tensor, alpha: float = 1.0, inplace: bool = False) -> Tensor:
    """The input where it is positive, and alpha * (exp(input) - 1) elsewhere."""
    return _stored(input, activations.elu(input, alpha), inplace)


def hardtanh(input: Tensor, min_val: float = -1.0, max_val: float = 1.0, inplace: bool = False) -> Tensor:
    """The input, kept between two bounds."""
    return _stored(input, activations.hardtanh(input, min_val, max_val), inplace)


def relu6(input: Tensor, inplace: bool = False) -> Tensor:
    """The input, kept between 0 and 6."""
    return _stored(input, activations.relu6(input), inplace)


def silu(input: Tensor, inplace: bool = False) -> Tensor:
    """input * sigmoid(input)."""
    return _stored(input, activations.silu(input), inplace)


def threshold(input: Tensor, threshold: float, value: float, inplace: bool = False) -> Tensor:
    """The input where it is above `threshold`, and `value` elsewhere."""
    return _stored(input, activations.threshold(input, threshold, value), inplace)


def _in_place(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    def overwriting(input: Tensor, *args: Any, **kwargs: Any) -> Tensor:
        return function(input, *args, **kwargs, inplace=True)

    overwriting.__name__ = overwriting.__qualname__ = f"{function.__name__}_"
    overwriting.__doc__ = f"`{function.__name__}` in place."
    return overwriting


elu_, hardtanh_, relu_, threshold_ = (
    _in_place(elu),
    _in_place(hardtanh),
    _in_place(activations.relu),
    _in_place(threshold),
)


def leaky_relu(input: Tensor, negative_slope: float = 0.01) -> Tensor:
    """The input where it is positive, and `negative_slope` times it elsewhere."""
    return activations.leaky_relu(input, negative_slope)


def _class_axis(input: Tensor, dim: int | None) -> int:
    return int(input.ndim not in (0, 1, 3)) if dim is None else dim


def softmax(input: Tensor, dim: int | None = None, dtype: Any = None) -> Tensor:
    """exp(input), scaled to sum to one along an axis: by default 0 for one or three dimensions, and else 1."""
    return activations.softmax(input, _class_axis(input, dim), dtype=dtype)


def log_softmax(input: Tensor, dim: int | None = None, *, dtype: Any = None) -> Tensor:
    """log(softmax(input)), without underflow."""
    return activations.log_softmax(as_tensor(input, dtype and as_dtype(dtype)), _class_axis(input, dim))


def dropout(input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False) -> Tensor:
    """In training, each value is zero with the chance `p`, and else divided by 1 - p."""
    return _stored(input, streams.dropout(input, p, training), inplace)


def dropout2d(input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False) -> Tensor:
    """In training, each channel of each image is zero with the chance `p`, and else divided by 1 - p."""
    return _stored(input, dropouts.channel_dropout(input, 2, p, training), inplace)


def one_hot(tensor: Tensor, num_classes: int = -1) -> Tensor:
    """A new last axis with a one at each index. By default it is as long as the largest index needs."""
    count = amax(tensor).item() + 1 if num_classes == -1 else num_classes
    check_all((tensor >= 0) & (tensor < count), ValueError, "each index must be one of the classes")
    return assembling.one_hot(tensor, count, as_tensor(1, tensor.dtype), 0)


def normalize(input: Tensor, p: float = 2.0, dim: int = 1, eps: float = 1e-12) -> Tensor:
    """Vectors along an axis, divided by their norm of order `p`, or by `eps` if that is larger."""
    x, dtype = widened(input)  # in float16, `eps` would be zero
    return as_tensor(x / maximum(vector_norm(x, p, dim, True), eps), dtype)


def batch_norm(
    input: Tensor,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    training: bool = False,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> Tensor:
    """Each channel, normalised, then scaled and shifted. Training moves the running statistics, if there are any."""
    if running_mean is None or running_var is None:
        if not training or running_mean is not running_var:
            raise ValueError("batch_norm needs both running statistics, or in training neither")
        running_mean, running_var = zeros(dims(input)[1:2]), zeros(dims(input)[1:2])
    return normalization.batch_norm(input, running_mean, running_var, weight, bias, training, momentum, eps)


def same_margins(kernel_size: tuple[int, ...], stride: Any, dilation: Any) -> list[tuple[int, int]]:
    """What goes before and after each axis, so that a convolution keeps its length."""
    if set(positive_ints(stride, len(kernel_size), "stride")) != {1}:
        raise ValueError(f"padding='same' needs a stride of 1, got {stride}")
    gaps = positive_ints(dilation, len(kernel_size), "dilation")
    reaches = [(side - 1) * gap for side, gap in zip(kernel_size, gaps, strict=True)]
    return [(reach // 2, reach - reach // 2) for reach in reaches]


def _convolution(rank: int) -> Callable[..., Tensor]:
    def function(
        input: Tensor,
        weight: Tensor,
        bias: Tensor | None = None,
        stride: Any = 1,
        padding: Any = 0,
        dilation: Any = 1,
        groups: int = 1,
    ) -> Tensor:
        """The convolution of a sample or a batch, channels first. `padding` may also be "valid" or "same"."""
        if input.ndim == rank + 1:
            return function(input[None], weight, bias, stride, padding, dilation, groups)[0]
        if isinstance(padding, str):
            is_same = one_of("padding", padding, "valid", "same") == "same"
            padding = sum(same_margins(tuple(map(int, weight.shape[2:])), stride, dilation), ()) if is_same else 0
        return convolve(rank, input, weight, bias, stride, "pad", padding, dilation, groups)

    function.__name__ = function.__qualname__ = f"conv{rank}d"
    return function


conv1d, conv2d, conv3d = map(_convolution, (1, 2, 3))


def _average_pooling(rank: int) -> Callable[..., Tensor]:
    def function(
        input: Tensor,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
        divisor_override: int | None = None,
    ) -> Tensor:
        """The mean of each window. By default, the windows just touch."""
        window = pooling.Window.of(rank, kernel_size, stride, "pad", padding, 1, ceil_mode)
        return pooling.average_pool(input, window, check_bool("count_include_pad", count_include_pad), divisor_override)

    function.__name__ = function.__qualname__ = f"avg_pool{rank}d"
    return function


avg_pool1d, avg_pool2d, avg_pool3d = map(_average_pooling, (1, 2, 3))


def max_pool2d(
    input: Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    dilation: Any = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Any:
    """The largest value in each window, and if asked its flat index in the plane."""
    return pooling.max_pool2d(input, kernel_size, stride, padding, dilation, return_indices, ceil_mode)


def binary_cross_entropy_with_logits(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    reduction: str = "mean",
    pos_weight: Tensor | None = None,
) -> Tensor:
    """`binary_cross_entropy` of sigmoid(input), with the positive targets' part multiplied by `pos_weight`."""
    return losses.binary_cross_entropy_with_logits(input, target, weight, pos_weight, reduction)


def nll_loss(
    input: Tensor, target: Tensor, weight: Tensor | None = None, ignore_index: int = -100, reduction: str = "mean"
) -> Tensor:
    """Minus the log-probability of each target class."""
    return class_losses.nll_loss(input, target, weight, ignore_index, reduction)


def smooth_l1_loss(input: Tensor, target: Tensor, reduction: str = "mean", beta: float = 1.0) -> Tensor:
    """Quadratic in the difference up to `beta`, and linear beyond."""
    return losses.smooth_l1_loss(input, target, beta, reduction)


def kl_div(input: Tensor, target: Tensor, reduction: str = "mean", log_target: bool = False) -> Tensor:
    """target * (log(target) - input). With `log_target`, `target` is given as its logarithm."""
    return losses.kl_div(input, exp(target) if check_bool("log_target", log_target) else target, reduction)
