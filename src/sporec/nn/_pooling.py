"""Pooling layers."""

from __future__ import annotations

import math
from typing import Any

from sporec._core.checks import one_of
from sporec._core.tensors.tensor import Tensor
from sporec._ops.nn import fractional_pooling, pooling, window_pooling
from sporec._ops.nn.pooling import Window
from sporec.nn.cell import Cell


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
        self.kernel_size = kernel_size
        self.stride = stride
        self.pad_mode = pad_mode
        self.padding = padding
        self.dilation = dilation
        self.return_indices = return_indices
        self.ceil_mode = ceil_mode
        self.format = one_of("data_format", data_format, "NCHW", "NHWC")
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
        self.kernel_size = kernel_size
        self.stride = stride
        self.pad_mode = pad_mode
        self.padding = padding
        self.ceil_mode = ceil_mode
        self.count_include_pad = count_include_pad
        self.divisor_override = divisor_override
        self.format = one_of("data_format", data_format, "NCHW", "NHWC")
        self._window()

    def _window(self) -> Window:
        return Window.of(self._rank, self.kernel_size, self.stride, self.pad_mode, self.padding, 1, self.ceil_mode)

    def _divisor(self) -> int | None:
        return self.divisor_override

    def construct(self, x: Tensor) -> Any:
        how = self._window(), self.count_include_pad, self._divisor()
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


class MaxPool3d(_MaxPool):
    """The largest value in each window of a volume."""

    _rank = 3


class AvgPool3d(_AvgPool):
    """The mean of each window of a volume. Unlike its kin, it can count the margins that "same" adds."""

    _rank = 3

    def _divisor(self) -> int | None:
        whole = self.count_include_pad and self.pad_mode.lower() == "same"
        return self.divisor_override or (math.prod(self._window().size) if whole else None)


class _AdaptiveAvgPool(Cell):
    _rank: int

    def __init__(self, output_size: Any) -> None:
        super().__init__()
        pooling.output_counts(output_size, self._rank)
        self.output_size = output_size

    def construct(self, input: Tensor) -> Tensor:
        return pooling.adaptive_average_pool(input, self._rank, self.output_size)


class _AdaptiveMaxPool(Cell):
    _rank: int

    def __init__(self, output_size: Any, return_indices: bool = False) -> None:
        super().__init__()
        pooling.output_counts(output_size, self._rank)
        self.output_size = output_size
        self.return_indices = return_indices

    def construct(self, input: Tensor) -> Any:
        return pooling.adaptive_max_pool(input, self._rank, self.output_size, self.return_indices)


class AdaptiveAvgPool1d(_AdaptiveAvgPool):
    """The mean of each of `output_size` regions of the last axis."""

    _rank = 1


class AdaptiveAvgPool2d(_AdaptiveAvgPool):
    """The mean of each of `output_size` regions of an image."""

    _rank = 2


class AdaptiveAvgPool3d(_AdaptiveAvgPool):
    """The mean of each of `output_size` regions of a volume."""

    _rank = 3


class AdaptiveMaxPool1d(_AdaptiveMaxPool):
    """The largest value in each of `output_size` regions of the last axis."""

    _rank = 1


class AdaptiveMaxPool2d(_AdaptiveMaxPool):
    """The largest value in each of `output_size` regions of an image."""

    _rank = 2


class AdaptiveMaxPool3d(_AdaptiveMaxPool):
    """The largest value in each of `output_size` regions of a volume."""

    _rank = 3


class _LPPool(Cell):
    _rank: int

    def __init__(self, norm_type: float, kernel_size: Any, stride: Any = None, ceil_mode: bool = False) -> None:
        super().__init__()
        self.norm_type = norm_type
        self.kernel_size = kernel_size
        self.stride = stride
        self.ceil_mode = ceil_mode

    def construct(self, x: Tensor) -> Tensor:
        window = Window.of(self._rank, self.kernel_size, self.stride, "pad", 0, 1, self.ceil_mode)
        return window_pooling.lp_pool(x, self.norm_type, window)


class LPPool1d(_LPPool):
    """sum(x ** norm_type) ** (1 / norm_type) over each window of a sequence."""

    _rank = 1


class LPPool2d(_LPPool):
    """sum(x ** norm_type) ** (1 / norm_type) over each window of an image."""

    _rank = 2


class _MaxUnpool(Cell):
    _rank: int

    def __init__(self, kernel_size: Any, stride: Any = None, padding: Any = 0) -> None:
        super().__init__()
        self.kernel_size = kernel_size
        self.stride = stride
        self.padding = padding

    def construct(self, x: Tensor, indices: Tensor, output_size: Any = None) -> Tensor:
        window = Window.of(self._rank, self.kernel_size, self.stride or None, "pad", self.padding)
        return window_pooling.max_unpool(x, indices, window, output_size)


class MaxUnpool1d(_MaxUnpool):
    """Puts each value back at the index in a sequence from which max pooling took it."""

    _rank = 1


class MaxUnpool2d(_MaxUnpool):
    """Puts each value back at the index in an image from which max pooling took it."""

    _rank = 2


class MaxUnpool3d(_MaxUnpool):
    """Puts each value back at the index in a volume from which max pooling took it."""

    _rank = 3


class _FractionalMaxPool(Cell):
    _rank: int

    def __init__(
        self,
        kernel_size: Any,
        output_size: Any = None,
        output_ratio: Any = None,
        return_indices: bool = False,
        _random_samples: Tensor | None = None,
    ) -> None:
        super().__init__()
        self.kernel_size = kernel_size
        self.output_size = output_size
        self.output_ratio = output_ratio
        self.return_indices = return_indices
        self._random_samples = _random_samples

    def construct(self, input: Tensor) -> Any:
        how = self.kernel_size, self.output_size, self.output_ratio, self._random_samples
        found = fractional_pooling.fractional_max_pool(self._rank, input, *how)
        return found if self.return_indices else found[0]


class FractionalMaxPool2d(_FractionalMaxPool):
    """The largest value in windows that are spread over an image from a random offset."""

    _rank = 2


class FractionalMaxPool3d(_FractionalMaxPool):
    """The largest value in windows that are spread over a volume from a random offset."""

    _rank = 3
