"""Window functions. A periodic window is the symmetric one of one more point, without its last."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from sporec._core.checks import check_bool, check_number
from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.creation import iota
from sporec._ops.math.arithmetic import where
from sporec._ops.math.elementary import cos, sqrt
from sporec._ops.operands import as_shape, as_tensor
from sporec._ops.registry import operator
from sporec._ops.spellings import as_class
from sporec.errors import DTypeError
from sporec.typeinfer import dtypes, sizes


def _window(length: Any, periodic: bool, dtype: Any, height: Callable[[Tensor], Tensor]) -> Tensor:
    """`height` takes positions from -1 to 1."""
    (count,), dtype = as_shape(length), dtypes.as_dtype(dtypes.float32 if dtype is None else dtype)
    if not dtype.is_float:
        raise DTypeError(f"a window holds floats, got {dtype}")
    gaps = from_dim(sizes.maximum(count - 1 + check_bool("periodic", periodic), 1))
    places = as_tensor(iota(count), dtypes.float64) * 2 / gaps - 1
    return as_tensor(where(from_dim(count) == 1, 1, height(places)), dtype)


@as_class("BartlettWindow", "periodic", "dtype")
@operator(as_method=False)
def bartlett_window(window_length: Any, periodic: bool = True, *, dtype: Any = None) -> Tensor:
    """A triangle."""
    return _window(window_length, periodic, dtype, lambda x: 1 - abs(x))


@as_class("BlackmanWindow", "periodic", "dtype")
@operator(as_method=False)
def blackman_window(window_length: Any, periodic: bool = True, *, dtype: Any = None) -> Tensor:
    """Blackman's sum of two cosines."""
    return _window(window_length, periodic, dtype, lambda x: 0.42 + cos(x * math.pi) / 2 + cos(x * math.tau) * 0.08)


@as_class("HammingWindow", "periodic", "alpha", "beta", "dtype")
@operator(as_method=False)
def hamming_window(
    window_length: Any, periodic: bool = True, alpha: float = 0.54, beta: float = 0.46, *, dtype: Any = None
) -> Tensor:
    """A cosine of the height `beta` around `alpha`."""
    return _window(window_length, periodic, dtype, lambda x: alpha + cos(x * math.pi) * beta)


@operator(as_method=False)
def hann_window(window_length: Any, periodic: bool = True, *, dtype: Any = None) -> Tensor:
    """A cosine from 0 up to 1 and back, in float64 unless said."""
    return hamming_window(window_length, periodic, 0.5, 0.5, dtype=dtype or dtypes.float64)


@operator(as_method=False)
def kaiser_window(window_length: Any, periodic: bool = True, beta: float = 12.0, *, dtype: Any = None) -> Tensor:
    """Kaiser's window, which narrows as `beta` grows, in float64 unless said."""
    peak, dtype = as_tensor(check_number("beta", beta, -math.inf), dtypes.float64), dtype or dtypes.float64
    return _window(window_length, periodic, dtype, lambda x: (peak * sqrt(1 - x * x)).i0() / peak.i0())
