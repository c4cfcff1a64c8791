"""Discrete Fourier transforms: their lengths, axes, scaling and real sides. The algorithms are in `dft.py`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sporec._core import checks
from sporec._core.primitives import arrays
from sporec._core.primitives.fourier import fourier_transform
from sporec._core.tensors.number import Number, from_dim
from sporec._core.tensors.tensor import Tensor, apply
from sporec._core.tensors.trace import require
from sporec._ops.array.arranging import roll
from sporec._ops.array.creation import iota
from sporec._ops.array.padding import pad
from sporec._ops.array.shaping import padded, sliced, swapaxes
from sporec._ops.math.arithmetic import where
from sporec._ops.math.complexes import conj, real, view_as_real
from sporec._ops.operands import Axes, as_dim, as_dims, as_tensor, dims, require_shape, widened
from sporec._ops.registry import operator, operator_class
from sporec.errors import DTypeError, ShapeError
from sporec.typeinfer import dtypes, sizes
from sporec.typeinfer.shapes import normalize_axes
from sporec.typeinfer.sizes import Dim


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
        x = _mirrored(x, count) if to_real and is_last else resized(x, count)
        x = apply(fourier_transform, x, sign=1 if is_inverse else -1)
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


@operator_class("FFTWithSize")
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


def _positive_size(name: str, value: int | Number) -> Dim:
    if not isinstance(value, Number):
        return checks.check_int(name, value)
    require().at_least(size := as_dim(value), 1, f"{name} must be at least 1, got {{}}", size)
    return size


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
    frame = _positive_size("n_fft", n_fft)
    hop = _positive_size("hop_length", from_dim(frame // 4) if hop_length is None else hop_length)
    width = frame if win_length is None else _positive_size("win_length", win_length)
    if x.ndim not in (1, 2):
        raise ShapeError(f"stft needs a signal or a batch of signals, got {x._type}")
    require().at_least(frame, width, "cannot take windows of {} in frames of {} from {}", width, frame, x._type)
    margin = from_dim(frame // 2)
    x = pad(x[None], (margin, margin), pad_mode.lower())[0] if center else x
    require().at_least(dims(x)[-1], frame, "{} is shorter than a frame of {}", x._type, frame)
    places = iota((dims(x)[-1] - frame) // hop + 1)[:, None] * from_dim(hop) + iota(frame)
    weights = iota(width) >= 0 if window is None else require_shape(window, (width,), "window")
    before = (frame - width) // 2
    frames = apply(arrays.gather, x, places, axis=x.ndim - 1) * padded(weights, [(before, frame - width - before)], 0)
    is_half = not frames.dtype.is_complex if onesided is None else onesided
    spectra = swapaxes((rfft if is_half else fft)(frames, norm="ortho" if normalized else None), -1, -2)
    as_complex = frames.dtype.is_complex if return_complex is None else return_complex
    return spectra if as_complex else view_as_real(spectra)


@operator_class("STFT")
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
