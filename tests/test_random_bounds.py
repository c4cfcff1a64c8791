"""A draw stays within its bounds after it is scaled, and rounded to its dtype."""

import numpy as np
import pytest
from support import assert_same

import sporec as ms
from sporec import Tensor, mint, ops
from sporec.common.initializer import TruncatedNormal, Uniform, initializer
from sporec.nn.probability import distribution

FLOATS = [ms.float16, ms.bfloat16, ms.float32, ms.float64]
COUNT = 20_000


@pytest.fixture(autouse=True)
def seeded():
    ms.set_seed(3)


def exact(draws):
    return draws.asnumpy().astype(np.float64)


UNIFORMS = {
    "function": lambda low, high, dtype: ops.uniform((COUNT,), low, high, dtype=dtype),
    "tensors": lambda low, high, dtype: ops.uniform((COUNT,), Tensor(low, dtype), Tensor(high, dtype), dtype=dtype),
    "in place": lambda low, high, dtype: ops.zeros(COUNT, dtype).uniform_(low, high),
    "distribution": lambda low, high, dtype: distribution.Uniform(low, high, dtype=dtype).sample((COUNT,)),
}


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("name", UNIFORMS)
def test_an_interval_of_four_floats_gives_those_four(name, dtype):
    step = float(dtype.limits.eps)
    draws = UNIFORMS[name](1.0, 1 + 4 * step, dtype)
    assert draws.dtype == dtype
    assert np.unique(exact(draws)).tolist() == [1 + at * step for at in range(4)]


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize(("low", "high"), [(0, 1), (0.1, 0.11), (-0.7, -0.6), (-3, 0)])
def test_bounds_that_the_dtype_may_not_hold(low, high, dtype):
    draws = exact(ops.zeros(COUNT, dtype).uniform_(low, high))
    assert low <= draws.min() and draws.max() < high
    assert abs(draws.mean() - (low + high) / 2) < 0.02 * (high - low)


@pytest.mark.parametrize("dtype", FLOATS)
def test_an_interval_wider_than_the_largest_float(dtype):
    largest = float(dtype.limits.max)
    draws = exact(ops.zeros(COUNT, dtype).uniform_(-largest, largest)) / largest
    assert draws.min() >= -1 and draws.max() < 1
    assert abs(draws.std() - 3**-0.5) < 0.01


def test_an_interval_of_one_point():
    assert_same(ops.zeros(3).uniform_(2, 2), np.float32([2, 2, 2]), exact=True)


def test_uniform_float32_draws_are_scaled_draws_of_rand():
    unit = ops.rand(100)
    ms.set_seed(3)
    assert_same(ops.uniform((100,), -1.0, 2.0), unit * 3 - 1, exact=True)


def test_uniform_draws_have_a_gradient_by_their_bounds():
    def average(low, high):
        return ops.uniform((COUNT,), low, high).mean()

    np.testing.assert_allclose([x.item() for x in ms.grad(average, (0, 1))(Tensor(2.0), Tensor(5.0))], 0.5, atol=0.01)


def test_compiled_draws_keep_the_same_bounds():
    def draw(low, high):
        return (
            ops.uniform((2000,), low, high, dtype=ms.float16),
            ops.zeros(2000, ms.bfloat16).uniform_(0.1, 0.2),
            mint.randint(0, 512, (2000,), dtype=ms.bfloat16),
            ops.randint(0, 3 << 61, (2000,)),
        )

    bounds = Tensor(100.0), Tensor(101.0)
    want = draw(*bounds)
    ms.set_seed(3)
    assert_same(ms.jit(draw)(*bounds), want, exact=True)


@pytest.mark.parametrize(
    ("dtype", "low", "high", "values"),
    [
        (ms.float16, 4089, 4096, [4090, 4092, 4094]),
        (ms.float16, 2046, 2049, [2046, 2047, 2048]),
        (ms.bfloat16, -516, -511, [-516, -512]),
        (ms.float32, 2**25 - 4, 2**25, [2**25 - 4, 2**25 - 2]),
        (ms.float64, 2**60 - 256, 2**60, [2**60 - 256, 2**60 - 128]),
        (ms.int8, 125, 300, [125, 126, 127]),
        (ms.uint8, -5, 2, [0, 1]),
    ],
)
def test_whole_numbers_in_a_dtype_that_cannot_hold_them_all(dtype, low, high, values):
    assert np.unique(exact(mint.randint(low, high, (500,), dtype=dtype))).tolist() == values


def test_a_range_outside_the_dtype_is_refused():
    with pytest.raises(ValueError, match="no value between the bounds"):
        ops.randint(200, 300, (2,), dtype=ms.int8)


@pytest.mark.parametrize(("low", "high"), [(0, 3 << 61), (-(3 << 61), 3 << 61)])
def test_a_wide_range_is_covered_evenly(low, high):
    draws = ops.randint(low, high, (COUNT,)).asnumpy()
    assert low <= draws.min() and draws.max() < high
    np.testing.assert_allclose(np.histogram(draws, 6, (float(low), float(high)))[0], COUNT / 6, rtol=0.06)


POSITIVES = {
    "exponential": lambda: ops.zeros(COUNT, ms.float16).exponential_(1e6),
    "slow exponential": lambda: ops.zeros(COUNT, ms.float16).exponential_(1e-4),
    "log_normal": lambda: ops.zeros(COUNT, ms.float16).log_normal(0.0, 8.0),
    "gamma": lambda: ops.gamma((COUNT,), Tensor(0.01), Tensor(1.0)),
    "random_gamma": lambda: ops.random_gamma((COUNT,), Tensor(0.1, ms.float16)),
    "distribution": lambda: distribution.Exponential(6e4, dtype=ms.float16).sample((COUNT,)),
}


@pytest.mark.parametrize("name", POSITIVES)
def test_a_positive_draw_has_a_finite_logarithm(name):
    draws = exact(POSITIVES[name]())
    assert draws.min() > 0 and draws.max() < np.inf


def test_long_tails_end_at_the_largest_float():
    method = ops.zeros(COUNT, ms.float16).cauchy(0.0, 1000.0)
    cell = distribution.Cauchy(0.0, 1000.0, dtype=ms.float16).sample((COUNT,))
    assert abs(exact(method)).max() == abs(exact(cell)).max() == 65504


@pytest.mark.parametrize("dtype", FLOATS)
def test_initialisers_keep_their_bounds(dtype):
    for scale in (0.07, 0.5):
        draws = exact(initializer(Uniform(scale), COUNT, dtype))
        assert -scale <= draws.min() < -0.99 * scale and 0.99 * scale < draws.max() < scale
    draws = exact(initializer(TruncatedNormal(1.0, 0.0, 0.1, 0.11), 2000, dtype))
    assert draws.min() >= 0.1 and draws.max() <= 0.11


@pytest.mark.parametrize("dtype", FLOATS)
def test_chances_of_zero_and_one_are_certain(dtype):
    ones = ops.ones(COUNT, dtype)
    assert mint.bernoulli(ones).all() and not mint.bernoulli(ones * 0).any()
    assert not ops.dropout(ones, 1.0).any()


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("replacement", [True, False])
def test_a_class_without_weight_is_not_chosen(dtype, replacement):
    weights = np.zeros((40, 3000))
    weights[:, [700, 2900]] = float(dtype.limits.smallest_subnormal)
    assert np.unique(ops.multinomial(Tensor(weights, dtype), 2, replacement).asnumpy()).tolist() == [700, 2900]
