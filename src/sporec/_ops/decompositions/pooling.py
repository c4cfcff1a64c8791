"""Window reductions as plain reductions over a view of windows. No adjoint scatters: each place gathers its own."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sporec._core.ir.graph import Primitive
from sporec._core.primitives import pooling, views
from sporec._core.primitives.arrays import identity
from sporec._core.primitives.pooling import NOWHERE
from sporec._core.tensors.tensor import Tensor, apply
from sporec._ops.array.creation import iota
from sporec._ops.array.shaping import padded, reshape, sliced
from sporec._ops.math.arithmetic import where
from sporec._ops.math.reductions import reduce
from sporec._ops.nn.pooling import overlap_add
from sporec._ops.operands import as_tensor, dims, expanded
from sporec.typeinfer import dtypes, sizes
from sporec.typeinfer.rules.convolution import Ints, Margins
from sporec.typeinfer.rules.pooling import padded_shape
from sporec.typeinfer.shapes import Shape
from sporec.typeinfer.sizes import Dim


def _reshaped(x: Tensor, *shape: Dim) -> Tensor:
    return apply(views.reshape, x, shape=shape)


def _windows(x: Tensor, fill: float, window: Ints, strides: Ints, dilation: Ints, margins: Margins) -> Tensor:
    return apply(views.windows, padded(x, margins, fill), window=window, strides=strides, dilation=dilation)


def _over_taps(kind: str, windows: Tensor, window: Ints) -> Tensor:
    return reduce(kind, windows, tuple(range(-len(window), 0)), False)


def _for_each_tap(x: Tensor, window: Ints) -> Tensor:
    """One value for each window, ready to broadcast with the view of windows."""
    return _reshaped(x, *dims(x), *[1] * len(window))


def _window_max(x: Tensor, window: Ints, **attrs: Any) -> Tensor:
    return _over_taps("max", _windows(x, identity("max", x.dtype), window, **attrs), window)


def _window_sum(x: Tensor, window: Ints, **attrs: Any) -> Tensor:
    return _over_taps("sum", _windows(x, 0, window, **attrs), window)


def _window_sum_transpose(
    g: Tensor, lengths: Shape, window: Ints, strides: Ints, dilation: Ints, margins: Margins
) -> Tensor:
    lead = dims(g)[: -len(window)]
    shape = (*lead, *lengths)
    parts = expanded(_for_each_tap(g, window), (*dims(g), *window))
    total = overlap_add(parts, padded_shape(shape, margins), strides, dilation)
    if all(margin == (0, 0) for margin in margins):
        return total
    starts = (*[0] * len(lead), *(before for before, _ in margins))
    return apply(views.slice_, total, starts=starts, steps=(1,) * g.ndim, shape=shape)


def _hits(x: Tensor, maxima: Tensor, window: Ints, **attrs: Any) -> Tensor:
    """For each window and tap, whether the maximum is there."""
    values = _windows(x, identity("max", x.dtype), window, **attrs)
    return (values == _for_each_tap(maxima, window)) | (values != values)


def _window_argmax(x: Tensor, maxima: Tensor, window: Ints, **attrs: Any) -> Tensor:
    plane = dims(x)[-len(window) :]
    indices = _windows(reshape(iota(sizes.product(plane)), plane), NOWHERE, window, **attrs)
    return _over_taps("min", where(_hits(x, maxima, window, **attrs), indices, NOWHERE), window)


def _tap_numbers(window: Ints) -> Tensor:
    return as_tensor(reshape(iota(math.prod(window)), window), dtypes.int32)


def _winning_taps(x: Tensor, maxima: Tensor, window: Ints, **attrs: Any) -> Tensor:
    hits = _hits(x, maxima, window, **attrs)
    return _over_taps("min", where(hits, _tap_numbers(window), math.prod(window)), window)


def _window_max_gather(source: Tensor, x: Tensor, maxima: Tensor, window: Ints, **attrs: Any) -> Tensor:
    winners = _for_each_tap(_winning_taps(x, maxima, window, **attrs), window)
    values = _windows(source, 0, window, **attrs)
    return _over_taps("plain_sum", where(winners == _tap_numbers(window), values, 0), window)


def _interleaved(first: Sequence[Any], second: Sequence[Any]) -> list[Any]:
    return [item for pair in zip(first, second, strict=True) for item in pair]


def _meeting_taps(window: Ints, strides: Ints, dilation: Ints, covering: Ints) -> NDArray[np.int32]:
    """For each place within a stride, and each of the windows that cover it: the tap that meets it, or -1."""
    rank = len(window)
    taps = np.full(np.multiply(covering, strides), -1, np.int32)
    taps[views.as_slices((0,) * rank, dilation, window)] = np.arange(math.prod(window)).reshape(window)
    window_axes = tuple(range(0, 2 * rank, 2))
    place_axes = tuple(range(1, 2 * rank, 2))
    # The later a window starts, the earlier is the tap with which it meets a place.
    by_window = np.flip(taps.reshape(_interleaved(covering, strides)), window_axes)
    return by_window.transpose(*place_axes, *window_axes).reshape(*_interleaved([1] * rank, strides), *covering)


def _window_max_scatter(
    g: Tensor, x: Tensor, maxima: Tensor, window: Ints, strides: Ints, dilation: Ints, margins: Margins
) -> Tensor:
    """Each place asks the windows that cover it whether it has won."""
    rank = len(window)
    ones = (1,) * rank
    lengths = dims(x)[-rank:]
    winners = _winning_taps(x, maxima, window, strides=strides, dilation=dilation, margins=margins)

    # A window is so many strides long, and so many windows cover each place.
    covering = tuple((side - 1) * gap // step + 1 for side, gap, step in zip(window, dilation, strides, strict=True))
    around = []
    for axis, (before, _) in enumerate(margins):
        strides_needed = sizes.ceildiv(before + lengths[axis], strides[axis])
        around.append((covering[axis] - 1, sizes.relu(strides_needed - dims(maxima)[axis - rank])))
    winners = _windows(winners, math.prod(window), covering, ones, ones, tuple(around))
    shares = _windows(g, 0, covering, ones, ones, tuple(around))
    stride_counts = dims(shares)[-2 * rank : -rank]

    def for_each_place(windows: Tensor) -> Tensor:
        return _reshaped(windows, *dims(windows)[: -2 * rank], *_interleaved(stride_counts, ones), *covering)

    has_won = for_each_place(winners) == as_tensor(_meeting_taps(window, strides, dilation, covering))
    total = where(has_won, for_each_place(shares), 0)
    if max(covering) > 1:
        total = _over_taps("plain_sum", total, covering)
    padded_lengths = (count * step for count, step in zip(stride_counts, strides, strict=True))
    total = _reshaped(total, *dims(g)[:-rank], *padded_lengths)
    for axis, (before, _) in enumerate(margins):
        total = sliced(total, g.ndim - rank + axis, before, lengths[axis])
    return total


DECOMPOSITIONS: dict[Primitive, Callable[..., Tensor]] = {
    pooling.window_max: _window_max,
    pooling.window_sum: _window_sum,
    pooling.window_sum_transpose: _window_sum_transpose,
    pooling.window_argmax: _window_argmax,
    pooling.window_max_scatter: _window_max_scatter,
    pooling.window_max_gather: _window_max_gather,
}
