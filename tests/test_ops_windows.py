"""Pools and convolutions, with their gradient operators."""

import itertools

import numpy as np
import pytest
from support import assert_same, sample, tensors
from table import case, table_test
from window_references import (
    adaptive_mean,
    adaptive_regions,
    boxes,
    convolved,
    gathered,
    largest,
    max_pooled,
    placed,
    pooled,
    slope,
    spread,
    taken,
)

import sporec as ms
from sporec import nn, ops

LINE, IMAGE, VOLUME = sample((2, 2, 8)), sample((2, 2, 5, 6)), sample((1, 2, 3, 4, 5))
LAST, EVEN = (0, 2, 3, 1), [(1, 1)]
(BEST, AT), (BEST_3D, AT_3D), (BEST_1D, AT_1D) = (max_pooled(x, 2, 2) for x in (IMAGE, VOLUME, LINE))
DY, DY_3D = sample(BEST.shape), sample(BEST_3D.shape)
IN_SAMPLE = np.int32(AT + 30 * np.arange(2)[:, None, None])
ROWS, COLUMNS = np.int64([0, 2, 5]), np.int64([0, 2, 3, 6])
HEIGHTS, KERNEL, KERNEL_3D = sample((2, 2, 3)), sample((3, 2, 2, 3)), sample((3, 2, 2, 2, 2))
OUT, OUT_3D = sample((2, 3, 2, 2)), sample((1, 3, 1, 2, 2))


def indexed(pair, dtype):
    return pair[0], pair[1].astype(dtype)


def fractional(x, samples, side, counts):
    """One sample for each axis, which all the planes share."""

    def starts(length, count, offset):
        step = (length - side) / (count - 1)
        return [int((i + offset) * step) - int(offset * step) for i in range(count - 1)] + [length - side]

    first = [starts(*axis) for axis in zip(x.shape[2:], counts, samples, strict=True)]
    spans = {at: [range(own[i], own[i] + side) for own, i in zip(first, at, strict=True)] for at in np.ndindex(counts)}
    return largest(x, ((at, list(itertools.product(*ranges))) for at, ranges in spans.items()))


def between(x, combine, rows, columns, overlap=0):
    spans = ([slice(a, b + overlap) for a, b in itertools.pairwise(edges)] for edges in (rows, columns))
    down, across = spans
    return np.stack([np.stack([combine(x[:, a, b], (1, 2)) for b in across], 1) for a in down], 1)


def dilated(x, heights, *how):
    found = boxes(x.shape[2:], heights.shape[1:], *how)
    return gathered({at: np.max([x[(..., *p)] + heights[(..., *tap)] for tap, p in box], 0) for at, box in found})


def offsets(x, *samples):
    return ms.Tensor(np.broadcast_to(np.float32(samples), (*x.shape[:2], len(samples))))


def fixed(*row, **how):
    """A row that is given a shape, or whose weight decides the window."""
    return case(*row, symbolic=False, **how)


def mean_slope(x, dy, *how):
    return slope(lambda x: pooled(x, np.mean, *how), x, dy)


PLANE_OFFSETS, VOLUME_OFFSETS = offsets(IMAGE, 0.3, 0.8), offsets(VOLUME, 0.3, 0.8, 0.6)
POOLS = [
    case(
        "avg_pool1d",
        lambda x: ops.avg_pool1d(x, 3, 2, 1, True, False),
        lambda x: pooled(x, np.mean, 3, 2, [(1, 2)]),
        LINE,
    ),
    case(
        "avg_pool2d",
        lambda x: ops.avg_pool2d(x, 3, 2, (1, 0, 0, 1)),
        lambda x: pooled(x, np.sum, 3, 2, [(1, 0), (0, 1)]) / 9,
        IMAGE,
    ),
    case(
        "avg_pool3d",
        lambda x: ops.avg_pool3d(x, 2, 2, 1, divisor_override=3),
        lambda x: pooled(x, np.sum, 2, 2, EVEN * 3) / 3,
        VOLUME,
    ),
    case(
        "AvgPool3D",
        ops.AvgPool3D(2, 2, "pad", (1, 0, 0, 0, 0, 1), count_include_pad=False),
        lambda x: pooled(x, np.mean, 2, 2, [(1, 0), (0, 0), (0, 1)]),
        VOLUME,
    ),
    case("MaxPool2d", nn.MaxPool2d(3, 2, "pad", (1,), (1,)), lambda x: pooled(x, np.max, 3, 2, EVEN * 2), IMAGE),
    case("MaxPool3D", ops.MaxPool3D(2, 2, "same"), lambda x: pooled(x, np.max, 2, 2, [(0, 1)] * 3), VOLUME),
    case(
        "max_pool3d",
        lambda x: ops.max_pool3d(x, 2, 2, 1, return_indices=True),
        lambda x: max_pooled(x, 2, 2, EVEN * 3),
        VOLUME,
    ),
    case("MaxPoolWithArgmax", ops.MaxPoolWithArgmax(2, 2), lambda x: (BEST, IN_SAMPLE), IMAGE),
    case(
        "MaxPoolWithArgmaxV2",
        ops.MaxPoolWithArgmaxV2(2, 1, 1, 2, argmax_type=ms.int32),
        lambda x: indexed(max_pooled(x, 2, 1, EVEN * 2, 2), np.int32),
        IMAGE,
    ),
    case("MaxPool3DWithArgmax", ops.MaxPool3DWithArgmax(2, 2, 0), lambda x: (BEST_3D, AT_3D), VOLUME),
    case("adaptive_avg_pool1d", lambda x: ops.adaptive_avg_pool1d(x, 3), lambda x: adaptive_mean(x, (3,)), LINE),
    case("AdaptiveAvgPool2D", ops.AdaptiveAvgPool2D((3, None)), lambda x: adaptive_mean(x, (3, 6)), IMAGE),
    case("AdaptiveAvgPool3D", ops.AdaptiveAvgPool3D(2), lambda x: adaptive_mean(x, (2, 2, 2)), VOLUME),
    case(
        "AdaptiveMaxPool2D",
        ops.AdaptiveMaxPool2D((3, -1)),
        lambda x: largest(x, adaptive_regions((5, 6), (3, 6))),
        IMAGE,
    ),
    case(
        "AdaptiveMaxPool3D",
        ops.AdaptiveMaxPool3D(),
        lambda x, size: indexed(largest(x, adaptive_regions((3, 4, 5), (2, 2, 3))), np.int32),
        VOLUME,
        np.int32([2, 2, 3]),
    ),
    case("lp_pool1d", lambda x: ops.lp_pool1d(x, 2, 3, 2), lambda x: np.sqrt(pooled(x * x, np.sum, 3, 2)), LINE),
    case("LPPool2d", nn.LPPool2d(3, 2), lambda x: np.cbrt(pooled(x**3, np.sum, 2, 2)), abs(IMAGE)),
    case("MaxUnpool1d", nn.MaxUnpool1d(2), lambda y, at: placed(y, at, LINE.shape), BEST_1D, AT_1D),
    case(
        "MaxUnpool2D",
        ops.MaxUnpool2D(2, output_shape=(2, 5, 6, 2), data_format="NHWC"),
        lambda y, at: placed(BEST, AT, IMAGE.shape).transpose(LAST),
        BEST.transpose(LAST),
        AT.transpose(LAST),
    ),
    case(
        "max_unpool3d",
        lambda y, at: ops.max_unpool3d(y, at, 2, output_size=VOLUME.shape),
        lambda y, at: placed(y, at, VOLUME.shape),
        BEST_3D,
        AT_3D,
    ),
    case(
        "FractionalMaxPool2d",
        nn.FractionalMaxPool2d(2, None, (0.6, 0.5), True, PLANE_OFFSETS),
        lambda x: fractional(x, (0.8, 0.3), 2, (3, 3)),
        IMAGE,
    ),
    case(
        "fractional_max_pool3d",
        lambda x: ops.fractional_max_pool3d(x, 2, (2, 3, 3), _random_samples=VOLUME_OFFSETS),
        lambda x: fractional(x, (0.3, 0.8, 0.6), 2, (2, 3, 3))[0],
        VOLUME,
    ),
    case(
        "FractionalMaxPoolWithFixedKsize",
        lambda x: ops.FractionalMaxPoolWithFixedKsize(2, (3, 4))(x, PLANE_OFFSETS),
        lambda x: fractional(x, (0.8, 0.3), 2, (3, 4)),
        IMAGE,
    ),
    case(
        "FractionalMaxPool",
        ops.FractionalMaxPool([1.0, 2.0, 1.0, 1.0], overlapping=True),
        lambda x: (between(x, np.max, [0, 2, 4], range(4), 1), np.int64([0, 2, 4]), np.arange(4)),
        sample((1, 4, 3, 2)),
    ),
    fixed(
        "Dilation2D", ops.Dilation2D(1, (1, 2)), lambda x, h: dilated(x, h, 1, [(0, 1), (2, 2)], (1, 2)), IMAGE, HEIGHTS
    ),
]
POOL_GRADIENTS = [
    case("MaxPoolGrad", ops.MaxPoolGrad(2, 2), lambda x, y, dy: placed(dy, AT, x.shape), IMAGE, BEST, DY),
    case("MaxPool3DGrad", ops.MaxPool3DGrad(2, 2), lambda x, y, g: placed(g, AT_3D, x.shape), VOLUME, BEST_3D, DY_3D),
    case("AvgPoolGrad", ops.AvgPoolGrad(2, 2), lambda x, y, dy: mean_slope(x, dy, 2, 2), IMAGE, BEST, DY),
    case(
        "AvgPoolGradV1", lambda dy: ops.AvgPoolGradV1(2, 2)(IMAGE.shape, dy), lambda dy: mean_slope(IMAGE, dy, 2, 2), DY
    ),
    case(
        "AvgPool3DGrad",
        lambda g: ops.AvgPool3DGrad(2, 2)(VOLUME.shape, g),
        lambda g: mean_slope(VOLUME, g, 2, 2),
        DY_3D,
    ),
    fixed(
        "AdaptiveAvgPool2DGrad",
        lambda dy: ops.AdaptiveAvgPool2DGrad()(dy, IMAGE.shape),
        lambda dy: slope(lambda x: adaptive_mean(x, (2, 3)), IMAGE, dy),
        DY,
    ),
    fixed(
        "AdaptiveAvgPool3DGrad",
        lambda dy: ops.AdaptiveAvgPool3DGrad()(dy, VOLUME.shape),
        lambda dy: slope(lambda x: adaptive_mean(x, (1, 2, 2)), VOLUME, dy),
        DY_3D,
    ),
    case(
        "AdaptiveMaxPool2DGrad",
        ops.AdaptiveMaxPool2DGrad(),
        lambda dy, x, at: placed(dy, at, x.shape),
        DY,
        IMAGE,
        AT // 4,
    ),
    case(
        "FractionalMaxPool3DGradWithFixedKsize",
        ops.FractionalMaxPool3DGradWithFixedKsize(),
        lambda x, dy, at: placed(dy, at, x.shape),
        VOLUME,
        DY_3D,
        AT_3D,
    ),
    case("MaxPoolGradGrad", ops.MaxPoolGradGrad(2, 2), lambda x, y, g: taken(g, AT), IMAGE, BEST, IMAGE**2),
    case("MaxPool3DGradGrad", ops.MaxPool3DGradGrad(2, 2), lambda x, y, g: taken(g, AT_3D), VOLUME, BEST_3D, VOLUME**2),
    case(
        "MaxPoolGradWithArgmax",
        ops.MaxPoolGradWithArgmax(2, 2),
        lambda x, g, _: placed(g, AT, x.shape),
        IMAGE,
        DY,
        IN_SAMPLE,
    ),
    case(
        "MaxPoolGradGradWithArgmax",
        ops.MaxPoolGradGradWithArgmax(2, 2),
        lambda x, g, _: taken(g, AT),
        IMAGE,
        IMAGE**2,
        IN_SAMPLE,
    ),
    case(
        "MaxPoolGradWithArgmaxV2",
        ops.MaxPoolGradWithArgmaxV2(2),
        lambda x, g, at: placed(g, at, x.shape),
        IMAGE,
        DY,
        AT,
    ),
    case(
        "MaxPool3DGradWithArgmax",
        ops.MaxPool3DGradWithArgmax(2, 2, 0),
        lambda x, g, at: placed(g, at, x.shape),
        VOLUME,
        DY_3D,
        AT_3D,
    ),
    case(
        "MaxUnpool2DGrad",
        ops.MaxUnpool2DGrad(2, output_shape=IMAGE.shape),
        lambda y, g, at: taken(g, at),
        BEST,
        IMAGE,
        AT,
    ),
    case(
        "FractionalAvgPoolGrad",
        lambda dy, rows, columns: ops.FractionalAvgPoolGrad(True)((2, 5, 6, 2), dy, rows, columns),
        lambda dy, *edges: slope(lambda x: between(x, np.mean, *edges, 1), IMAGE.transpose(LAST), dy),
        DY.transpose(LAST),
        ROWS,
        COLUMNS,
    ),
    case(
        "FractionalMaxPoolGrad",
        ops.FractionalMaxPoolGrad(),
        lambda x, y, dy, *edges: slope(lambda x: between(x, np.max, *edges), x, dy),
        *(part.transpose(LAST) for part in (IMAGE, BEST, DY)),
        ROWS,
        COLUMNS,
    ),
    fixed(
        "Dilation2DBackpropInput",
        ops.Dilation2DBackpropInput(2, 1, "VALID"),
        lambda x, h, dy: slope(lambda x: dilated(x, h, 2), x, dy),
        IMAGE,
        HEIGHTS,
        OUT[:, :2],
    ),
    fixed(
        "Dilation2DBackpropFilter",
        ops.Dilation2DBackpropFilter(2, 1, "VALID"),
        lambda x, h, dy: slope(lambda h: dilated(x, h, 2), h, dy),
        IMAGE,
        HEIGHTS,
        OUT[:, :2],
    ),
]
CONVOLUTIONS = [
    case("Conv1d", nn.Conv1d(2, 2, 3, weight_init=ms.Tensor(HEIGHTS)), lambda x: convolved(x, HEIGHTS, 1, EVEN), LINE),
    fixed(
        "conv1d",
        lambda x, w: ops.conv1d(x, w, None, 2, "pad", 1),
        lambda x, w: convolved(x, w, 2, EVEN),
        LINE,
        KERNEL[:, :, 0],
    ),
    fixed(
        "Conv2D",
        ops.Conv2D(3, (2, 3), pad_mode="pad", pad=(1, 0, 2, 1), dilation=(1, 1, 2, 1), data_format="NHWC"),
        lambda x, w: convolved(IMAGE, KERNEL, 1, [(1, 0), (2, 1)], (2, 1)).transpose(LAST),
        IMAGE.transpose(LAST),
        KERNEL.transpose(LAST),
    ),
    fixed(
        "Conv3D", ops.Conv3D(3, 2, pad_mode="same"), lambda x, w: convolved(x, w, 1, [(0, 1)] * 3), VOLUME, KERNEL_3D
    ),
    fixed(
        "DepthwiseConv2dNative",
        ops.DepthwiseConv2dNative(3, (2, 3)),
        lambda x, w: np.concatenate([convolved(x[:, [at]], w[:, [at]]) for at in range(2)], 1),
        IMAGE,
        KERNEL,
    ),
    fixed(
        "conv_transpose2d",
        lambda dy, w, bias: ops.conv_transpose2d(dy, w, bias, 2, (0, 1), 1),
        lambda dy, w, bias: spread(dy, w, (5, 4), 2, [(0, 0), (1, 1)]) + bias[:, None, None],
        OUT,
        KERNEL,
        sample((2,)),
    ),
    fixed(
        "Conv3DTranspose",
        ops.Conv3DTranspose(3, 2, 2, stride=2),
        lambda g, w: spread(g, w, (2, 4, 4), 2),
        OUT_3D,
        KERNEL_3D,
    ),
    fixed(
        "Conv2DBackpropInput",
        lambda dy, w: ops.Conv2DBackpropInput(3, (2, 3), stride=2)(dy, w, IMAGE.shape),
        lambda dy, w: spread(dy, w, (5, 6), 2),
        OUT,
        KERNEL,
    ),
    case(
        "Conv2DBackpropFilter",
        lambda dy, x: ops.Conv2DBackpropFilter(3, (2, 3), stride=2)(dy, x, KERNEL.shape),
        lambda dy, x: slope(lambda w: convolved(x, w, 2), KERNEL, dy),
        OUT,
        IMAGE,
    ),
    fixed(
        "Conv3DBackpropInput",
        lambda w, dy: ops.Conv3DBackpropInput(3, 2, stride=2)(w, dy, VOLUME.shape),
        lambda w, dy: spread(dy, w, (3, 4, 5), 2),
        KERNEL_3D,
        OUT_3D,
    ),
    case(
        "Conv3DBackpropFilter",
        lambda x, dy: ops.Conv3DBackpropFilter(3, 2, stride=2)(x, dy, KERNEL_3D.shape),
        lambda x, dy: slope(lambda w: convolved(x, w, 2), KERNEL_3D, dy),
        VOLUME,
        OUT_3D,
    ),
]
test_table = table_test(POOLS + POOL_GRADIENTS + CONVOLUTIONS, one_in=64)


@pytest.mark.parametrize("evenly", [False, True])
def test_fractional_regions_cover_the_image_and_follow_their_seed(evenly):
    x, pool = sample((1, 11, 8, 2)), ops.FractionalAvgPool([1.0, 1.5, 2.5, 1.0], evenly, deterministic=True, seed=3)
    y, rows, columns = pool(ms.Tensor(x))
    assert sorted(np.diff(rows.asnumpy())) == [1, 1, 1, 2, 2, 2, 2] and sorted(np.diff(columns.asnumpy())) == [2, 3, 3]
    assert_same(y, between(x, np.mean, rows.tolist(), columns.tolist()))
    assert_same(pool(ms.Tensor(x)), (y, rows, columns))


def test_threads_without_a_row_fail_no_check(gpu):
    twice = ms.jit(lambda x: ops.MaxPoolGradGrad(3, 1, "same")(x, x, x))
    assert_same(twice(ms.Tensor(IMAGE)), pooled(IMAGE, np.max, 3, 1, EVEN * 2))


def test_gradients_of_flat_regions():
    ones, zeros = tensors([np.ones((1, 1, 3, 3), np.float32), np.zeros((1, 1, 2), np.float32)])
    assert ms.grad(nn.AdaptiveMaxPool2d(2))(ones)[0, 0].tolist() == [[1, 1, 0], [1, 1, 0], [0, 0, 0]]
    assert ms.grad(nn.LPPool1d(2, 2))(zeros).tolist() == [[[0, 0]]]


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: ops.Conv2D(2, 0), ValueError, "kernel_size"),
        (lambda: ops.Conv2D(2, 2.0), TypeError, "kernel_size"),
        (lambda: nn.Conv2d(2, 2, 3, 1, "pad", -1), ValueError, "padding"),
        (lambda: ops.MaxPool(2, pad_mode="full"), ValueError, "pad_mode"),
        (lambda: nn.MaxPool2d(2, data_format="CHW"), ValueError, "data_format"),
        (lambda: nn.AdaptiveAvgPool1d(0), ValueError, "output_size"),
        (lambda: ops.avg_pool2d(ms.Tensor(IMAGE), 3, 1, (0, 2, 0, 0)), ValueError, "half of the window"),
        (lambda: ops.max_unpool2d(*tensors((BEST, AT)), 2, output_size=(9, 9)), ValueError, "within a stride"),
        (lambda: ops.max_unpool2d(*tensors((BEST, AT + 30)), 2), IndexError, "out of"),
        (lambda: ops.fractional_max_pool2d(ms.Tensor(IMAGE), 2), ValueError, "exactly one"),
        (lambda: ops.fractional_max_pool2d(ms.Tensor(IMAGE), 3, 4), ValueError, "do not fit"),
    ],
)
def test_bad_arguments(make, error, message):
    with pytest.raises(error, match=message):
        make()
