"""Window reductions as plain reductions over a view of windows. No adjoint scatters: each place gathers its own."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from operator import add, mul
from typing import Any

import numpy as np

from sporec._core.ir.graph import Primitive
from sporec._core.primitives import pooling, views
from sporec._core.primitives.arrays import identity
from sporec._core.primitives.pooling import NOWHERE
from sporec._core.tensors.tensor import Tensor, apply
from sporec._ops.array.creation import iota
from sporec._ops.array.shaping import padded, reshape, sliced
from sporec._ops.math.arithmetic import where
from sporec._ops.math.reductions import reduce
from sporec._ops.operands import as_tensor, dims, expanded
from sporec.typeinfer import dtypes, sizes
from sporec.typeinfer.rules.convolution import Ints, Margins
from sporec.typeinfer.shapes import Shape
from sporec.typeinfer.sizes import Dim

_ONE_PLACE = {"window": 1, "strides": 1, "dilation": 1, "margins": (0, 0)}  # along an axis that is not pooled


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


class _Covering:
    """The windows that cover each place of the input, which is cut into cells of one stride.

    Along an axis, every cell is met by a run of windows that is equally long, and equally far from it.
    """

    def __init__(
        self, counts: Shape, lengths: Shape, window: Ints, strides: Ints, dilation: Ints, margins: Margins
    ) -> None:
        """`counts` ends with the number of windows along each axis."""
        # A single window takes no step, so one cell can hold all of it.
        sides = zip(counts[-len(window) :], window, strides, dilation, strict=True)
        strides = tuple((side - 1) * gap + 1 if count == 1 else step for count, side, step, gap in sides)
        self.lengths, self.strides, self.ones = lengths, strides, (1,) * len(window)
        # The cells start at the input's own first place, unless the margin before that is not known.
        self.starts = [0 if isinstance(before, int) else before for before, _ in margins]
        self.cells = [sizes.ceildiv(*pair) for pair in zip(map(add, lengths, self.starts), strides, strict=True)]
        self.firsts: list[int] = []  # the first window of a cell's run, counted from the one with the cell's number
        offsets, phases = [], []
        for side, step, gap, (before, _) in zip(window, strides, dilation, margins, strict=True):
            back, phase = np.divmod(np.arange(side) * gap - (before if isinstance(before, int) else 0), step)
            self.firsts.append(-int(back.max()))
            offsets.append(back.max() - back)
            phases.append(phase)
        self.runs = tuple(int(offset.max()) + 1 for offset in offsets)
        # For each place within a cell, and each window of its run: the tap that meets it, or -1.
        taps = np.full((*strides, *self.runs), -1, np.int32)
        taps[(*np.ix_(*phases), *np.ix_(*offsets))] = np.arange(math.prod(window)).reshape(window)
        self.taps = taps.reshape(*_interleaved(self.ones, strides), *self.runs)

    def spread(self, values: Tensor, fill: float) -> Tensor:
        """A value of each window, for every cell and its run. It broadcasts with `taps`."""
        rank = len(self.runs)
        lead, needed = dims(values)[:-rank], [cells + run - 1 for cells, run in zip(self.cells, self.runs, strict=True)]
        ends = zip(self.firsts, needed, dims(values)[-rank:], strict=True)
        values = padded(values, [(max(-first, 0), sizes.relu(first + count - has)) for first, count, has in ends], fill)
        for axis, (first, count) in enumerate(zip(self.firsts, needed, strict=True), len(lead)):
            values = sliced(values, axis, max(first, 0), count)
        windows = apply(views.windows, values, window=self.runs, strides=self.ones, dilation=self.ones)
        return _reshaped(windows, *lead, *_interleaved(self.cells, self.ones), *self.runs)

    def summed(self, shares: Tensor) -> Tensor:
        """The sum over the runs, in the shape of the input."""
        rank = len(self.runs)
        lead = dims(shares)[: -3 * rank]
        total = expanded(shares, (*lead, *_interleaved(self.cells, self.strides), *self.runs))
        if max(self.runs) > 1:
            total = _over_taps("plain_sum", total, self.runs)
        total = _reshaped(total, *lead, *map(mul, self.cells, self.strides))
        for axis, (start, length) in enumerate(zip(self.starts, self.lengths, strict=True), len(lead)):
            total = sliced(total, axis, start, length)
        return total


def _window_sum_transpose(g: Tensor, lengths: Shape, **attrs: Any) -> Tensor:
    covering = _Covering(dims(g), lengths, **attrs)
    if math.prod(covering.runs) > 2 * sum(covering.runs):  # an axis at a time then adds far fewer
        for axis, length in enumerate(lengths):
            own = {
                name: tuple(value if at == axis else _ONE_PLACE[name] for at, value in enumerate(values))
                for name, values in attrs.items()
            }
            plane = dims(g)[-len(lengths) :]
            g = _window_sum_transpose(g, (*plane[:axis], length, *plane[axis + 1 :]), **own)
        return g
    shares, meets = covering.spread(g, 0), covering.taps >= 0
    return covering.summed(shares if meets.all() else where(as_tensor(meets), shares, 0))


def _window_max_scatter(g: Tensor, x: Tensor, maxima: Tensor, window: Ints, **attrs: Any) -> Tensor:
    """Each place asks the windows that cover it whether it has won."""
    covering = _Covering(dims(g), dims(x)[-len(window) :], window, **attrs)
    winners = covering.spread(_winning_taps(x, maxima, window, **attrs), math.prod(window))
    return covering.summed(where(winners == as_tensor(covering.taps), covering.spread(g, 0), 0))


DECOMPOSITIONS: dict[Primitive, Callable[..., Tensor]] = {
    pooling.window_max: _window_max,
    pooling.window_sum: _window_sum,
    pooling.window_sum_transpose: _window_sum_transpose,
    pooling.window_argmax: _window_argmax,
    pooling.window_max_scatter: _window_max_scatter,
    pooling.window_max_gather: _window_max_gather,
}
