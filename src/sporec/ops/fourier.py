"""Discrete Fourier transforms, as matrix products.

A short transform is one product. A long one is split by its factors (Cooley and Tukey), or where it has none becomes a
convolution (Bluestein). A length that is known only at run time is one product, at a cost that grows with its square.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from sporec import checks
from sporec.errors import DTypeError, ShapeError
from sporec.ops.arithmetic import where
from sporec.ops.arranging import roll
from sporec.ops.complexes import complex_, conj, imag, real, view_as_real
from sporec.ops.creation import iota
from sporec.ops.elementary import cos, sin
from sporec.ops.operands import Axes, as_dim, as_dims, as_tensor, dims, require_shape, widened
from sporec.ops.padding import pad
from sporec.ops.registry import operator, primitive
from sporec.ops.shaping import concat, padded, reshape, sliced, swapaxes
from sporec.primitives import arrays
from sporec.tensors.number import from_dim
from sporec.tensors.tensor import Tensor, apply
from sporec.tensors.trace import require
from sporec.typeinfer import dtypes, sizes
from sporec.typeinfer.dtypes import DType
from sporec.typeinfer.shapes import normalize_axes
from sporec.typeinfer.sizes import Dim

_SHORT, _SHORT_PRIME = 64, 256  # up to these lengths, one product is the cheapest way


def _roots(steps: Tensor, count: Dim, sign: int, dtype: DType) -> Tensor:
    """exp(sign * 2 pi i * steps / count). Whole turns are taken off in integers, which loses nothing."""
    angle = as_tensor(steps % from_dim(count), dtypes.float64) * (sign * 2 * math.pi) / from_dim(count)
    return complex_(as_tensor(cos(angle), dtype.part), as_tensor(sin(angle), dtype.part))


def _by_product(x: Tensor, sign: int) -> Tensor:
    """Real and imaginary parts lie side by side, so that one real product does the work of four."""
    count = dims(x)[-1]
    roots = _roots(iota(count)[:, None] * iota(count), count, sign, x.dtype)
    matrix = concat([real(roots), imag(roots)], 1)
    if x.dtype.is_complex:
        x, matrix = concat([real(x), imag(x)], -1), concat([matrix, concat([-imag(roots), real(roots)], 1)])
    both = x @ matrix
    return complex_(sliced(both, x.ndim - 1, 0, count), sliced(both, x.ndim - 1, count, count))


def _by_convolution(x: Tensor, count: int, sign: int) -> Tensor:
    length = 1 << (2 * count - 1).bit_length()
    distance = iota(length).minimum(length - iota(length))
    chirp = _roots(distance * distance, 2 * count, sign, x.dtype)
    spectrum = _dft(padded(x * chirp[:count], [(0, length - count)], 0), -1) * _dft(conj(chirp), -1)
    return _dft(spectrum, 1)[..., :count] * chirp[:count] / length


def _dft(x: Tensor, sign: int) -> Tensor:
    """Along the last axis, without scaling."""
    *batch, count = dims(x)
    if not isinstance(count, int) or count <= _SHORT:
        return _by_product(x, sign)
    factors = [n for n in range(2, math.isqrt(count) + 1) if count % n == 0]
    if not factors:
        return _by_product(x, sign) if count <= _SHORT_PRIME else _by_convolution(x, count, sign)
    rows = max([n for n in factors if n <= _SHORT] or factors[:1])
    columns = count // rows
    down = _dft(swapaxes(reshape(x, [*batch, rows, columns]), -1, -2), sign)
    turned = down * _roots(iota(columns)[:, None] * iota(rows), count, sign, x.dtype)
    return reshape(swapaxes(_dft(swapaxes(turned, -1, -2), sign), -1, -2), dims(x))


def resized(x: Tensor, count: Dim) -> Tensor:
    """The last axis, cut or filled with zeros."""
    return sliced(padded(x, [(0, sizes.relu(count - dims(x)[-1]))], 0), x.ndim - 1, 0, count)


def _mirrored(half: Tensor, count: Dim) -> Tensor:
    """The whole spectrum of a real signal, from its first half."""
    places = iota(count)
    is_given = 2 * places <= from_dim(count)
    source = where(is_given, places, from_dim(count) - places)
    whole = apply(arrays.gather, resized(half, count // 2 + 1), source, axis=half.ndim - 1)
    return where(is_given, whole, conj(whole))


def _transform(input: Tensor, lengths: Any, axes: Axes, norm: str | None, name: str) -> Tensor:
    """`name` is that of NumPy's function for one axis. Any real side lies along the last of the axes."""
    is_inverse, from_real, to_real = name[0] == "i", name in ("rfft", "ihfft"), name in ("irfft", "hfft")
    x, wanted = widened(input)[0], None if lengths is None else as_dims(lengths)
    if from_real and x.dtype.is_complex:
        raise DTypeError(f"{name} needs a real tensor, got {x._type}")
    chosen = normalize_axes(list(range(-len(wanted or dims(x)), 0)) if axes is None else axes, x.ndim)
    if not chosen or (wanted is not None and len(wanted) != len(chosen)):
        raise ShapeError(f"cannot transform the axes {axes} of {x._type} with the lengths {lengths}")
    counts = dict(zip(chosen, wanted or [dims(x)[axis] for axis in chosen], strict=True))
    if to_real and wanted is None:
        counts[chosen[-1]] = 2 * (counts[chosen[-1]] - 1)
    for axis in chosen if to_real else reversed(chosen):
        count, is_last, x = counts[axis], axis == chosen[-1], swapaxes(x, axis, -1)
        require().at_least(count, 1, "a transform needs at least one point, got {} for {}", count, input._type)
        x = _dft(_mirrored(x, count) if to_real and is_last else resized(x, count), 1 if is_inverse else -1)
        x = swapaxes(sliced(x, x.ndim - 1, 0, count // 2 + 1) if from_real and is_last else x, axis, -1)
    x, total = real(x) if to_real else x, from_dim(sizes.product(counts.values()))
    norm = checks.one_of("norm", norm, None, "backward", "forward", "ortho") or "backward"
    if norm != "ortho" and is_inverse != (norm == "backward"):
        return x
    return x * as_tensor(as_tensor(total, dtypes.float64) ** (-0.5 if norm == "ortho" else -1), x.dtype.part)


def _define(name: str, what: str) -> tuple[Callable[..., Tensor], ...]:
    def one(input: Tensor, n: int | None = None, dim: int = -1, norm: str | None = None) -> Tensor:
        return _transform(input, n, dim, norm, name)

    def two(input: Tensor, s: Any = None, dim: Axes = (-2, -1), norm: str | None = None) -> Tensor:
        return _transform(input, s, dim, norm, name)

    def every(input: Tensor, s: Any = None, dim: Axes = None, norm: str | None = None) -> Tensor:
        return _transform(input, s, dim, norm, name)

    functions: list[Callable[..., Tensor]] = [one, two, every]
    for function, suffix, axes in zip(functions, ["", "2", "n"], ["one axis", "two axes", "any axes"], strict=True):
        function.__name__ = function.__qualname__ = name + suffix
        function.__doc__ = f"The {what}, over {axes}."
    return tuple(map(operator(as_method=False), functions))


fft, fft2, fftn = _define("fft", "discrete Fourier transform")
ifft, ifft2, ifftn = _define("ifft", "inverse discrete Fourier transform")
rfft, rfft2, rfftn = _define("rfft", "first half of the spectrum of a real signal")
irfft, irfft2, irfftn = _define("irfft", "real signal whose spectrum starts with the input")
hfft, hfft2, hfftn = _define("hfft", "real spectrum of the Hermitian signal that starts with the input")
ihfft, ihfft2, ihfftn = _define("ihfft", "first half of the Hermitian signal that has a real spectrum")


@primitive("FFTWithSize")
def _fft_with_size(
    x: Tensor,
    *,
    signal_ndim: int,
    inverse: bool,
    real: bool,
    norm: str = "backward",
    onesided: bool = True,
    signal_sizes: Any = (),
) -> Tensor:
    """A Fourier transform of the last axes. With `real` and `onesided`, the spectrum is only its first half."""
    axes, lengths = list(range(-checks.one_of("signal_ndim", signal_ndim, 1, 2, 3), 0)), signal_sizes or None
    result = _transform(x, lengths, axes, norm, "i" * inverse + "r" * (real and onesided) + "fft")
    return as_tensor(result, result.dtype.part) if real and inverse else result


def _shifted(x: Tensor, axes: Axes, sign: int) -> Tensor:
    chosen = normalize_axes(list(range(x.ndim)) if axes is None else axes, x.ndim)
    return roll(x, [sign * (x.shape[axis] // 2) for axis in chosen], chosen)


@operator(as_method=False)
def fftshift(input: Tensor, dim: Axes = None) -> Tensor:
    """A spectrum with the frequency zero moved to the middle."""
    return _shifted(input, dim, 1)


@operator(as_method=False)
def ifftshift(input: Tensor, dim: Axes = None) -> Tensor:
    """Undoes fftshift."""
    return _shifted(input, dim, -1)


def _frequencies(cycles: Tensor, n: int, d: float, dtype: Any) -> Tensor:
    require().at_least(as_dim(n), 1, "a transform needs at least one point, got {}", as_dim(n))
    return as_tensor(as_tensor(cycles, dtypes.float64) / (n * d), dtypes.as_dtype(dtype or dtypes.float32))


@operator(as_method=False)
def fftfreq(n: int, d: float = 1.0, dtype: Any = None) -> Tensor:
    """The frequency at each position of `fft`, for `n` samples that lie `d` apart."""
    places = iota(sizes.relu(as_dim(n)))
    return _frequencies(where(2 * places < n, places, places - n), n, d, dtype)


@operator(as_method=False)
def rfftfreq(n: int, d: float = 1.0, dtype: Any = None) -> Tensor:
    """The frequency at each position of `rfft`, for `n` samples that lie `d` apart."""
    return _frequencies(iota(sizes.relu(as_dim(n)) // 2 + 1), n, d, dtype)


@operator(as_method=False)
def stft(
    x: Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Tensor | None = None,
    center: bool = True,
    pad_mode: str = "REFLECT",
    normalized: bool = False,
    onesided: bool | None = None,
    return_complex: bool | None = None,
) -> Tensor:
    """The spectrum of each frame of a signal: (..., frequencies, frames), and a last axis of parts unless complex."""
    hop = checks.whole("hop_length", checks.whole("n_fft", n_fft) // 4 if hop_length is None else hop_length)
    width = checks.whole("win_length", n_fft if win_length is None else win_length)
    if x.ndim not in (1, 2) or width > n_fft:
        raise ShapeError(f"cannot take windows of {width} in frames of {n_fft} from {x._type}")
    x = pad(x[None], (n_fft // 2, n_fft // 2), pad_mode.lower())[0] if center else x
    require().at_least(dims(x)[-1], n_fft, f"{{}} is shorter than a frame of {n_fft}", x._type)
    places = iota((dims(x)[-1] - n_fft) // hop + 1)[:, None] * hop + iota(n_fft)
    weights = iota(width) >= 0 if window is None else require_shape(window, (width,), "window")
    before = (n_fft - width) // 2
    frames = apply(arrays.gather, x, places, axis=x.ndim - 1) * padded(weights, [(before, n_fft - width - before)], 0)
    is_half = not frames.dtype.is_complex if onesided is None else onesided
    spectra = swapaxes((rfft if is_half else fft)(frames, norm="ortho" if normalized else None), -1, -2)
    as_complex = frames.dtype.is_complex if return_complex is None else return_complex
    return spectra if as_complex else view_as_real(spectra)


@primitive("STFT")
def _stft(
    x: Tensor,
    window: Tensor,
    *,
    n_fft: int,
    hop_length: int,
    win_length: int,
    normalized: bool,
    onesided: bool,
    return_complex: bool,
) -> Tensor:
    """The spectrum of each frame of a signal that is not padded."""
    return stft(x, n_fft, hop_length, win_length, window, False, "", normalized, onesided, return_complex)
