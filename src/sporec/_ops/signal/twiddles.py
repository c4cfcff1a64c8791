"""Roots of unity for the Fourier transform, and products with them.

Complex numbers are pairs of real tensors here. Stored apart, the parts fill vectors without being shuffled.
"""

from __future__ import annotations

import math

from sporec._core.primitives import scalar
from sporec._core.tensors.tensor import Tensor, apply
from sporec._ops.graph_control import size_tensor
from sporec._ops.math.elementary import sin
from sporec._ops.operands import as_tensor
from sporec.typeinfer.dtypes import DType, float64
from sporec.typeinfer.sizes import Dim

Parts = tuple[Tensor, Tensor]  # real and imaginary


def roots_of_unity(steps: Tensor, count: Dim, sign: int, dtype: DType) -> Parts:
    """exp(sign * 2 pi i * steps / count), for steps in `range(count)`, with parts of `dtype`.

    Both parts are sines of at most a quarter turn. So short an angle loses next to nothing when rounded to `dtype`.
    """
    turns = as_tensor(steps, float64) / as_tensor(size_tensor(count), float64)
    turns = turns - apply(scalar.rint, turns)
    for_cosine = 0.25 - abs(turns)
    for_sine = turns.minimum(0.5 - turns).maximum(-0.5 - turns)
    cosine = sin(as_tensor(for_cosine * (2 * math.pi), dtype))
    sine = sin(as_tensor(for_sine * (sign * 2 * math.pi), dtype))
    return cosine, sine


def multiplied(left: Parts, right: Parts) -> Parts:
    (a, b), (c, d) = left, right
    return a * c - b * d, a * d + b * c
