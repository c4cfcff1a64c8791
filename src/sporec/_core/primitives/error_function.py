"""erf and erfc, which NumPy lacks: Taylor series about the nearest of a row of points."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

POINTS_PER_UNIT = 256
LAST_POINT = 27.5  # beyond it, erfc is zero in float64
TERMS_BY_ITEMSIZE = {4: 5, 8: 11}


@cache
def _coefficients(function: Callable[[float], float]) -> Array:
    """A row for each power. The derivatives of erf are Hermite polynomials times a Gaussian."""
    points = np.arange(LAST_POINT * POINTS_PER_UNIT + 1) / POINTS_PER_UNIT
    slope = 2 / math.sqrt(math.pi) * np.exp(-points * points)
    rows = [np.array(list(map(function, points))), slope if function is math.erf else -slope]
    for n in range(2, max(TERMS_BY_ITEMSIZE.values())):
        rows.append(-2 * (points * rows[-1] + (n - 2) / (n - 1) * rows[-2]) / n)
    return np.array(rows)


def _of_magnitude(function: Callable[[float], float], x: Array) -> Array:
    magnitude = np.minimum(np.abs(x), LAST_POINT, dtype=np.float64)
    nearest = np.rint(magnitude * POINTS_PER_UNIT)
    offset = magnitude - nearest / POINTS_PER_UNIT
    index = nearest.astype(np.intp)  # arbitrary for NaN, which `offset` hands on
    *lower, highest = _coefficients(function)[: TERMS_BY_ITEMSIZE[x.itemsize]]
    total: Array = highest.take(index, mode="clip")
    for row in reversed(lower):
        total *= offset
        total += row.take(index, mode="clip")
    return total


def erf(x: Array) -> Array:
    return np.asarray(np.copysign(_of_magnitude(math.erf, x), x), x.dtype)


def erfc(x: Array) -> Array:
    tail = _of_magnitude(math.erfc, x)
    return np.where(x < 0, 2 - tail, tail).astype(x.dtype)
