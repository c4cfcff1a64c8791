"""Convolution: a matrix product with a view of windows, so compiled code never copies the windows out.

It works with the channels last. Buffers follow the order of what they are computed from, so a whole network stays that
way, while its shapes say NCHW.
"""

from __future__ import annotations

from typing import Any

from sporec.errors import ShapeError
from sporec.ops.arithmetic import assign
from sporec.ops.creation import zeros
from sporec.ops.linear import bias_add
from sporec.ops.operands import as_tensor, dims, positive_ints, promoted
from sporec.ops.pooling import Margins, Window, in_format
from sporec.ops.reductions import reduce
from sporec.ops.registry import operator, primitive
from sporec.ops.shaping import copy, flip, reshape, sliced, swapaxes, transpose
from sporec.primitives import arrays, views
from sporec.tensors.tensor import Tensor, apply
from sporec.tensors.trace import require
from sporec.typeinfer import dtypes, sizes
from sporec.typeinfer.shapes import Shape


def _geometry(x: Tensor, weight: Tensor, rank: int, stride: Any, dilation: Any, pad_mode: str, groups: int) -> Window:
    if x.ndim != rank + 2 or weight.ndim != rank + 2:
        raise ShapeError(f"a {rank}-d convolution needs {rank + 2} dimensions, got {x._type} and {weight._type}")
    positive_ints(groups, 1, "groups")
    return Window.of(rank, tuple(map(int, weight.shape[2:])), stride, pad_mode, 0, dilation)


def _margins(window: Window, pad_mode: str, padding: Any, shape: Shape) -> Margins:
    """`padding` is one number, one for each axis, or two for each axis."""
    rank = len(window.size)
    paired = isinstance(padding, tuple | list) and len(padding) == 2 * rank
    given = positive_ints(padding, 2 * rank if paired else rank, "padding", least=0)
    if pad_mode.lower() == "pad":
        return list(zip(given[::2], given[1::2], strict=True) if paired else zip(given, given, strict=True))
    if any(given):
        raise ValueError(f"padding needs pad_mode='pad', got {pad_mode!r}")
    return window.margins(shape)


def _correlate(x: Tensor, weight: Tensor, bias: Tensor | None, window: Window, margins: Margins, groups: int) -> Tensor:
    rank, (outputs, inputs), (x, weight) = len(margins), dims(weight)[:2], promoted(x, weight)
    complaint = f"the weight {{}} in {groups} groups does not fit the channels of {{}}", weight._type, x._type
    require().equal(inputs * groups, dims(x)[1], *complaint)
    require().zero(outputs % groups, *complaint)
    dtype = x.dtype
    if dtype is dtypes.float16:
        x, weight = as_tensor(x, dtypes.float32), as_tensor(weight, dtypes.float32)

    space, taps = list(range(2, rank + 2)), list(range(rank + 2, 2 * rank + 2))
    to_front = [0, rank + 1, *range(1, rank + 1)]
    last = apply(arrays.pad, transpose(x, [0, *space, 1]), margins=((0, 0), *margins, (0, 0)), fill=0, dense=True)
    how = {"window": window.size, "strides": window.stride, "dilation": window.dilation}
    patches = transpose(apply(views.windows, transpose(last, to_front), **how), [0, *space, *taps, 1])
    places, count = dims(patches)[: rank + 1], sizes.product(window.size)
    kernel = transpose(weight, [*space, 1, 0])
    if inputs == 1 and outputs == groups > 1:  # depthwise: no matrix to speak of
        kernel = apply(arrays.pad, kernel, margins=((0, 0),) * kernel.ndim, fill=0, dense=True)
        result = reduce("plain_sum", patches * reshape(kernel, (*window.size, outputs)), [a - 1 for a in taps], False)
    else:
        rows = sizes.product(places)
        left = transpose(reshape(patches, (rows, count, groups, inputs)), [2, 0, 1, 3])
        right = swapaxes(reshape(kernel, (count * inputs, groups, outputs // groups)), 0, 1)
        is_plain = (window.size, window.stride, window.dilation, groups) == ((3, 3), (1, 1), (1, 1), 1)
        left = reshape(left, (groups, rows, count * inputs))
        product = apply(arrays.matmul, left, right, image=places if is_plain else None)
        result = reshape(swapaxes(product, 0, 1), (*places, outputs))
    result = transpose(result, to_front)
    return as_tensor(copy(result) if bias is None else bias_add(result, bias), dtype)


def convolve(
    rank: int,
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Any = 1,
    pad_mode: str = "valid",
    padding: Any = 0,
    dilation: Any = 1,
    groups: int = 1,
) -> Tensor:
    """`x` is (batch, channels, *space), and `weight` is (outputs, channels / groups, *window)."""
    window = _geometry(x, weight, rank, stride, dilation, pad_mode, groups)
    return _correlate(x, weight, bias, window, _margins(window, pad_mode, padding, dims(x)), groups)


def convolve_transposed(
    rank: int,
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Any = 1,
    pad_mode: str = "valid",
    padding: Any = 0,
    dilation: Any = 1,
    groups: int = 1,
    output_padding: Any = 0,
) -> Tensor:
    """The adjoint of `convolve`. `weight` is (channels, outputs / groups, *window)."""
    window = _geometry(x, weight, rank, stride, dilation, pad_mode, groups)
    extras, channels = positive_ints(output_padding, rank, "output_padding", least=0), dims(weight)[0]
    require().zero(channels % groups, f"the weight {{}} does not divide into {groups} groups", weight._type)
    grown = tuple(size * step for size, step in zip(dims(x)[2:], window.stride, strict=True))
    reaches = [(side - 1) * gap for side, gap in zip(window.size, window.dilation, strict=True)]
    cuts = _margins(window, pad_mode, padding, grown)
    lengths = [
        length if pad_mode.lower() == "same" else length - step + 1 + reach - sum(cut) + extra
        for length, step, reach, cut, extra in zip(grown, window.stride, reaches, cuts, extras, strict=True)
    ]
    if pad_mode.lower() == "valid":  # a stride beyond the window's reach leaves zeros at the end
        lengths = [sizes.maximum(length, least) for length, least in zip(lengths, grown, strict=True)]

    # Spread the input out with zeros between and around, and convolve that with the mirrored weight.
    room = [length + 2 * reach + extra for length, reach, extra in zip(grown, reaches, extras, strict=True)]
    spread = places = zeros((*dims(x)[:2], *room), x.dtype)
    for axis in range(rank):
        places = sliced(places, axis + 2, reaches[axis], dims(x)[axis + 2], window.stride[axis])
    assign(places, x)
    for axis in range(rank):
        require().at_least(lengths[axis], 1, "the padding leaves nothing of {}", x._type)
        spread = sliced(spread, axis + 2, cuts[axis][0], lengths[axis] + reaches[axis])
    grouped = swapaxes(reshape(weight, (groups, channels // groups, *dims(weight)[1:])), 1, 2)
    mirrored = flip(reshape(grouped, (-1, channels // groups, *window.size)), list(range(2, rank + 2)))
    return _correlate(
        spread, mirrored, bias, Window.of(rank, window.size, 1, "valid", 0, dilation), [(0, 0)] * rank, groups
    )


def _define(rank: int) -> None:
    def function(
        input: Tensor,
        weight: Tensor,
        bias: Tensor | None = None,
        stride: Any = 1,
        pad_mode: str = "valid",
        padding: Any = 0,
        dilation: Any = 1,
        groups: int = 1,
    ) -> Tensor:
        """The convolution of a batch, channels first, with a weight of (outputs, channels / groups, *window)."""
        return convolve(rank, input, weight, bias, stride, pad_mode, padding, dilation, groups)

    function.__name__ = function.__qualname__ = f"conv{rank}d"
    operator(as_method=False)(function)
    if rank == 1:
        return
    first = "NCHW" if rank == 2 else "NCDHW"

    @primitive(f"Conv{rank}D")
    def as_class(
        x: Tensor,
        weight: Tensor,
        *,
        out_channel: int,
        kernel_size: Any,
        mode: int = 1,
        pad_mode: str = "valid",
        pad: Any = 0,
        stride: Any = 1,
        dilation: Any = 1,
        group: int = 1,
        data_format: str = first,
    ) -> Any:
        """The convolution of a batch with a weight."""
        if mode != 1 or data_format not in ((first, "NHWC") if rank == 2 else (first,)):
            raise ValueError(f"mode={mode} with data_format={data_format!r} is not supported")
        weight = weight if data_format == first else transpose(weight, (0, 3, 1, 2))
        if (weight.shape[0], *weight.shape[2:]) != (out_channel, *positive_ints(kernel_size, rank, "kernel_size")):
            raise ShapeError(f"the weight {weight._type} does not have {out_channel} windows of {kernel_size}")
        steps, gaps = (v[-rank:] if isinstance(v, tuple | list) else v for v in (stride, dilation))
        order = "NCHW" if data_format == first else data_format
        return in_format(order, x, lambda x: convolve(rank, x, weight, None, steps, pad_mode, pad, gaps, group))


for _rank in (1, 2, 3):
    _define(_rank)
