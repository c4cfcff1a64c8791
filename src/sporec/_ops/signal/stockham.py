"""The Fourier transform of a length that is known only at run time, and has only small prime factors.

Stockham's algorithm takes one factor off the length in each round of a loop, and needs no reordering at the end.
A round is a batch of small matrix products, so the same kernels serve every radix.
"""

from __future__ import annotations

import numpy as np

from sporec._core.primitives import arrays, scalar, views
from sporec._core.tensors.tensor import Tensor, apply
from sporec._ops.array.creation import iota
from sporec._ops.array.shaping import concat, stack, transpose
from sporec._ops.graph_control import bound_size, size_tensor, while_loop
from sporec._ops.math.arithmetic import where
from sporec._ops.operands import as_tensor, dims
from sporec._ops.signal.twiddles import Parts, multiplied, roots_of_unity
from sporec.typeinfer import dtypes, sizes
from sporec.typeinfer.sizes import Dim

_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61)
_RADICES = sorted({*range(2, 17), *_PRIMES})  # beyond 16, two rounds take less time than one
_LONGEST = 1 << 40  # more points than fit in memory
_PRIME_POWERS = [(prime, prime**n) for prime in _PRIMES for n in range(1, 41) if prime**n <= _LONGEST]


def _reshaped(x: Tensor, *shape: Dim) -> Tensor:
    return apply(views.reshape, x, shape=shape)


def _stored(x: Tensor) -> Tensor:
    """`x`, row by row in memory. Reading a transposed view through a reshape would take a division for each element."""
    return apply(arrays.pad, x, margins=((0, 0),) * x.ndim, fill=0, dense=True)


def _small_factors(count: Dim) -> Tensor:
    """The small prime factors of `count` in rising order, each as often as it divides, with ones between them."""
    primes, powers = (as_tensor(column, dtypes.int64) for column in np.transpose(_PRIME_POWERS))
    return where(size_tensor(count) % powers == 0, primes, 1)


def is_smooth(count: Dim) -> Tensor:
    """Whether all prime factors of `count` are small."""
    return apply(scalar.equal, _small_factors(count).prod(), size_tensor(count))


def _balanced_factors(count: Dim) -> tuple[Dim, Dim]:
    """Two sizes near the square root of a smooth `count`, whose product it is. They take its factors in turn."""
    factors = _small_factors(count)
    is_odd = as_tensor(factors > 1, dtypes.int64).cumsum(0) & 1 == 1
    first = bound_size(where(is_odd, factors, 1).prod())
    return first, bound_size(size_tensor(count // first))


def _butterflies(roots: Parts, radix: Dim, groups: Dim) -> Tensor:
    """For each group, the transform of `radix` points with its twiddle factors, as a real matrix over both parts."""
    remaining = radix * groups
    points = iota(groups)[:, None, None] + iota(radix) * size_tensor(groups)
    steps = iota(radix)[:, None] * points % size_tensor(remaining)
    places = steps * size_tensor(dims(roots[0])[0] // remaining)
    cosines, sines = (apply(arrays.gather, part, places, axis=0) for part in roots)
    return concat([concat([cosines, -sines], 2), concat([sines, cosines], 2)], 1)


def _along_first_axis(x: Parts, sign: int) -> Tensor:
    """The transform, with a new first axis for its parts. Vectors run along the other axes, in every round."""
    length, *others = dims(x[0])
    width = sizes.product(others)
    roots = roots_of_unity(iota(length), length, sign, x[0].dtype)
    radices = as_tensor(np.array(_RADICES), dtypes.int64)

    def one_round(state: Tensor, remaining: Tensor) -> tuple[Tensor, Tensor]:
        """The state's axes are: the points that remain, the two parts, the frequencies so far, and the others."""
        factor = where(remaining % radices == 0, radices, 1).max()
        radix, groups = bound_size(factor), bound_size(remaining // factor)
        columns = bound_size(size_tensor(length * width // (radix * groups)))
        points = transpose(_reshaped(state, radix, groups, 2, columns), (1, 2, 0, 3))
        combined = _butterflies(roots, radix, groups) @ _reshaped(points, groups, 2 * radix, columns)
        return _reshaped(combined, *dims(state)), size_tensor(groups)

    start = _reshaped(stack(x, 1), 2 * length * width)
    end, _ = while_loop(lambda _, remaining: remaining > 1, one_round, start, size_tensor(length))
    return _reshaped(end, 2, length, *others)


def stockham(x: Parts, sign: int) -> Tensor:
    """The transform along the last axis, whose length must be smooth, with a new first axis for its parts.

    The signal is folded into a matrix, which is transformed down its columns and then along its rows (Bailey's four
    steps). The butterflies of so short a transform take little room, and one signal alone fills the vectors.
    """
    *batch, count = dims(x[0])
    rows, columns = _balanced_factors(count)
    real, imag = (transpose(_reshaped(part, sizes.product(batch), rows, columns), (1, 0, 2)) for part in x)
    real, imag = transpose(_along_first_axis((real, imag), sign), (0, 3, 2, 1))
    twiddles = roots_of_unity(iota(columns)[:, None, None] * iota(rows), count, sign, real.dtype)
    spectrum = _along_first_axis(multiplied((real, imag), twiddles), sign)
    return _reshaped(_stored(transpose(spectrum, (0, 2, 1, 3))), 2, *batch, count)
