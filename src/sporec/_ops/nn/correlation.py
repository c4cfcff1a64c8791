"""Convolution and its two adjoints, as matrix products with a view of windows, which compiled code never copies out.

They work with the channels last. Buffers follow the order of what they are computed from, so a whole network stays that
way, while its shapes say NCHW.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from sporec._core.primitives import arrays, views
from sporec._core.tensors.custom_vjp import custom_vjp
from sporec._core.tensors.tensor import Tensor, apply
from sporec._ops.array.shaping import flip, padded, reshape, sliced, swapaxes, transpose
from sporec._ops.math.reductions import reduce
from sporec._ops.nn.pooling import Margins, Window
from sporec._ops.operands import dims
from sporec.typeinfer import sizes
from sporec.typeinfer.sizes import Dim, likely

LONGEST_SUM = 1024  # places; the weight's gradient is summed in pieces of about this many, which stay in the cache


def channels_last(x: Tensor) -> Tensor:
    return transpose(x, [0, *range(2, x.ndim), 1])


def channels_first(x: Tensor) -> Tensor:
    return transpose(x, [0, x.ndim - 1, *range(1, x.ndim - 1)])


def _patches(x: Tensor, window: Window, margins: Margins) -> Tensor:
    """(batch, *places, *window, channels)."""
    last = apply(arrays.pad, channels_last(x), margins=((0, 0), *margins, (0, 0)), fill=0, dense=True)
    how = {"window": window.size, "strides": window.stride, "dilation": window.dilation}
    return channels_last(apply(views.windows, channels_first(last), **how))


def _is_depthwise(weight: Tensor, groups: int) -> bool:
    return dims(weight)[1] == 1 and dims(weight)[0] == groups > 1


def _input_gradient(
    g: Tensor, y: Tensor, x: Tensor, weight: Tensor, window: Window, margins: Margins, groups: int
) -> Tensor:
    return spread_out(g, weight, window, [before for before, _ in margins], dims(x)[2:], groups)


def weight_gradient(
    g: Tensor, y: Tensor, x: Tensor, weight: Tensor, window: Window, margins: Margins, groups: int
) -> Tensor:
    patches, g, (outputs, inputs) = _patches(x, window, margins), channels_last(g), dims(weight)[:2]
    (batch, *space), taps = dims(g)[:-1], sizes.product(window.size)
    if _is_depthwise(weight, groups):
        products = patches * reshape(g, (batch, *space, *[1] * len(space), outputs))
        return reshape(
            reshape(reduce("sum", products, list(range(g.ndim - 1)), False), (taps, outputs)).T, dims(weight)
        )
    area, width = sizes.product(space), outputs // groups
    if likely(batch * area) <= 2 * likely(width):  # packing the patches costs less than transposing the result would
        right = transpose(reshape(patches, (batch * area, taps, groups, inputs)), [2, 0, 1, 3])
        left = transpose(reshape(g, (batch * area, groups, width)), [1, 2, 0])
        total = apply(arrays.matmul, left, reshape(right, (groups, batch * area, taps * inputs)))
        return reshape(swapaxes(reshape(total, (outputs, taps, inputs)), 1, 2), dims(weight))
    divisors = (n for n in range(1, LONGEST_SUM // max(likely(area), 1) + 1) if batch % n == 0)
    samples = max(divisors, default=1) if likely(area) >= LONGEST_SUM or isinstance(batch, int) else batch
    pieces, rows = 1 if samples == batch else batch // samples, samples * area
    left = transpose(reshape(patches, (pieces, rows, taps, groups, inputs)), [0, 3, 2, 4, 1])
    right = swapaxes(reshape(g, (pieces, rows, groups, width)), 1, 2)
    total = apply(arrays.matmul, reshape(left, (pieces, groups, taps * inputs, rows)), right)
    total = total if pieces == 1 else reduce("plain_sum", total, 0, False)
    return reshape(transpose(reshape(total, (groups, taps, inputs, width)), [0, 3, 2, 1]), dims(weight))


def correlated(x: Tensor, weight: Tensor, window: Window, margins: Margins, groups: int) -> Tensor:
    """`x` is (batch, channels, *space), and `weight` is (outputs, channels / groups, *window).

    On an input smaller than the window, the taps that meet only the margins are left out.
    """
    size, kept = list(window.size), list(margins)
    for at, (length, (before, after)) in enumerate(zip(dims(x)[2:], margins, strict=True)):
        stride, gap = window.stride[at], window.dilation[at]
        if isinstance(length, int) and isinstance(before, int) and isinstance(after, int) and length:
            last = (before + length + after - (size[at] - 1) * gap - 1) // stride * stride  # where a window starts
            first, stop = max(-((last - before) // gap), 0), min(-(-(before + length) // gap), size[at])
            trimmed = before - first * gap, after - (size[at] - stop) * gap
            if last >= 0 and 0 < stop - first < size[at] and min(trimmed) >= 0:
                weight, size[at], kept[at] = sliced(weight, at + 2, first, stop - first), stop - first, trimmed
    return _correlated(x, weight, replace(window, size=tuple(size)), tuple(kept), groups)


@custom_vjp(_input_gradient, weight_gradient)
def _correlated(x: Tensor, weight: Tensor, window: Window, margins: Margins, groups: int) -> Tensor:
    rank, (outputs, inputs), patches = len(margins), dims(weight)[:2], _patches(x, window, margins)
    places, count = dims(patches)[: rank + 1], sizes.product(window.size)
    kernel = transpose(weight, [*range(2, rank + 2), 1, 0])
    if _is_depthwise(weight, groups):  # no matrix to speak of
        kernel = apply(arrays.pad, kernel, margins=((0, 0),) * kernel.ndim, fill=0, dense=True)
        products = patches * reshape(kernel, (*window.size, outputs))
        return channels_first(reduce("plain_sum", products, list(range(rank + 1, 2 * rank + 1)), False))
    rows = sizes.product(places)
    left = transpose(reshape(patches, (rows, count, groups, inputs)), [2, 0, 1, 3])
    right = swapaxes(reshape(kernel, (count * inputs, groups, outputs // groups)), 0, 1)
    is_plain = (window.size, window.stride, window.dilation, groups) == ((3, 3), (1, 1), (1, 1), 1)
    left = reshape(left, (groups, rows, count * inputs))
    product = apply(arrays.matmul, left, right, image=places if is_plain else None)
    return channels_first(reshape(swapaxes(product, 0, 1), (*places, outputs)))


def _by_phase(kernel: Tensor, axis: int, stride: int, gap: int) -> Tensor:
    """A window's axis as two: the whole strides, mirrored, and the place within one."""
    order = [*(other for other in range(kernel.ndim) if other != axis), axis]
    kernel = transpose(kernel, order)
    *rest, length = dims(kernel)
    if gap > 1:
        kernel = padded(reshape(kernel, (*rest, length, 1)), [(0, gap - 1)], 0)
        kernel, length = reshape(kernel, (*rest, length * gap))[..., : 1 - gap], (length - 1) * gap + 1
    kernel = reshape(padded(kernel, [(0, -length % stride)], 0), (*rest, sizes.ceildiv(length, stride), stride))
    return flip(kernel, -2)


def spread_out(
    x: Tensor, weight: Tensor, window: Window, starts: Sequence[Dim], lengths: Sequence[Dim], groups: int
) -> Tensor:
    """The adjoint of `correlated` without margins, from `starts` on. Each place in a stride is one convolution."""
    rank, (batch, channels), inputs = len(starts), dims(x)[:2], dims(weight)[1]
    kernel = reshape(weight, (groups, channels // groups, *dims(weight)[1:]))
    gaps = tuple(gap if stride == 1 else 1 for stride, gap in zip(window.stride, window.dilation, strict=True))
    for stride, gap, left in zip(window.stride, window.dilation, gaps, strict=True):
        kernel = _by_phase(kernel, 3, stride, gap // left)
    phases, taps = list(range(4, kernel.ndim, 2)), list(range(3, kernel.ndim, 2))
    size = tuple(likely(dims(kernel)[axis]) for axis in taps)
    kernel = transpose(kernel, [0, *phases, 2, 1, *taps])
    kernel = reshape(kernel, (groups * sizes.product(window.stride) * inputs, channels // groups, *size))

    reaches = [(side - 1) * gap for side, gap in zip(size, gaps, strict=True)]
    margins = tuple(
        (sizes.relu(reach - start // stride), sizes.relu(sizes.ceildiv(start + length, stride) - count))
        for reach, start, length, stride, count in zip(
            reaches, starts, lengths, window.stride, dims(x)[2:], strict=True
        )
    )
    result = correlated(x, kernel, Window.of(rank, size, 1, "valid", 0, gaps), margins, groups)
    counts = dims(result)[2:]
    result = reshape(result, (batch, groups, *window.stride, inputs, *counts))
    result = transpose(result, [0, 1, rank + 2, *(axis for at in range(rank) for axis in (rank + 3 + at, 2 + at))])
    result = reshape(result, (batch, groups * inputs, *(n * s for n, s in zip(counts, window.stride, strict=True))))
    for at, stride in enumerate(window.stride):
        result = sliced(result, at + 2, starts[at] - (reaches[at] - margins[at][0]) * stride, lengths[at])
    return result
