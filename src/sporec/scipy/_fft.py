"""Cosine transforms. As in MindSpore, they are of type 2, and orthonormal unless said."""

from __future__ import annotations

import math
from typing import Any

from sporec._core import checks
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.creation import iota
from sporec._ops.array.shaping import swapaxes
from sporec._ops.math.arithmetic import where
from sporec._ops.math.complexes import complex_, imag, polar, real
from sporec._ops.operands import Axes, as_dims, as_tensor, dims, widened
from sporec._ops.signal.fourier import fft, resized
from sporec.errors import ShapeError
from sporec.typeinfer.dtypes import float64
from sporec.typeinfer.shapes import normalize_axes


def _along_last(x: Tensor, norm: str, is_inverse: bool) -> Tensor:
    """Cosines of half-way points are the real part of a Fourier transform of twice the length, turned a little."""
    if x.dtype.is_complex:
        return complex_(*(_along_last(part(x), norm, is_inverse) for part in (real, imag)))
    count, places = x.shape[-1], as_tensor(iota(dims(x)[-1]), float64)
    is_first, size = places == 0, as_tensor(count, float64)
    if norm == "ortho":
        weights = (where(is_first, 1, as_tensor(2, float64)) / size) ** 0.5
    else:
        weights = 2 - as_tensor(is_first & is_inverse, float64)
        weights = weights / (2 * size) if is_inverse == (norm == "backward") else weights
    turns = polar(as_tensor(weights, x.dtype), as_tensor(places * (-math.pi / 2) / size, x.dtype))
    spectrum = resized(fft(x * turns if is_inverse else x, 2 * count), dims(x)[-1])
    return real(spectrum if is_inverse else spectrum * turns)


def _transform(x: Tensor, type: int, lengths: Any, axes: Axes, norm: str | None, is_inverse: bool) -> Tensor:
    checks.one_of("type", type, 2)
    norm = checks.one_of("norm", norm, None, "backward", "forward", "ortho") or "ortho"
    x, wanted = widened(x)[0], None if lengths is None else as_dims(lengths)
    chosen = normalize_axes(list(range(-len(wanted or dims(x)), 0)) if axes is None else axes, x.ndim)
    if wanted is not None and len(wanted) != len(chosen):
        raise ShapeError(f"cannot transform the axes {axes} of {x._type} with the lengths {lengths}")
    for axis, count in zip(chosen, wanted or [dims(x)[axis] for axis in chosen], strict=True):
        x = swapaxes(_along_last(resized(swapaxes(x, axis, -1), count), norm, is_inverse), axis, -1)
    return x


def dct(x: Tensor, type: int = 2, n: int | None = None, axis: int = -1, norm: str | None = None) -> Tensor:
    """The discrete cosine transform along an axis."""
    return _transform(x, type, n, axis, norm, False)


def idct(x: Tensor, type: int = 2, n: int | None = None, axis: int = -1, norm: str | None = None) -> Tensor:
    """The inverse of dct."""
    return _transform(x, type, n, axis, norm, True)


def dctn(x: Tensor, type: int = 2, s: Any = None, axes: Axes = None, norm: str | None = None) -> Tensor:
    """The discrete cosine transform over any axes."""
    return _transform(x, type, s, axes, norm, False)


def idctn(x: Tensor, type: int = 2, s: Any = None, axes: Axes = None, norm: str | None = None) -> Tensor:
    """The inverse of dctn."""
    return _transform(x, type, s, axes, norm, True)
