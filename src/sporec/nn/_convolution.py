"""Convolution layers."""

from __future__ import annotations

from typing import Any

from sporec._core.checks import check_bool
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array import shaping
from sporec._ops.nn import pooling
from sporec._ops.nn.convolution import convolve, convolve_transposed
from sporec._ops.nn.normalization import per_channel
from sporec._ops.nn.pooling import Window
from sporec._ops.operands import positive_ints
from sporec.nn._layers import weight_and_bias
from sporec.nn.cell import Cell
from sporec.typeinfer.dtypes import DType, float32


class _Conv(Cell):
    _rank: int
    _transposed = False
    format = "NCHW"
    output_padding: Any = 0

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Any,
        stride: Any = 1,
        pad_mode: str = "same",
        padding: Any = 0,
        dilation: Any = 1,
        group: int = 1,
        has_bias: bool = False,
        weight_init: Any = None,
        bias_init: Any = None,
        dtype: DType = float32,
    ) -> None:
        super().__init__()
        window = Window.of(self._rank, kernel_size, stride, pad_mode, padding, dilation)
        (inputs,) = positive_ints(in_channels, 1, "in_channels")
        (outputs,) = positive_ints(out_channels, 1, "out_channels")
        if inputs % positive_ints(group, 1, "group")[0] or outputs % group:
            raise ValueError(f"{inputs} and {outputs} channels do not both divide into {group} groups")
        self.in_channels = inputs
        self.out_channels = outputs
        self.group = group
        self.has_bias = check_bool("has_bias", has_bias)
        self.pad_mode = pad_mode
        self.padding = padding
        row = (1,) if self._rank == 1 else ()  # MindSpore keeps a 1-d layer as a 2-d one with a single row
        self.kernel_size = row + window.size
        self.stride = row + window.stride
        self.dilation = row + window.dilation
        channels = (inputs, outputs // group) if self._transposed else (outputs, inputs // group)
        biases = outputs if has_bias else None
        if row and isinstance(weight_init, Tensor) and weight_init.ndim == 3:
            weight_init = shaping.copy(weight_init[:, :, None])
        self.weight, self.bias = weight_and_bias(self._weight_shape(*channels), weight_init, biases, bias_init, dtype)

    @property
    def data_format(self) -> str:
        return self.format

    def _weight_shape(self, first: int, second: int) -> tuple[int, ...]:
        return (first, *self.kernel_size, second) if self.format == "NHWC" else (first, second, *self.kernel_size)

    def _set_format(self, data_format: str, *supported: str) -> None:
        if data_format not in supported:
            raise ValueError(f"data_format must be {' or '.join(supported)}, got {data_format!r}")
        self.format = data_format

    def _extend(self, output_padding: Any) -> None:
        if any(positive_ints(output_padding, self._rank, "output_padding", least=0)) and self.pad_mode.lower() != "pad":
            raise ValueError(f"output_padding needs pad_mode='pad', got {self.pad_mode!r}")
        self.output_padding = output_padding

    def construct(self, x: Tensor) -> Any:
        return self._convolve(x, self.weight[:, :, 0] if self._rank == 1 else self.weight, self.bias)

    def bias_add(self, x: Tensor, bias: Tensor) -> Tensor:
        """Add a value to each channel."""
        return x + per_channel(bias, x, x.ndim - 1 if self.format == "NHWC" else 1)

    def _convolve(self, x: Tensor, weight: Tensor, bias: Tensor | None) -> Any:
        rank = self._rank
        how = bias, self.stride[-rank:], self.pad_mode, self.padding, self.dilation[-rank:], self.group
        if self._transposed and rank == 2:  # only here, MindSpore's output_padding is plain zeros, without the bias
            extras = positive_ints(self.output_padding, 2, "output_padding", least=0)
            return shaping.padded(convolve_transposed(2, x, weight, *how), [(0, extra) for extra in extras], 0)
        if self._transposed:
            return convolve_transposed(rank, x, weight, *how, self.output_padding)
        if self.format == "NHWC":
            return pooling.in_format("NHWC", x, lambda x: convolve(2, x, shaping.transpose(weight, (0, 3, 1, 2)), *how))
        return convolve(rank, x, weight, *how)


class Conv1d(_Conv):
    """A convolution along sequences."""

    _rank = 1


class Conv2d(_Conv):
    """A convolution over images."""

    _rank = 2

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Any,
        stride: Any = 1,
        pad_mode: str = "same",
        padding: Any = 0,
        dilation: Any = 1,
        group: int = 1,
        has_bias: bool = False,
        weight_init: Any = None,
        bias_init: Any = None,
        data_format: str = "NCHW",
        dtype: DType = float32,
    ) -> None:
        self._set_format(data_format, "NCHW", "NHWC")
        geometry = kernel_size, stride, pad_mode, padding, dilation, group
        super().__init__(in_channels, out_channels, *geometry, has_bias, weight_init, bias_init, dtype)

    def conv2d(self, x: Tensor, weight: Tensor) -> Any:
        """This layer's convolution with any weight, and without the bias. Subclasses call this."""
        return self._convolve(x, weight, None)


class Conv3d(_Conv):
    """A convolution over volumes."""

    _rank = 3

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Any,
        stride: Any = 1,
        pad_mode: str = "same",
        padding: Any = 0,
        dilation: Any = 1,
        group: int = 1,
        has_bias: bool = False,
        weight_init: Any = None,
        bias_init: Any = None,
        data_format: str = "NCDHW",
        dtype: DType = float32,
    ) -> None:
        self._set_format(data_format, "NCDHW")
        geometry = kernel_size, stride, pad_mode, padding, dilation, group
        super().__init__(in_channels, out_channels, *geometry, has_bias, weight_init, bias_init, dtype)


class Conv1dTranspose(_Conv):
    """The adjoint of Conv1d."""

    _rank, _transposed = 1, True


class Conv2dTranspose(_Conv):
    """The adjoint of Conv2d."""

    _rank, _transposed = 2, True

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Any,
        stride: Any = 1,
        pad_mode: str = "same",
        padding: Any = 0,
        output_padding: Any = 0,
        dilation: Any = 1,
        group: int = 1,
        has_bias: bool = False,
        weight_init: Any = None,
        bias_init: Any = None,
        dtype: DType = float32,
    ) -> None:
        if isinstance(group, bool):  # by position, in the order of MindSpore 1.x, which has no output_padding
            if has_bias is not False:
                weight_init, bias_init = has_bias, bias_init if weight_init is None else weight_init
            output_padding, dilation, group, has_bias = 0, output_padding, dilation, group
        geometry = kernel_size, stride, pad_mode, padding, dilation, group
        super().__init__(in_channels, out_channels, *geometry, has_bias, weight_init, bias_init, dtype)
        self._extend(output_padding)


class Conv3dTranspose(_Conv):
    """The adjoint of Conv3d."""

    _rank, _transposed = 3, True

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Any,
        stride: Any = 1,
        pad_mode: str = "same",
        padding: Any = 0,
        dilation: Any = 1,
        group: int = 1,
        output_padding: Any = 0,
        has_bias: bool = False,
        weight_init: Any = None,
        bias_init: Any = None,
        data_format: str = "NCDHW",
        dtype: DType = float32,
    ) -> None:
        self._set_format(data_format, "NCDHW")
        geometry = kernel_size, stride, pad_mode, padding, dilation, group
        super().__init__(in_channels, out_channels, *geometry, has_bias, weight_init, bias_init, dtype)
        self._extend(output_padding)
