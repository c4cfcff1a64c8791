"""Kernels that move values between lanes, and the gradients that are made of them."""

import numpy as np
import pytest
from support import assert_compiles_like_eager, open_sizes, sample

import sporec as ms
from sporec import ops


def with_gradient(function):
    def both(x):
        y, pullback = ms.vjp(function, x)
        return y, *pullback(ops.sin(ops.arange(y.size).astype(y.dtype)).reshape(y.shape))

    return both


def source_of(function, *arrays):
    return ms.explain(function, *map(ms.Tensor, arrays)).source


@pytest.mark.parametrize("dtype", ["float32", "float64", "int8", "float16"])
@pytest.mark.parametrize("length", [3, 8, 11, 16, 17, 200])
def test_columns_near_and_far(each_cpu, dtype, length):
    x, random = sample((70, length), dtype), np.random.default_rng(length)
    runs = [np.arange(24) // 3, np.arange(24) * 2, length - 1 - np.arange(16), random.integers(0, length, 21)]
    index = np.concatenate(runs) % length
    got = ms.jit(lambda x, index: x[:, index])(ms.Tensor(x), ms.Tensor(index))
    np.testing.assert_array_equal(got.asnumpy(), x[:, index])
    assert "load_picked" in source_of(lambda x, index: x[:, index], x, index)


RESAMPLINGS = {
    "nearest": lambda x: ops.interpolate(x, (40, 51)),
    "bilinear up": lambda x: ops.interpolate(x, (31, 70), mode="bilinear"),
    "bilinear down": lambda x: ops.interpolate(x, (11, 9), mode="bilinear", align_corners=True),
    "bicubic": lambda x: ops.interpolate(x, (20, 30), mode="bicubic"),
    "reflection": lambda x: ops.pad(x, (3, 5, 0, 2), "reflect"),
    "wide edges": lambda x: ops.pad(x, (12, 1, 1, 1), "replicate"),
    "adaptive": lambda x: ops.adaptive_avg_pool2d(x, (5, 9)),
    "max pool": lambda x: ops.max_pool2d(x, 3, 2, 1),
    "dilated max pool": lambda x: ops.max_pool2d(x, 2, 3, 1, 2, ceil_mode=True),
    "wide average pool": lambda x: ops.avg_pool2d(x, (7, 9), 1, 2),
    "one row of windows": lambda x: ops.avg_pool2d(x, (18, 3), (4, 1), 1) + ops.max_pool2d(x, (18, 3), (4, 1), 1),
    "average pool": lambda x: ops.avg_pool2d(x, (3, 4), (1, 4), 1),
}


@pytest.mark.parametrize("name", RESAMPLINGS)
def test_resampling_and_its_gradient(name):
    x = sample((3, 7, 19, 27))
    assert_compiles_like_eager(with_gradient(RESAMPLINGS[name]), x)


def test_a_gradient_that_is_not_finite_stays_in_its_place():
    def gradient(x, g):
        return ms.vjp(RESAMPLINGS["bilinear down"], x)[1](g)

    g = sample((3, 7, 11, 9))
    g[0, 0, 4, 4], g[1, 2, 0, 0] = np.nan, np.nan
    assert_compiles_like_eager(gradient, (sample((3, 7, 19, 27)), g))
    assert "scatter" not in ms.explain(gradient, ms.Tensor(sample((3, 7, 19, 27))), ms.Tensor(g)).graph


@pytest.mark.parametrize("dtype", ["float32", "int64", "bool"])
@pytest.mark.parametrize(("count", "width"), [(2, 28), (3, 37), (4, 7)])
def test_a_short_last_axis(each_cpu, dtype, count, width):
    def turned(x):
        return x.swapaxes(-1, -2).contiguous()

    x = sample((150, count, width), dtype)
    np.testing.assert_array_equal(ms.jit(turned)(ms.Tensor(x)).asnumpy(), x.swapaxes(-1, -2))
    assert "interleave" in source_of(turned, x)


def test_a_short_last_axis_after_an_open_one():
    def spread(x, y):
        product = x[..., None] * ms.Tensor([1.0, 2.0, 3.0]) + y
        return product, ops.exp(product) * product

    calls = [(sample((90, width)), sample((90, width, 3))) for width in (1, 16, 45)]
    signature = [open_sizes(calls[0])[0], ms.Tensor(shape=[None, None, 3], dtype=ms.float32)]
    assert_compiles_like_eager(spread, *calls, signature=signature)
    assert_compiles_like_eager(spread, calls[-1])


def test_bfloat16_is_copied_as_it_is_and_rounded_once():
    every = ms.Tensor(np.arange(1 << 16, dtype="uint16").view(ms.Tensor(0, ms.bfloat16).asnumpy().dtype))
    for function in (lambda x: x[::-1].contiguous(), lambda x: x * 3, lambda x: (x.float() * 1.001).astype(x.dtype)):
        got, want = ms.jit(function)(every), function(every)
        np.testing.assert_array_equal(got.float().asnumpy(), want.float().asnumpy())
