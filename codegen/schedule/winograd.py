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


def choose(batch: int, height: int, width: int, channels: int, outputs: int, is_prepared: bool) -> Winograd | None:
    """The fastest form, or None if the plain product is about as fast. Weights not prepared cost a transform."""

    def cycles(form: Winograd) -> float:
        transforms = 1.2 * form.points * form.patches * (channels + outputs)
        transforms += 0 if is_prepared else 2 * form.points * channels * outputs
        return _cycles(form.points, form.patches, channels, outputs) + transforms

    best = min((Winograd(batch, height, width, channels, side) for side in (2, 4)), key=cycles)
    return (
        best if channels >= 16 and cycles(best) < 0.85 * _cycles(9, batch * height * width, channels, outputs) else None
    )
