"""Convolution and its two adjoints, as matrix products with a view of windows, which compiled code never copies out.

They work with the channels last. Buffers follow the order of what they are computed from, so a whole network stays that
way, while its shapes say NCHW.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable

from sporec._core.ir.graph import Primitive
from sporec._core.primitives import arrays, convolution, views
from sporec._core.tensors.tensor import Tensor, apply
from sporec._ops.array.shaping import broadcast_to, flip, padded, reshape, sliced, swapaxes, transpose
from sporec._ops.math.reductions import reduce
from sporec._ops.nn.correlation import channels_first, channels_last, correlated, first_places
from sporec._ops.operands import as_tensor, dims
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import DType
from sporec.typeinfer.rules.convolution import Ints, Margins
from sporec.typeinfer.shapes import Shape
from sporec.typeinfer.sizes import Dim, likely

BAND_ELEMENTS, SHORTEST_BAND = 1 << 15, 8  # of the latter, places
MOST_WASTED, MOST_PHASES = 1 << 24, 8  # products with zero taps; more are worth a product for each phase
LONGEST_PIECE = 1024  # places; the weight's gradient is summed in pieces of about this many, which stay in the cache


def _padded_image(x: Tensor, margins: Margins) -> Tensor:
    """(batch, *space, channels), stored in that order."""
    return apply(arrays.pad, channels_last(x), margins=((0, 0), *margins, (0, 0)), fill=0, dense=True)


def _windows(image: Tensor, window: Ints, strides: Ints, dilation: Ints) -> Tensor:
    """(batch, channels, *places, *window)."""
    return apply(views.windows, channels_first(image), window=window, strides=strides, dilation=dilation)


def _is_depthwise(outputs: Dim, inputs: Dim, groups: Dim) -> bool:
    return inputs == 1 and outputs == groups != 1


def _convolution(
    x: Tensor, weight: Tensor, strides: Ints, dilation: Ints, margins: Margins, groups: Dim, dtype: DType
) -> Tensor:
    rank, (outputs, inputs), window = len(margins), dims(weight)[:2], tuple(map(likely, dims(weight)[2:]))
    if groups != 1 and not x.dtype is weight.dtype is dtype:  # with sides of its own dtype, a back end may keep it
        return correlated(as_tensor(x, dtype), as_tensor(weight, dtype), strides, dilation, margins, groups, dtype)
    weight = as_tensor(weight, dtype)
    image = _padded_image(as_tensor(x, dtype), margins)
    patches = channels_last(_windows(image, window, strides, dilation))
    kernel = transpose(weight, [*range(2, rank + 2), 1, 0])
    if _is_depthwise(outputs, inputs, groups):  # no matrix to speak of
        kernel = apply(arrays.pad, kernel, margins=((0, 0),) * kernel.ndim, fill=0, dense=True)
        products = patches * reshape(kernel, (*window, outputs))
        return channels_first(reduce("plain_sum", products, list(range(rank + 1, 2 * rank + 1)), False))
    matrices = swapaxes(reshape(kernel, (sizes.product(window) * inputs, groups, outputs // groups)), 0, 1)
    sums = apply(convolution.implicit_gemm, image, matrices, window=window, strides=strides, dilation=dilation)
    return channels_first(reshape(swapaxes(sums, 0, 1), (*dims(patches)[: rank + 1], outputs)))


def _implicit_gemm(image: Tensor, matrices: Tensor, window: Ints, strides: Ints, dilation: Ints) -> Tensor:
    patches = channels_last(_windows(image, window, strides, dilation))
    groups, depth, _ = dims(matrices)
    rows = sizes.product(dims(patches)[: image.ndim - 1])
    by_group = reshape(patches, (rows, sizes.product(window), groups, dims(image)[-1] // groups))
    return apply(arrays.matmul, reshape(transpose(by_group, [2, 0, 1, 3]), (groups, rows, depth)), matrices)


def _depthwise_weight_gradient(patches: Tensor, g: Tensor, taps: Dim) -> Tensor:
    """(taps, channels). Each band of the image is summed for all taps while it is in the cache."""
    g = apply(arrays.pad, g, margins=((0, 0),) * g.ndim, fill=0, dense=True)
    batch, first, *rest, channels = dims(g)
    length, line = 1, sizes.product(rest)
    if isinstance(first, int):
        most = min(BAND_ELEMENTS // max(likely(line * channels), 1), LONGEST_PIECE // max(likely(line), 1))
        length = max((count for count in range(1, most + 1) if first % count == 0), default=1)
    bands = batch * (first // length)
    products = reshape(patches, (bands, length, line, taps, channels)) * reshape(g, (bands, length, line, 1, channels))
    if likely(length * line) < SHORTEST_BAND:
        return reduce("sum", products, [0, 1, 2], False)
    return reduce("sum", reduce("plain_sum", products, [1, 2], False), 0, False)


def _weight_gradient(
    x: Tensor, g: Tensor, window: Ints, strides: Ints, dilation: Ints, margins: Margins, groups: Dim, dtype: DType
) -> Tensor:
    windows = _windows(_padded_image(as_tensor(x, dtype), margins), window, strides, dilation)
    patches = channels_last(first_places(windows, dims(g)[2:]))
    g = channels_last(as_tensor(g, dtype))
    batch, *space, outputs = dims(g)
    inputs, taps = dims(x)[1] // groups, sizes.product(window)
    shape = (outputs, inputs, *window)
    if _is_depthwise(outputs, inputs, groups):
        return reshape(_depthwise_weight_gradient(patches, g, taps).T, shape)
    area, width = sizes.product(space), outputs // groups
    if likely(batch * area) <= 2 * likely(width):  # packing the patches costs less than transposing the result would
        right = transpose(reshape(patches, (batch * area, taps, groups, inputs)), [2, 0, 1, 3])
        left = transpose(reshape(g, (batch * area, groups, width)), [1, 2, 0])
        total = apply(arrays.matmul, left, reshape(right, (groups, batch * area, taps * inputs)))
        return reshape(swapaxes(reshape(total, (outputs, taps, inputs)), 1, 2), shape)
    divisors = (n for n in range(1, LONGEST_PIECE // max(likely(area), 1) + 1) if batch % n == 0)
    samples = max(divisors, default=1) if likely(area) >= LONGEST_PIECE or isinstance(batch, int) else batch
    pieces = 1 if samples == batch else batch // samples
    rows = samples * area
    left = transpose(reshape(patches, (pieces, rows, taps, groups, inputs)), [0, 3, 2, 4, 1])
    right = swapaxes(reshape(g, (pieces, rows, groups, width)), 1, 2)
    total = apply(arrays.matmul, reshape(left, (pieces, groups, taps * inputs, rows)), right)
    total = total if pieces == 1 else reduce("plain_sum", total, 0, False)
    return reshape(transpose(reshape(total, (groups, taps, inputs, width)), [0, 3, 2, 1]), shape)


def _lead(span: int, stride: int, start: Dim) -> int:
    """Zero taps ahead of a window that make the result start with a whole stride, if they fit in its last one."""
    lead = -start % stride if isinstance(start, int) else 0
    return lead if lead <= -span % stride else 0


def _by_phase(kernel: Tensor, axis: int, stride: int, gap: int, lead: int) -> Tensor:
    """A window's axis as two: the whole strides, mirrored, and the place within one."""
    order = [*(other for other in range(kernel.ndim) if other != axis), axis]
    kernel = transpose(kernel, order)
    *rest, length = dims(kernel)
    if gap > 1:
        kernel = padded(reshape(kernel, (*rest, length, 1)), [(0, gap - 1)], 0)
        kernel = reshape(kernel, (*rest, length * gap))[..., : 1 - gap]
        length = (length - 1) * gap + 1
    kernel = reshape(
        padded(kernel, [(lead, -length % stride - lead)], 0), (*rest, sizes.ceildiv(length, stride), stride)
    )
    return flip(kernel, -2)


def _live_taps(span: int, stride: int, lead: int) -> list[range]:
    """For each place within a stride, the taps of `_by_phase` that are not its padding."""
    count = math.ceil(span / stride)
    return [range(count - math.ceil((lead + span - phase) / stride), count - (phase < lead)) for phase in range(stride)]


def _phase_by_phase(x: Tensor, kernel: Tensor, gaps: Ints, margins: Margins, live: list[list[range]]) -> Tensor:
    """The convolution with a stride of 1, as a product for each phase that has only that phase's taps."""
    image, rank, window = _padded_image(x, margins), len(margins), tuple(map(likely, dims(kernel)[2:]))
    windows, phases = _windows(image, window, (1,) * rank, gaps), list(itertools.product(*live))
    (batch, channels, *places), outputs = dims(windows)[: rank + 2], dims(kernel)[0] // len(phases)
    parts = []
    for at, taps in enumerate(phases):
        if not all(taps):
            parts.append(broadcast_to(as_tensor(0, x.dtype), (batch, *places, outputs)))
            continue
        left, right = windows, sliced(kernel, 0, at * outputs, outputs)
        for axis, kept in enumerate(taps, 2):
            left, right = sliced(left, rank + axis, kept.start, len(kept)), sliced(right, axis, kept.start, len(kept))
        depth = channels * math.prod(map(len, taps))
        left = reshape(channels_last(left), (batch * sizes.product(places), depth))
        right = reshape(transpose(right, [*range(2, rank + 2), 1, 0]), (depth, outputs))
        parts.append(reshape(apply(arrays.matmul, left, right), (batch, *places, outputs)))
    return channels_first(apply(arrays.concat, *parts, axis=rank + 1))


def _transpose(
    x: Tensor, weight: Tensor, strides: Ints, dilation: Ints, starts: Shape, lengths: Shape, groups: Dim, dtype: DType
) -> Tensor:
    """Each place within a stride is one ordinary convolution, and they all run as one with more outputs."""
    rank, (batch, channels), inputs = len(starts), dims(x)[:2], dims(weight)[1]
    kernel = reshape(as_tensor(weight, dtype), (groups, channels // groups, *dims(weight)[1:]))
    gaps = tuple(gap if stride == 1 else 1 for stride, gap in zip(strides, dilation, strict=True))
    spans = [
        (likely(side) - 1) * (gap // left) + 1 for side, gap, left in zip(dims(weight)[2:], dilation, gaps, strict=True)
    ]
    leads = list(map(_lead, spans, strides, starts))
    starts = tuple(start + lead for start, lead in zip(starts, leads, strict=True))
    for stride, gap, left, lead in zip(strides, dilation, gaps, leads, strict=True):
        kernel = _by_phase(kernel, 3, stride, gap // left, lead)
    phases, taps = list(range(4, kernel.ndim, 2)), list(range(3, kernel.ndim, 2))
    window = tuple(likely(dims(kernel)[axis]) for axis in taps)
    kernel = transpose(kernel, [0, *phases, 2, 1, *taps])
    kernel = reshape(kernel, (groups * sizes.product(strides) * inputs, channels // groups, *window))

    reaches = [(side - 1) * gap for side, gap in zip(window, gaps, strict=True)]
    margins = tuple(
        (sizes.relu(reach - start // stride), sizes.relu(sizes.ceildiv(start + length, stride) - count))
        for reach, start, length, stride, count in zip(reaches, starts, lengths, strides, dims(x)[2:], strict=True)
    )
    wasted = sizes.product((*dims(x), inputs)) * (math.prod(window) * math.prod(strides) - math.prod(spans))
    if groups == 1 and math.prod(strides) <= MOST_PHASES and likely(inputs) >= 16 and likely(wasted) >= MOST_WASTED:
        live = list(map(_live_taps, spans, strides, leads))
        result = _phase_by_phase(as_tensor(x, dtype), kernel, gaps, margins, live)
    else:
        result = correlated(x, kernel, (1,) * rank, gaps, margins, groups, dtype)
    counts = dims(result)[2:]
    result = reshape(result, (batch, groups, *strides, inputs, *counts))
    result = transpose(result, [0, 1, rank + 2, *(axis for at in range(rank) for axis in (rank + 3 + at, 2 + at))])
    result = reshape(result, (batch, groups * inputs, *(n * s for n, s in zip(counts, strides, strict=True))))
    for at, stride in enumerate(strides):
        result = sliced(result, at + 2, starts[at] - (reaches[at] - margins[at][0]) * stride, lengths[at])
    return result


def _mixed_matmul(a: Tensor, b: Tensor, dtype: DType) -> Tensor:
    return apply(arrays.matmul, as_tensor(a, dtype), as_tensor(b, dtype))


DECOMPOSITIONS: dict[Primitive, Callable[..., Tensor]] = {
    convolution.convolution: _convolution,
    convolution.convolution_transpose: _transpose,
    convolution.convolution_weight_gradient: _weight_gradient,
    convolution.implicit_gemm: _implicit_gemm,
    convolution.mixed_matmul: _mixed_matmul,
}
