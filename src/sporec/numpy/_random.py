"""Random tensors."""

from __future__ import annotations

from typing import Any

from sporec._core.tensors.tensor import Tensor
from sporec._ops.random import distributions
from sporec.numpy._conversion import dtype_of, public
from sporec.typeinfer.dtypes import float32, int32


@public
def rand(*shape: Any, dtype: Any = float32) -> Tensor:
    """Uniform values from 0 up to, and without, 1."""
    return distributions.rand(*shape, dtype=dtype_of(dtype))


@public
def randn(*shape: Any, dtype: Any = float32) -> Tensor:
    """Values of the standard normal distribution."""
    return distributions.randn(*shape, dtype=dtype_of(dtype))


@public
def randint(minval: int, maxval: int | None = None, shape: Any = None, dtype: Any = int32) -> Tensor:
    """Uniform integers from `minval` up to, and without, `maxval`; or without that, from 0 up to `minval`."""
    low, high = (0, minval) if maxval is None else (minval, maxval)
    if isinstance(low, int) and isinstance(high, int) and low >= high:
        raise ValueError(f"the lower bound must be below the upper one, got {low} and {high}")
    return distributions.randint(low, high, 1 if shape is None else shape, dtype=dtype_of(dtype))
