"""The discrete Fourier transform in small primitives, in n log n time and linear memory for every length.

A short transform is one matrix product. A long one is split by its factors: while compiling if the length is known
(Cooley and Tukey), and else in a loop (Stockham). One with a large prime factor becomes a convolution (Bluestein).
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from sporec._core.primitives.fourier import SHORT, is_one_product, small_factors
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.creation import iota
from sporec._ops.array.shaping import concat, padded, reshape, sliced, stack, swapaxes
from sporec._ops.graph_control import bound_size, cond, size_tensor
from sporec._ops.math.arithmetic import where
from sporec._ops.math.complexes import complex_, imag, real
from sporec._ops.operands import as_tensor, dims
from sporec._ops.signal.stockham import is_smooth, stockham
from sporec._ops.signal.twiddles import Parts, multiplied, roots_of_unity
from sporec.typeinfer import dtypes
from sporec.typeinfer.sizes import Dim

_PADDED_LENGTHS = [factor << shift for shift in range(4, 40) for factor in (4, 5, 6, 7)]  # smooth, and close together


def dft(x: Tensor, sign: int) -> Tensor:
    """The sums of x[..., j] * exp(sign * 2 pi i * j * k / n) for each k, where n >= 1 is the length of the last axis.

    `x` is real or complex, with parts of 32 or 64 bits.
    """
    count = dims(x)[-1]
    if isinstance(count, int):
        return _of_known_length(x, count, sign)
    parts = real(x), imag(x)
    return complex_(*cond(is_smooth(count), lambda: stockham(parts, sign), lambda: _of_rough_length(parts, sign)))


def _of_known_length(x: Tensor, count: int, sign: int) -> Tensor:
    if is_one_product(count):
        return _by_product(x, count, sign)
    factors = small_factors(count)
    if not factors:
        return _of_known_prime_length(x, count, sign)
    rows = max([n for n in factors if n <= SHORT] or factors[:1])
    columns = count // rows
    down = dft(swapaxes(reshape(x, [*dims(x)[:-1], rows, columns]), -1, -2), sign)
    turned = down * complex_(*roots_of_unity(iota(columns)[:, None] * iota(rows), count, sign, x.dtype.part))
    return reshape(swapaxes(dft(swapaxes(turned, -1, -2), sign), -1, -2), dims(x))


def _by_product(x: Tensor, count: int, sign: int) -> Tensor:
    """Real and imaginary parts lie side by side, so that one real product does the work of four."""
    cosines, sines = roots_of_unity(iota(count)[:, None] * iota(count) % count, count, sign, x.dtype.part)
    matrix = concat([cosines, sines], 1)
    if x.dtype.is_complex:
        x = concat([real(x), imag(x)], -1)
        matrix = concat([matrix, concat([-sines, cosines], 1)])
    both = x @ matrix
    return complex_(sliced(both, x.ndim - 1, 0, count), sliced(both, x.ndim - 1, count, count))


def _of_known_prime_length(x: Tensor, count: int, sign: int) -> Tensor:
    def transform(signal: Parts) -> Parts:
        spectrum = dft(complex_(*signal), sign)
        return real(spectrum), imag(spectrum)

    length = next(length for length in _PADDED_LENGTHS if length >= 2 * count - 1)
    return complex_(*_by_convolution((real(x), imag(x)), sign, length, transform))


def _of_rough_length(x: Parts, sign: int) -> Tensor:
    """Like `stockham`, for a length with a large prime factor."""

    def transform(signal: Parts) -> Parts:
        spectrum = stockham(signal, sign)
        return spectrum[0], spectrum[1]

    count = dims(x[0])[-1]
    lengths = as_tensor(np.array(_PADDED_LENGTHS), dtypes.int64)
    length = where(lengths >= size_tensor(2 * count - 1), lengths, _PADDED_LENGTHS[-1]).min()
    return stack(_by_convolution(x, sign, bound_size(length), transform))


def _by_convolution(x: Parts, sign: int, length: Dim, transform: Callable[[Parts], Parts]) -> Parts:
    """As 2jk = j**2 + k**2 - (k - j)**2, the transform is a convolution with a chirp.

    That is done in a `length` of at least 2n - 1, for which `transform` is a Fourier transform of either sign.
    """
    count, dtype = dims(x[0])[-1], x[0].dtype

    def cut(parts: Parts) -> Parts:
        first, second = (sliced(part, part.ndim - 1, 0, count) for part in parts)
        return first, second

    distance = iota(length).minimum(size_tensor(length) - iota(length))
    steps = distance * distance % size_tensor(2 * count)  # whole turns go in integers, which loses nothing
    cosines, sines = roots_of_unity(steps, 2 * count, sign, dtype)
    chirp = cut((cosines, sines))
    scale = 1 / as_tensor(size_tensor(length), dtype)
    response = transform((cosines * scale, -sines * scale))
    first, second = (padded(part, [(0, length - count)], 0) for part in multiplied(x, chirp))
    product = multiplied(transform((first, second)), response)
    # With the parts exchanged before and after, a transform is its own inverse. So all three share their kernels.
    convolved = transform(product[::-1])[::-1]
    return multiplied(cut(convolved), chirp)
