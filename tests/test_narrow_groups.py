"""Depthwise and grouped convolutions, whose vectors run across the groups."""

import numpy as np
import pytest
from support import assert_same, sample, tensors

import sporec as ms
from sporec import ops


def whole(shape, dtype="float32", seed=0):
    """Small whole numbers, whose sums of products are exact in any order."""
    return (sample(shape, "int8", seed) // 3).astype(dtype)


def layer(x, weight, bias, channels_last=False, **options):
    x = x.movedim(-1, 1) if channels_last else x
    convolve = (ops.conv1d, ops.conv2d, ops.conv3d)[x.ndim - 3]
    return ops.relu(convolve(x, weight, bias, pad_mode="same", **options))


@pytest.mark.parametrize(
    ("image", "weight", "options"),
    [
        ((2, 16, 9, 14), (16, 1, 3, 3), {}),
        ((1, 19, 11, 23), (19, 1, 5, 5), {"stride": 2}),  # the last tiles overlap, in both directions
        ((1, 16, 6, 3), (16, 1, 3, 3), {"dilation": 2}),
        ((2, 24, 300), (24, 1, 31), {}),
        ((1, 17, 4, 5, 9), (17, 1, 3, 2, 3), {}),
        ((1, 8, 71, 40), (8, 1, 3, 3), {}),  # several bands
        ((1, 8, 3, 3), (8, 1, 7, 7), {}),
        ((1, 16, 8, 9), (64, 1, 2, 2), {}),
        ((1, 9, 8, 8), (18, 1, 3, 3), {}),
        ((1, 20, 8, 10), (20, 4, 3, 3), {}),
        ((1, 24, 8, 10), (24, 8, 3, 3), {"stride": 2}),
        ((1, 48, 7, 7), (16, 3, 1, 1), {}),
        ((2, 48, 7, 9), (48, 16, 3, 3), {}),
        ((2, 12, 5, 6), (15, 4, 3, 3), {}),
        ((1, 3, 8, 8), (3, 1, 3, 3), {}),
    ],
)
@pytest.mark.parametrize("channels_last", [False, True])
def test_shapes(image, weight, options, channels_last):
    x, w, bias = tensors([whole(image), whole(weight, seed=1), whole(weight[:1], seed=2)])
    x = x.movedim(1, -1).copy() if channels_last else x
    options = {"groups": image[1] // weight[1], "channels_last": channels_last, **options}
    want, fixed = layer(x, w, bias, **options).asnumpy(), ms.Parameter(w)
    assert_same(ms.jit(lambda x, w: layer(x, w, bias, **options))(x, w), want, exact=True)
    lines = [None] * (len(image) - 3)
    shape = [None, *lines, image[-1], image[1]] if channels_last else [None, image[1], *lines, image[-1]]
    open_image = ms.Tensor(shape=shape, dtype=ms.float32)
    assert_same(ms.jit(lambda x: layer(x, fixed, bias, **options), [open_image])(x), want, exact=True)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("inputs", [1, 4, 8])
def test_each_processor(each_cpu, dtype, inputs):
    args = tensors([whole((1, 40, 5, 9), dtype), whole((40, inputs, 3, 3), dtype), whole((40,), dtype)])

    def function(x, w, bias):
        mixed = ops.conv2d(x, ops.eye(40, dtype=x.dtype)[..., None, None])  # which has its channels last
        return layer(x, w, bias, groups=40 // inputs), layer(mixed, w, bias, groups=40 // inputs)

    assert_same(ms.jit(function)(*args), function(*args), exact=True)


@pytest.mark.parametrize("inputs", [1, 4])
def test_an_infinity_stays_in_its_group(inputs):
    x = np.ones((1, 32, 8, 8), np.float32)
    x[0, 5, 3, 3] = np.inf
    w = ms.Parameter(np.ones((32, inputs, 3, 3), np.float32))
    y = ms.jit(lambda x: ops.conv2d(x, w, groups=32 // inputs))(ms.Tensor(x)).asnumpy()
    assert not np.isnan(y).any()
    assert {*np.nonzero(np.isinf(y))[1] // inputs} == {5 // inputs}


@pytest.mark.parametrize("activation", [ops.relu, ops.tanh, lambda y: y.astype(ms.float16)])
def test_overlapping_tiles_add_a_residual_once(activation):
    def function(x, w, mix):
        residual = ops.conv2d(x, mix)
        return ops.conv2d(
            activation(ops.conv2d(ops.conv2d(x, mix * 2), w, pad_mode="same", groups=20) + residual).float(), mix
        )

    args = tensors([whole((1, 20, 6, 10)) / 8, whole((20, 1, 3, 3)) / 8, np.eye(20, dtype="float32")[..., None, None]])
    assert_same(ms.jit(function)(*args), function(*args).asnumpy())


@pytest.mark.parametrize("inputs", [1, 4, 16])
def test_groups_and_their_activation_are_one_kernel(inputs):
    w, mix = ms.Parameter(whole((32, inputs, 3, 3))), ms.Parameter(whole((32, 32, 1, 1)))
    function = ms.jit(lambda x: ops.conv2d(ops.relu(ops.conv2d(x, w, groups=32 // inputs)), mix))
    names = ms.explain(function, ms.Tensor(whole((1, 32, 9, 9)))).kernels
    assert all(name.startswith(("copy", "fill", "matmul")) for name in names)


@pytest.mark.parametrize("channels_last", [False, True])
@pytest.mark.parametrize(
    ("image", "weight", "options"),
    [
        ((2, 16, 12, 10), (16, 1, 3, 3), {}),
        ((3, 11, 9, 17), (11, 1, 5, 3), {"stride": 2}),
        ((1, 8, 40, 33), (8, 1, 3, 3), {"dilation": 2}),  # several bands
        ((1, 9, 2, 3), (9, 1, 3, 3), {}),
        ((2, 12, 6, 8), (12, 4, 3, 3), {}),
        ((2, 16, 50), (16, 8, 5), {"stride": 3}),
        ((2, 8, 3, 4, 9), (8, 1, 3, 3, 3), {}),
    ],
)
def test_gradients(image, weight, options, channels_last):
    def total(x, w):
        return layer(x, w, None, channels_last, groups=image[1] // weight[1], **options).square().sum()

    x, w = tensors([whole(image) // 2, whole(weight, seed=1) // 2])
    x, gradients = x.movedim(1, -1).copy() if channels_last else x, ms.grad(total, (0, 1))
    for signature in (None, [ms.Tensor(shape=[None, *x.shape[1:]], dtype=x.dtype), None]):
        assert_same(ms.jit(gradients, signature)(x, w), gradients(x, w), exact=True)
