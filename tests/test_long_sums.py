"""No sum drifts with its length. Equal terms are the worst case, since every rounding then errs the same way."""

import numpy as np
import pytest
from support import open_sizes, sample, tensors

import sporec as ms
from sporec import ops

LONG = 400_003
TOLERANCE = {"float32": 1e-4, "float16": 2e-3, "bfloat16": 1.2e-2}


def conv_gradients(x, groups):
    weight, bias = ops.ones((4, 4 // groups, 3, 3), x.dtype), ops.ones(4, x.dtype)

    def loss(weight, bias):
        return (ops.conv2d(x, weight, bias, groups=groups) * 0.03).float().sum()

    return ms.grad(loss, (0, 1))(weight, bias)


def same_place(x):
    return ops.zeros(x.shape[0], ms.int64) + 1


def lookup_gradient(x, height):
    table = ops.zeros((height, 4), x.dtype)
    return ms.grad(lambda table: (ops.gather(table, same_place(x), 0) * x).float().sum())(table)[:3]


SUMS = {
    "product": (lambda x: x.T @ x, (LONG, 4)),
    "dot": (lambda x: x[:, 0] @ x[:, 1], (LONG, 4)),
    "vector times matrix": (lambda x: x[:, 0] @ x, (LONG, 16)),
    "convolution's gradient": (lambda x: conv_gradients(x, 1), (1, 4, 600, 600)),
    "convolution's gradient, small images": (lambda x: conv_gradients(x, 1), (20_001, 4, 6, 6)),
    "depthwise gradient": (lambda x: conv_gradients(x, 4), (1, 4, 600, 600)),
    "long window": (lambda x: ops.conv1d(x, x[..., 2:].swapaxes(0, 1), groups=2), (1, 2, LONG)),
    "lookup's gradient": (lambda x: lookup_gradient(x, 3), (LONG, 4)),
    "lookup's gradient, tall table": (lambda x: lookup_gradient(x, 2 * LONG), (LONG, 4)),
    "segment sum": (lambda x: ops.unsorted_segment_sum(x, same_place(x), 2), (LONG, 4)),
    "running total": (lambda x: ops.cumsum(x, 0)[-1], (LONG, 4)),
}


def assert_steady(run, function, x):
    got, want = run(ms.Tensor(x)), function(ms.Tensor(x.astype("float64")))
    for a, b in zip(*(y if isinstance(y, tuple) else (y,) for y in (got, want)), strict=True):
        np.testing.assert_allclose(a.asnumpy().astype("float64"), b.asnumpy(), rtol=TOLERANCE[x.dtype.name])


@pytest.mark.cpu_only
@pytest.mark.parametrize("name", SUMS)
@pytest.mark.parametrize("dtype", ["float32", *(pytest.param(d, marks=pytest.mark.full) for d in list(TOLERANCE)[1:])])
def test_a_long_sum_stays_near_float64(name, dtype):
    function, shape = SUMS[name]
    x = np.full(shape, 0.1).astype(getattr(ms, dtype).numpy)
    assert_steady(function, function, x)
    assert_steady(ms.jit(function), function, x)


@pytest.mark.cpu_only
@pytest.mark.parametrize("name", ["product", "vector times matrix", "lookup's gradient, tall table"])
def test_with_a_length_that_is_known_only_at_run_time(name):
    function, shape = SUMS[name]
    compiled = ms.jit(function, ms.Tensor(shape=[None, shape[1]], dtype=ms.float32))
    for length in (0, 5, shape[0]):
        assert_steady(compiled, function, np.full((length, shape[1]), 0.1, "float32"))


@pytest.mark.parametrize("height", [3, 9000])
@pytest.mark.parametrize("dtype", [ms.float16, ms.bfloat16])
def test_16_bit_rows_are_added_without_stalling(height, dtype):
    def function(rows):
        return ops.unsorted_segment_sum(rows, ops.arange(4096) % 2, height)[:3, 0].float()

    for run in (function, ms.jit(function)):
        assert run(ops.ones((4096, 2), dtype)).tolist() == [2048, 2048, 0]
        assert run(ops.ones((4096, 2), dtype) * 1.5).tolist() == [3072, 3072, 0]


def test_a_long_product_keeps_every_term_and_its_infinities():
    a, b = sample((5, 9001), "int8").astype("float32"), sample((9001, 19), "int8", 1).astype("float32")
    a[0, 7], b[7] = np.inf, 1
    for signature in (None, open_sizes([a, b])):
        np.testing.assert_array_equal(ms.jit(ops.matmul, signature)(*tensors([a, b])).asnumpy(), a @ b)


def test_a_long_product_on_the_gpu(gpu):
    x = np.full((40_000, 2), 0.1, "float32")
    got = ms.jit(lambda x: x.T @ x)(ms.Tensor(x)).asnumpy()
    np.testing.assert_allclose(got, 40_000 * np.float64(x[0, 0]) ** 2, rtol=5e-5)
