"""Powers and roots for norms and spreads, whose gradient at zero is zero.

A root is infinitely steep there, and what it is taken of is flat, so the chain rule alone would give inf * 0.
"""

from __future__ import annotations

import math

from sporec._core.tensors.tensor import Tensor
from sporec._ops.math.arithmetic import where


def safe_power(x: Tensor, exponent: float) -> Tensor:
    """x ** exponent. Where that is infinitely steep at zero, no gradient passes."""
    if exponent >= 1 or exponent == 0:
        return x**exponent
    return where(x == 0, 0 if exponent > 0 else math.inf, x**exponent)


def safe_sqrt(x: Tensor) -> Tensor:
    """The square root of floats, with no gradient at zero."""
    return safe_power(x, 0.5)
