"""Layers that wrap one operator."""

from __future__ import annotations

from typing import Any

from sporec.nn.cell import Cell
from sporec.ops import elementary, neural, pooling, shaping
from sporec.ops.pooling import Window
from sporec.tensors.initializers import initializer
from sporec.tensors.parameter import Parameter
from sporec.tensors.tensor import Tensor
from sporec.typeinfer.dtypes import DType, float32


class ReLU(Cell):
    """max(x, 0)."""

    def construct(self, x: Tensor) -> Tensor:
        return neural.relu(x)


class Sigmoid(Cell):
    """1 / (1 + exp(-x))."""

    def construct(self, x: Tensor) -> Tensor:
        return neural.sigmoid(x)


class Tanh(Cell):
    """The hyperbolic tangent."""

    def construct(self, x: Tensor) -> Tensor:
        return elementary.tanh(x)


class GELU(Cell):
    """GELU, by default in its tanh approximation."""

    def __init__(self, approximate: bool = True) -> None:
        super().__init__()
        self.approximate = approximate

    def construct(self, x: Tensor) -> Tensor:
        return neural.gelu(x, "tanh" if self.approximate else "none")


class _AlongAxis(Cell):
    def __init__(self, axis: int = -1) -> None:
        super().__init__()
        self.axis = axis


class Softmax(_AlongAxis):
    """exp(x), scaled to sum to one along an axis."""

    def construct(self, x: Tensor) -> Tensor:
        return neural.softmax(x, self.axis)


class LogSoftmax(_AlongAxis):
    """log(softmax(x)), without underflow."""

    def construct(self, x: Tensor) -> Tensor:
        return neural.log_softmax(x, self.axis)


class Flatten(Cell):
    """The axes from `start_dim` to `end_dim` as one."""

    def __init__(self, start_dim: int = 1, end_dim: int = -1) -> None:
        super().__init__()
        self.start_dim, self.end_dim = start_dim, end_dim

    def construct(self, x: Tensor) -> Tensor:
        return shaping.flatten(x, start_dim=self.start_dim, end_dim=self.end_dim)


class LayerNorm(Cell):
    """Normalises over the axes from `begin_norm_axis`, then scales by `gamma` and shifts by `beta`."""

    def __init__(
        self,
        normalized_shape: tuple[int, ...] | list[int],
        begin_norm_axis: int = -1,
        begin_params_axis: int = -1,
        gamma_init: Any = "ones",
        beta_init: Any = "zeros",
        epsilon: float = 1e-7,
        dtype: DType = float32,
    ) -> None:
        super().__init__()
        if not isinstance(normalized_shape, tuple | list):
            raise TypeError(f"normalized_shape must be a tuple or list, got {type(normalized_shape).__name__}")
        self.normalized_shape, self.epsilon = normalized_shape, epsilon
        self.begin_norm_axis, self.begin_params_axis = begin_norm_axis, begin_params_axis
        self.gamma = Parameter(initializer(gamma_init, normalized_shape, dtype))
        self.beta = Parameter(initializer(beta_init, normalized_shape, dtype))

    def construct(self, x: Tensor) -> Tensor:
        axes = {"begin_norm_axis": self.begin_norm_axis, "begin_params_axis": self.begin_params_axis}
        return neural.layer_norm_with_moments(x, self.gamma, self.beta, epsilon=self.epsilon, **axes)[0]


class _MaxPool(Cell):
    _rank: int

    def __init__(
        self,
        kernel_size: Any = 1,
        stride: Any = 1,
        pad_mode: str = "valid",
        padding: Any = 0,
        dilation: Any = 1,
        return_indices: bool = False,
        ceil_mode: bool = False,
        data_format: str = "NCHW",
    ) -> None:
        super().__init__()
        self.kernel_size, self.stride, self.pad_mode, self.padding = kernel_size, stride, pad_mode, padding
        self.dilation, self.return_indices, self.ceil_mode, self.format = (
            dilation,
            return_indices,
            ceil_mode,
            data_format,
        )
        self._window()  # a wrong argument is reported where the layer is made

    def _window(self) -> Window:
        how = self.pad_mode, self.padding, self.dilation, self.ceil_mode
        return Window.of(self._rank, self.kernel_size, self.stride, *how)

    def construct(self, x: Tensor) -> Any:
        return pooling.in_format(self.format, x, lambda x: pooling.max_pool(x, self._window(), self.return_indices))


class _AvgPool(Cell):
    _rank: int

    def __init__(
        self,
        kernel_size: Any = 1,
        stride: Any = 1,
        pad_mode: str = "valid",
        padding: Any = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
        divisor_override: int | None = None,
        data_format: str = "NCHW",
    ) -> None:
        super().__init__()
        self.kernel_size, self.stride, self.pad_mode, self.padding = kernel_size, stride, pad_mode, padding
        self.ceil_mode, self.count_include_pad = ceil_mode, count_include_pad
        self.divisor_override, self.format = divisor_override, data_format
        self._window()

    def _window(self) -> Window:
        return Window.of(self._rank, self.kernel_size, self.stride, self.pad_mode, self.padding, 1, self.ceil_mode)

    def construct(self, x: Tensor) -> Any:
        how = self._window(), self.count_include_pad, self.divisor_override
        return pooling.in_format(self.format, x, lambda x: pooling.average_pool(x, *how))


class MaxPool1d(_MaxPool):
    """The largest value in each window of the last axis."""

    _rank = 1


class MaxPool2d(_MaxPool):
    """The largest value in each window of an image."""

    _rank = 2


class AvgPool1d(_AvgPool):
    """The mean of each window of the last axis."""

    _rank = 1


class AvgPool2d(_AvgPool):
    """The mean of each window of an image."""

    _rank = 2
