"""The discrete Fourier transform along the last axis."""

from __future__ import annotations

import numpy as np

from sporec._core.primitives.convolution import Array
from sporec._core.primitives.large import primitive
from sporec.typeinfer.rules import fourier as rules


@primitive(rules.fourier_transform, takes_complex=True)
def fourier_transform(x: Array, sign: int) -> Array:
    """The sums of x[..., j] * exp(sign * 2 pi i * j * k / n) for each k, where n >= 1 is the length of the last axis.

    `x` is real or complex, with parts of 32 or 64 bits.
    """
    spectrum = np.fft.fft(x) if sign < 0 else np.fft.ifft(x, norm="forward")
    # A NaN reaches both parts of every sum. NumPy skips its products with zero, and so would keep some.
    spectrum[np.isnan(spectrum[..., 0])] = complex(np.nan, np.nan)
    return spectrum
