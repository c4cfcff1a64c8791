"""Random operators: their statistics under a fixed seed, against SciPy, and their streams."""

import numpy as np
import pytest
from scipy import stats

import sporec as ms
from sporec import Tensor, ops

N = 20000
WEIGHTS = np.array([0.1, 0, 0.6, 0.3], "f4")


@pytest.fixture(autouse=True)
def _seeded():
    ms.set_seed(7)


def blank(dtype=ms.float32):
    return ops.zeros(N, dtype)


def scalar(value):
    return Tensor(value, ms.int32 if isinstance(value, int) else ms.float32)


def bounded_normal(*parameters):
    return ops.ParameterizedTruncatedNormal()((1, N), *map(scalar, parameters))


CONTINUOUS = {
    "rand": (lambda: ops.rand(N), stats.uniform()),
    "rand_like": (lambda: ops.rand_like(blank(ms.float16)), stats.uniform()),
    "randn": (lambda: ops.randn(N, dtype=ms.float64), stats.norm()),
    "randn_like": (lambda: ops.randn_like(blank()), stats.norm()),
    "standard_normal": (lambda: ops.standard_normal((N,), 3), stats.norm()),
    "StandardNormal": (lambda: ops.StandardNormal(1, 2)((N,)), stats.norm()),
    "StandardLaplace": (lambda: ops.StandardLaplace()((N,)), stats.laplace()),
    "standard_laplace": (lambda: blank().standard_laplace(), stats.laplace()),
    "UniformReal": (lambda: ops.UniformReal()((N,)), stats.uniform()),
    "uniform": (lambda: ops.uniform((N,), scalar(-1.0), scalar(3.0)), stats.uniform(-1, 4)),
    "normal": (lambda: ops.normal((N,), 2.0, scalar(3.0)), stats.norm(2, 3)),
    "laplace": (lambda: ops.laplace((N,), scalar(1.0), scalar(2.0)), stats.laplace(1, 2)),
    "cauchy": (lambda: blank().cauchy(1.0, 2.0), stats.cauchy(1, 2)),
    "log_normal": (lambda: ops.LogNormalReverse(0.0, 0.5)(blank()), stats.lognorm(0.5)),
    "uniform_": (lambda: blank().uniform_(2, 5), stats.uniform(2, 3)),
    "normal_": (lambda: blank().normal_(1, 2, generator=ms.Generator()), stats.norm(1, 2)),
    "exponential_": (lambda: blank().exponential_(4), stats.expon(0, 0.25)),
    "gamma": (lambda: ops.gamma((N,), scalar(0.3), scalar(2.0)), stats.gamma(0.3, 0, 2)),
    "random_gamma": (lambda: ops.random_gamma((N,), Tensor([1.0, 7.5]))[:, 1], stats.gamma(7.5)),
    "RandomGamma": (lambda: ops.RandomGamma(3)((N,), scalar(1.0)), stats.expon()),
    "TruncatedNormal": (lambda: ops.TruncatedNormal()((N,)), stats.truncnorm(-2, 2)),
    "middle of a normal": (lambda: bounded_normal(1.0, 2.0, 0.0, 7.0), stats.truncnorm(-0.5, 3, 1, 2)),
    "tail of a normal": (lambda: bounded_normal(0.0, 1.0, 2.0, np.inf), stats.truncnorm(2, np.inf)),
    "far tail of a normal": (lambda: bounded_normal(0.0, 1.0, -20.1, -20.0), stats.truncnorm(-20.1, -20)),
    "NonDeterministicInts": (lambda: ops.NonDeterministicInts()((N,)), stats.uniform(-(2.0**63), 2.0**64)),
}
BY_WEIGHT, BY_ZIPF = (
    stats.rv_discrete(values=(range(4), p)) for p in (WEIGHTS, np.diff(np.log([1, 2, 3, 4, 5])) / np.log(5))
)
CLASSES = np.array([[0], [3]])


def rows():
    return Tensor(np.tile(WEIGHTS, (N, 1)))


DISCRETE = {
    "randint": (lambda: ops.randint(-3, 4, (N,)), stats.randint(-3, 4)),
    "randint_like": (lambda: ops.randint_like(blank(ms.int8), 0, 5), stats.randint(0, 5)),
    "UniformInt": (lambda: ops.UniformInt()((N,), scalar(1), scalar(5)), stats.randint(1, 5)),
    "random_": (lambda: blank(ms.uint8).random_(), stats.randint(0, 256)),
    "bernoulli": (lambda: ops.bernoulli(blank(), 0.2), stats.bernoulli(0.2)),
    "Bernoulli": (lambda: ops.Bernoulli(0)(blank(), 0.7), stats.bernoulli(0.7)),
    "Tensor.bernoulli": (lambda: (blank() + 0.9).bernoulli(), stats.bernoulli(0.9)),
    "bernoulli_": (lambda: blank().bernoulli_(0.4), stats.bernoulli(0.4)),
    "multinomial": (lambda: ops.multinomial(Tensor(WEIGHTS * 5), N), BY_WEIGHT),
    "Multinomial": (lambda: ops.Multinomial(4)(rows(), 1), BY_WEIGHT),
    "without replacement": (lambda: ops.multinomial(rows(), 2, False)[:, 0], BY_WEIGHT),
    "MultinomialWithReplacement": (lambda: ops.MultinomialWithReplacement(N, True)(Tensor(WEIGHTS), 1, 2), BY_WEIGHT),
    "RandomCategorical": (lambda: ops.RandomCategorical()(Tensor(WEIGHTS[None]).log(), N), BY_WEIGHT),
    "poisson": (lambda: ops.poisson((N,), scalar(3.5)), stats.poisson(3.5)),
    "random_poisson": (lambda: ops.random_poisson((N,), Tensor([0.0, 10.0]))[:, 1], stats.poisson(10)),
    "RandomPoisson": (lambda: ops.RandomPoisson(1)((N,), scalar(5000.0)), stats.poisson(5000)),
    "uniform candidates": (
        lambda: ops.UniformCandidateSampler(1, N, False, 6)(Tensor(CLASSES))[0],
        stats.randint(0, 6),
    ),
    "candidates without hits": (
        lambda: ops.UniformCandidateSampler(1, N, False, 4, 0, True)(Tensor(CLASSES))[0],
        stats.randint(1, 3),
    ),
    "log candidates": (lambda: ops.LogUniformCandidateSampler(1, N, False, 4)(Tensor(CLASSES))[0], BY_ZIPF),
}


@pytest.mark.parametrize("name", CONTINUOUS)
def test_continuous(name):
    draw, law = CONTINUOUS[name]
    assert stats.kstest(draw().asnumpy().astype("f8").ravel(), law.cdf).statistic < 0.015


@pytest.mark.parametrize("name", DISCRETE)
def test_discrete(name):
    draw, law = DISCRETE[name]
    values, counts = np.unique(draw().asnumpy(), return_counts=True)
    assert law.pmf(values).min() > 0
    assert abs(counts.cumsum() / N - law.cdf(values)).max() < 0.015


@pytest.mark.parametrize("target", ["CPU", "GPU"])
@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=() if n == "multinomial" else pytest.mark.full) for n in CONTINUOUS | DISCRETE]
)
def test_compiled_code_draws_the_same(name, target):
    draw = (CONTINUOUS | DISCRETE)[name][0]
    expected = [draw().asnumpy() for _ in range(2)]
    ms.set_context(device_target=target)
    ms.set_seed(7)
    compiled = ms.jit(draw)
    for wanted in expected:
        assert np.isclose(compiled().asnumpy(), wanted, rtol=1e-3, atol=1e-4).mean() > 0.999
    assert not ms.explain(compiled).fallbacks


def test_a_gamma_draw_keeps_its_quantile_as_alpha_moves():
    alpha = np.array([0.2, 1.0, 3.0, 40.0] * 5)
    draws, pullback = ms.vjp(lambda alpha: ops.random_gamma((), alpha), Tensor(alpha))
    quantiles = stats.gamma.cdf(draws.asnumpy(), alpha)
    want = (stats.gamma.ppf(quantiles, alpha + 1e-6) - stats.gamma.ppf(quantiles, alpha - 1e-6)) / 2e-6
    np.testing.assert_allclose(pullback(ops.ones_like(draws))[0].asnumpy(), want, rtol=1e-5)
    np.testing.assert_allclose(ops.RandomGammaGrad()(Tensor(alpha), draws).asnumpy(), want, rtol=1e-5)


@pytest.mark.parametrize("value", [-1.0, np.nan, np.inf])
@pytest.mark.parametrize("draw", [ops.random_gamma, ops.random_poisson])
def test_a_parameter_that_would_never_be_accepted_is_refused(draw, value):
    with pytest.raises(ValueError, match="finite"):
        draw((2,), scalar(value))


def test_narrow_floats_stay_below_one():
    assert ops.rand(N, dtype=ms.float16).max() < 1


def test_a_seeded_object_repeats_its_twin_but_not_itself():
    first, twin = ops.StandardNormal(1, 2), ops.StandardNormal(1, 2)
    one, two = first((3,)).tolist(), first((3,)).tolist()
    compiled = ms.jit(lambda: twin((3,)))
    assert one != two
    np.testing.assert_allclose([compiled().tolist(), compiled().tolist()], [one, two], rtol=1e-4)


def test_a_seed_goes_on_until_the_global_one_is_set():
    one, two = (ops.rand(3, seed=5).tolist() for _ in range(2))
    ms.set_seed(7)
    assert ops.rand(3, seed=5).tolist() == one != two


def test_a_generator_can_be_rewound():
    generator = ms.Generator().manual_seed(3)
    state, first = generator.get_state(), blank().uniform(generator=generator).tolist()
    generator.set_state(state)
    assert blank().uniform(generator=generator).tolist() == first
    assert generator.initial_seed() == 3


@pytest.mark.parametrize(
    "draw",
    [
        lambda: ops.randperm(50, -1),
        lambda: ops.RandpermV2(3)(50),
        lambda: ops.shuffle(ops.arange(50)),
        lambda: ops.RandomShuffle(1)(ops.arange(50)),
        lambda: ops.Randperm(60)(Tensor([50]))[:50],
        lambda: ops.RandomChoiceWithMask(50)(ops.arange(70) < 50)[0][:, 0],
        lambda: ops.log_uniform_candidate_sampler(Tensor(CLASSES), 1, 50, True, 50)[0],
        lambda: ops.uniform_candidate_sampler(Tensor([[50, 51]]), 2, 50, True, 52, 1, True)[0],
    ],
)
def test_permutations(draw):
    order = draw().tolist()
    assert sorted(order) == list(range(50)) != order


def test_padding_of_choices():
    assert ops.Randperm(4, -6)(Tensor([2])).tolist()[2:] == [-6, -6]
    indices, used = ops.choice_with_mask(Tensor([[False, False], [True, False]]), 2)
    assert (indices.tolist(), used.tolist()) == ([[1, 0], [0, 0]], [True, False])


def test_expected_counts_of_candidates():
    _, true, _ = ops.log_uniform_candidate_sampler(Tensor(CLASSES), 1, 3, False, 4)
    np.testing.assert_allclose(true.asnumpy(), 3 * BY_ZIPF.pmf(CLASSES), rtol=1e-6)


@pytest.mark.parametrize(
    ("kind", "call"),
    [
        (ValueError, lambda: ops.rand(2, dtype=ms.int32)),
        (ValueError, lambda: ops.rand(2, seed=-1)),
        (ValueError, lambda: ops.StandardNormal(-1)),
        (TypeError, lambda: ops.randint(1.0, 5, (2,))),
        (RuntimeError, lambda: ops.randint(5, 1, (2,))),
        (ValueError, lambda: ops.multinomial(Tensor(WEIGHTS), 5, False)),
        (ValueError, lambda: ops.multinomial(Tensor(-WEIGHTS), 1)),
        (ValueError, lambda: ops.bernoulli(blank(), 1.5)),
        (RuntimeError, lambda: ops.Randperm(1)(Tensor([2]))),
    ],
)
def test_refusals(kind, call):
    with pytest.raises(kind):
        call()
