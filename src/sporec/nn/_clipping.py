"""Clipping, as a cell."""

from __future__ import annotations

from typing import Any

from sporec._core.tensors.tensor import Tensor
from sporec._ops.math.arithmetic import maximum
from sporec._ops.math.clipping import scaled
from sporec._ops.nn.losses import p_norm
from sporec._ops.operands import Operand, widened
from sporec.nn.cell import Cell


class ClipByNorm(Cell):
    """Scales a tensor down so that its Euclidean norm along `axis`, or over all axes, is at most `clip_norm`."""

    def __init__(self, axis: int | tuple[int, ...] | None = None) -> None:
        super().__init__()
        self.axis = axis

    def construct(self, x: Tensor, clip_norm: Operand) -> Any:
        return scaled(x, clip_norm / maximum(p_norm(widened(x)[0], 2, self.axis, True), clip_norm))
