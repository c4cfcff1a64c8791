"""The maximum and the sum of each window that slides over the last axes, and their adjoints.

All take the attributes `window`, `strides`, `dilation` and `margins`. The margins hold the reduction's identity.
A tap is one position within the window. A window's winner is its first NaN, or else its first maximum.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple, cast

import numpy as np

from sporec._core.primitives import arrays, views
from sporec._core.primitives.convolution import Array, Ints, Margins
from sporec._core.primitives.large import primitive
from sporec.typeinfer.dtypes import as_dtype
from sporec.typeinfer.rules import pooling as rules

NOWHERE = (1 << 63) - 1  # an index beyond all others
_MOST_LOOPED_TAPS = 64  # NumPy reduces short axes slowly, so Python loops over the taps of a small window


class _Sliding(NamedTuple):
    window: Ints
    strides: Ints
    dilation: Ints
    margins: Margins

    def padded(self, x: Array, fill: float) -> Array:
        if not any(map(any, self.margins)):
            return x
        result = np.full(self.padded_shape(x.shape), fill, x.dtype)
        self.inside(result)[...] = x
        return result

    def padded_shape(self, shape: Ints) -> Ints:
        return cast(Ints, rules.padded_shape(shape, self.margins))

    def inside(self, padded: Array) -> Array:
        """A view without the margins."""
        key: Any = (..., *(slice(before, -after or None) for before, after in self.margins))
        return np.asarray(padded[key])

    def by_tap(self, x: Array, fill: float) -> Array:
        """A view of the windows, as (*window, *leading axes, *places)."""
        assert views.windows.evaluate
        windows = views.windows.evaluate(self.padded(x, fill), self.window, self.strides, self.dilation)
        return np.asarray(windows.transpose(*range(x.ndim, windows.ndim), *range(x.ndim)))

    def reduced(self, kind: str, combine: np.ufunc, x: Array) -> Array:
        dtype = arrays.accumulator_dtype(kind, as_dtype(x.dtype))
        start = arrays.identity(kind, dtype)
        taps = self.by_tap(x, start)
        rank = len(self.window)
        is_global = math.prod(taps.shape[-rank:]) == 1
        if is_global or math.prod(self.window) > _MOST_LOOPED_TAPS:
            return np.asarray(combine.reduce(taps, tuple(range(rank)), dtype.numpy, initial=start), x.dtype)
        result = np.full(taps.shape[rank:], start, dtype.numpy)
        for tap in np.ndindex(self.window):
            combine(result, taps[tap], out=result)
        return np.asarray(result, x.dtype)

    def hits(self, x: Array, maxima: Array) -> Array:
        """For each tap and window, whether the maximum is there."""
        taps = self.by_tap(x, arrays.identity("max", as_dtype(x.dtype)))
        hits: Array = np.equal(taps, maxima, order="C")
        if np.any(maxima != maxima):
            hits |= taps != taps
        return hits

    def first_taps(self, hits: Array) -> Array:
        """The number of each window's first tap that hits; or the count of taps, if none does."""
        count = math.prod(self.window)
        flat = hits.reshape(count, *hits.shape[len(self.window) :])
        countdown = np.arange(count, 0, -1, dtype=np.min_scalar_type(count))
        earliest = (flat * countdown.reshape(count, *[1] * (flat.ndim - 1))).max(0)  # quicker than argmax
        return np.asarray(count - earliest)

    def winners(self, x: Array, maxima: Array, padded_shape: Ints) -> Array:
        """Each window's winner, as a flat index into an array whose leading axes those of `x` broadcast to."""
        rank = len(self.window)
        numbers = np.arange(math.prod(padded_shape[-rank:])).reshape(padded_shape[-rank:])
        corners = numbers[views.as_slices((0,) * rank, self.strides, maxima.shape[-rank:])]
        offsets = numbers[views.as_slices((0,) * rank, self.dilation, self.window)].ravel()
        planes = np.arange(math.prod(padded_shape[:-rank])).reshape(*padded_shape[:-rank], *[1] * rank)
        return np.asarray(planes * numbers.size + corners + offsets[self.first_taps(self.hits(x, maxima))])


@primitive(rules.window_reduction)
def window_max(x: Array, **attrs: Any) -> Array:
    """The maximum of each window, which is NaN if any of its values is."""
    return _Sliding(**attrs).reduced("max", np.maximum, x)


@primitive(rules.window_reduction)
def window_sum(x: Array, **attrs: Any) -> Array:
    """The sum of each window of floats of 32 bits or more."""
    return _Sliding(**attrs).reduced("sum", np.add, x)


def _spread(g: Array, axis: int, length: int, side: int, stride: int, gap: int) -> Array:
    """Along one axis, each value is added to all that its window covers. Python loops over the fewer."""
    result = np.zeros((*g.shape[:axis], length, *g.shape[axis + 1 :]), g.dtype)
    target = np.moveaxis(result, axis, 0)
    source = np.moveaxis(g, axis, 0)
    if side <= len(source):
        for tap in reversed(range(side)):
            target[tap * gap :: stride][: len(source)] += source
    else:
        for place, values in enumerate(source):
            target[place * stride :: gap][:side] += values
    return result


@primitive(rules.window_sum_transpose)
def window_sum_transpose(g: Array, lengths: Ints, **attrs: Any) -> Array:
    """Each value of `g` is added to all of its window, in a tensor whose last axes have these `lengths`."""
    sliding = _Sliding(**attrs)
    axes = zip(sliding.padded_shape(lengths), sliding.window, sliding.strides, sliding.dilation, strict=True)
    for axis, (length, side, stride, gap) in enumerate(axes, g.ndim - len(lengths)):
        g = _spread(g, axis, length, side, stride, gap)
    return sliding.inside(g)


@primitive(rules.window_argmax)
def window_argmax(x: Array, maxima: Array, **attrs: Any) -> Array:
    """The flat index of each winner within the last axes. Here the margins never win; failing all else, NOWHERE."""
    sliding = _Sliding(**attrs)
    rank = len(sliding.window)
    plane = x.shape[-rank:]
    indices = np.arange(math.prod(plane)).reshape(*[1] * (x.ndim - rank), *plane)
    candidates = sliding.by_tap(indices, NOWHERE)
    first = sliding.first_taps(sliding.hits(x, maxima) & (candidates != NOWHERE))
    table = candidates.reshape(-1, *candidates.shape[rank:])
    table = np.concatenate([table, np.full_like(table[:1], NOWHERE)])
    return np.asarray(np.take_along_axis(table, first[None], 0)[0])


@primitive(rules.window_max_scatter)
def window_max_scatter(g: Array, x: Array, maxima: Array, **attrs: Any) -> Array:
    """Each value of `g` is added where its window's winner lies in `x`. That is the gradient of `window_max`.

    The leading axes of `x` and its `maxima` broadcast to those of `g`.
    """
    sliding = _Sliding(**attrs)
    rank = len(sliding.window)
    shape = sliding.padded_shape((*g.shape[:-rank], *x.shape[-rank:]))
    total = np.zeros(math.prod(shape), np.float32 if g.itemsize == 2 and as_dtype(g.dtype).is_float else g.dtype)
    np.add.at(total, sliding.winners(x, maxima, shape).ravel(), np.asarray(g, total.dtype).ravel())
    return np.asarray(sliding.inside(total.reshape(shape)), g.dtype)


@primitive(rules.window_max_gather)
def window_max_gather(source: Array, x: Array, maxima: Array, **attrs: Any) -> Array:
    """The value of `source` where each window's winner lies in `x`: the adjoint of `window_max_scatter`."""
    sliding = _Sliding(**attrs)
    padded = sliding.padded(source, 0)
    return np.asarray(padded.take(sliding.winners(x, maxima, padded.shape)))
