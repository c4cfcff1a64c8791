"""Pooling layers."""

from __future__ import annotations

import math
from typing import Any

from sporec.nn.cell import Cell
from sporec.ops import pooling
from sporec.ops.pooling import Window
from sporec.tensors.tensor import Tensor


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
        self.output_size = output_size

    def construct(self, input: Tensor) -> Tensor:
        return pooling.adaptive_average_pool(input, self._rank, self.output_size)


class _AdaptiveMaxPool(Cell):
    _rank: int

    def __init__(self, output_size: Any, return_indices: bool = False) -> None:
        super().__init__()
        self.output_size, self.return_indices = output_size, return_indices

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
