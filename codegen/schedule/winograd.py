"""Winograd's F(m x m, 3 x 3): a convolution of m x m outputs from (m + 2)**2 products instead of 9 * m**2.

With a patch d and a weight g, the outputs are `A (B d B' * G g G') A'`. The matrices evaluate polynomials at 0, 1, -1,
(for m = 4) 2 and -2, and infinity, and interpolate again.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sporec._core.ir.graph import Node
from sporec.typeinfer.dtypes import float32
from sporec.typeinfer.sizes import is_static, likely

FEWEST_CHANNELS = 16  # the transforms take whole vectors of them


@cache
def matrices(side: int) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """A, G and B. A and B hold small whole numbers; all fractions are in G, which meets only the weights."""
    points = [0, 1, -1, 2, -2][: side + 1]
    others = [[q for q in points if q != p] for p in points]

    def powers(count: int) -> NDArray[Any]:
        return np.array([*([p**n for n in range(count)] for p in points), np.eye(count)[-1]])

    scales = np.array([*(math.prod(p - q for q in rest) for p, rest in zip(points, others, strict=True)), 1])
    polynomials = [*([*np.poly(rest)[::-1], 0] for rest in others), np.poly(points)[::-1]]
    return powers(side).T, powers(3) / scales[:, None], np.array(polynomials)


@dataclass(frozen=True)
class Winograd:
    """For the outputs of a 3 x 3 convolution with a stride of 1, over a padded input with its channels last."""

    batch: int
    height: int
    width: int
    channels: int
    side: int  # m

    @property
    def points(self) -> int:
        return (self.side + 2) ** 2

    @property
    def grid(self) -> tuple[int, int]:
        return math.ceil(self.height / self.side), math.ceil(self.width / self.side)

    @property
    def patches(self) -> int:
        return self.batch * math.prod(self.grid)


def _cycles(points: int, rows: int, channels: int, outputs: int) -> float:
    """Multiplying at 16 products a cycle, beside reading the weights at one a cycle. The two overlap only in part."""
    multiplying, reading = points * rows * channels * outputs / 16, points * channels * outputs
    return max(multiplying, reading) + 0.4 * min(multiplying, reading)


def _cycles_with(form: Winograd, outputs: int, is_prepared: bool) -> float:
    """Weights that are not prepared cost a transform at every call."""
    transforms = 1.2 * form.points * form.patches * (form.channels + outputs)
    transforms += 0 if is_prepared else 2 * form.points * form.channels * outputs
    return _cycles(form.points, form.patches, form.channels, outputs) + transforms


def suits(node: Node) -> bool:
    """Whether an `implicit_gemm` is of the kind that the algorithm computes."""
    image, matrices = (value.type for value in node.inputs)
    is_plain = (node.attrs["window"], node.attrs["strides"], node.attrs["dilation"]) == ((3, 3), (1, 1), (1, 1))
    if not (is_plain and image.dtype is float32 and is_static(image.shape, matrices.shape)):
        return False
    groups, _, outputs = map(likely, matrices.shape)
    return groups == 1 and outputs > 1 and likely(image.shape[-1]) >= FEWEST_CHANNELS and image.size != 0


def fastest_form(node: Node, is_prepared: bool) -> Winograd:
    batch, height, width, channels = map(likely, node.inputs[0].type.shape)
    forms = (Winograd(batch, height - 2, width - 2, channels, side) for side in (2, 4))
    return min(forms, key=lambda form: _cycles_with(form, likely(node.inputs[1].type.shape[-1]), is_prepared))


def pays(node: Node, is_prepared: bool) -> bool:
    """Whether it is clearly faster than the plain product."""
    form = fastest_form(node, is_prepared)
    _, rows, outputs = map(likely, node.outputs[0].type.shape)
    return _cycles_with(form, outputs, is_prepared) < 0.85 * _cycles(9, rows, form.channels, outputs)
