"""`mindspore.mint` against NumPy: its argument names, defaults and result dtypes."""

import inspect

import numpy as np
import pytest
from scipy import special
from scipy.spatial.distance import cdist
from support import assert_compiles_like_eager, assert_same, sample
from table import case, table_test

import sporec as ms
from sporec import mint

X, Y, CUBE, ROW, SQUARE = sample((3, 5)), sample((3, 5), seed=1), sample((2, 3, 4)), sample((5,)), sample((3, 3))
INTS, UNIT, PLACES = sample((3, 5), "int32"), np.abs(np.tanh(X)) * 0.9, np.array([[2, 0, 2], [1, 1, 4], [3, 0, 1]])
REDUCTIONS = ["sum", "mean", "prod", "amax", "amin", "argmax", "argmin", "all", "any", "nansum"]
FIXED = {"symbolic": False}


def alike(names, *args, **how):
    """Functions that NumPy or SciPy has too, under the name after the colon if there is one."""
    pairs = [(word.split(":")[0], word.split(":")[-1]) for word in names.split()]
    ours, theirs = [getattr(mint, a) for a, _ in pairs], [getattr(np, b, None) or getattr(special, b) for _, b in pairs]
    return case(pairs[0][0], lambda *xs: [f(*xs) for f in ours], lambda *xs: [f(*xs) for f in theirs], *args, **how)


def added_at(x, key, values):
    np.add.at(x, key, values)
    return x


ROWS = [
    alike("abs neg:negative sign square floor ceil fix trunc round isnan isinf isfinite clone:copy ravel", X * 3),
    alike("exp exp2 expm1 log log2 log10 log1p sqrt reciprocal erf erfc erfinv sigmoid:expit sinc", UNIT),
    alike("sin cos tan sinh cosh tanh arcsin arccos arctan arcsinh arctanh tril triu zeros_like ones_like", UNIT),
    alike("add sub:subtract mul:multiply div:divide pow:power maximum minimum arctan2 logaddexp", UNIT, ROW),
    alike("eq:equal ne:not_equal lt:less le:less_equal gt:greater ge:greater_equal gcd bitwise_xor", INTS, INTS[1]),
    case(
        "alpha",
        lambda x, y: (mint.add(x, y, alpha=2), mint.sub(x, other=y, alpha=3), mint.addcmul(x, x, y, value=2)),
        lambda x, y: (x + 2 * y, x - 3 * y, x + 2 * x * y),
        X,
        Y,
    ),
    case(
        "where",
        lambda x: (mint.where(x > 0, x, 1), mint.where(x > 0)),
        lambda x: (np.where(x > 0, x, 1), np.where(x > 0)),
        X,
    ),
    case(
        "products",
        lambda x, v: (mint.dot(v, v), mint.vdot(v, x[0]), mint.mv(input=x, vec=v), mint.cdist(x, x + v, 1.0)),
        lambda x, v: (v @ v, v @ x[0], x @ v, cdist(x, x + v, "cityblock").astype("f4")),
        X,
        ROW,
    ),
    case("softmax", lambda x: mint.softmax(x, dim=0), lambda x: special.softmax(x, 0), X),
    case(
        "extremes",
        lambda x, y: [(f(x), f(x, dim=1, keepdim=True), f(x, y), f(x, other=y)) for f in (mint.max, mint.min)],
        lambda x, y: [
            (f(x), (f(x, 1, keepdims=True), at(x, 1, keepdims=True)), both(x, y), both(x, y))
            for f, at, both in ((np.max, np.argmax, np.maximum), (np.min, np.argmin, np.minimum))
        ],
        X,
        Y,
    ),
    case(
        "dim and keepdim",
        lambda x: [getattr(mint, name)(input=x, dim=1, keepdim=True) for name in REDUCTIONS],
        lambda x: [getattr(np, name)(x, axis=1, keepdims=True) for name in REDUCTIONS],
        CUBE,
    ),
    case(
        "spread",
        lambda x: (mint.var(x), mint.std(x, 1, correction=0), mint.var_mean(x, 0), mint.std_mean(x, keepdim=True)),
        lambda x: (
            x.var(ddof=1),
            x.std(1),
            (x.var(0, ddof=1), x.mean(0)),
            (x.std(ddof=1, keepdims=True), x.mean(keepdims=True)),
        ),
        X,
    ),
    case(
        "ranks",
        lambda x: (mint.median(x), mint.median(x, 1), mint.kthvalue(x, 2, dim=0)),
        lambda x: (np.median(x), (np.median(x, 1), x.argsort(1)[:, 2]), (np.median(x, 0), x.argsort(0)[1])),
        X,
    ),
    case(
        "sort",
        lambda x: (mint.sort(x, dim=0, descending=True), mint.argsort(x, stable=True), mint.topk(x, 2, largest=False)),
        lambda x: ((-np.sort(-x, 0), (-x).argsort(0)), x.argsort(), (np.sort(x)[:, :2], x.argsort()[:, :2])),
        X,
    ),
    case(
        "running",
        lambda x: (mint.cumsum(x, dim=1), mint.cumprod(x, 0), mint.cummin(x[:, :2], 1), mint.cummax(x, dim=0)[0]),
        lambda x: (
            x.cumsum(1, "int32"),
            x.cumprod(0),
            (np.minimum.accumulate(x[:, :2], 1), np.stack([[0] * 3, x[:, 1] <= x[:, 0]], 1)),
            np.maximum.accumulate(x),
        ),
        INTS,
    ),
    case(
        "counts",
        lambda x: (mint.count_nonzero(x, 0), mint.bincount(abs(x[0])), mint.unique(x, return_counts=True)),
        lambda x: (np.count_nonzero(x, 0), np.bincount(abs(x[0])), np.unique(x, return_counts=True)),
        INTS,
    ),
    case(
        "norms",
        lambda x: (mint.norm(x), mint.norm(x, 1, (0, 1)), mint.linalg.vector_norm(x=x, ord=3, dim=1, keepdim=True)),
        lambda x: (np.linalg.norm(x), abs(x).sum(), np.linalg.norm(x, 3, 1, True)),
        X,
    ),
    case(
        "linalg",
        lambda x: (
            (mint.inverse(x), mint.linalg.inv(x), mint.matmul(*mint.linalg.qr(A=x))),
            mint.triangular_solve(x.T, x, upper=False),
            (mint.norm(x, "nuc"), mint.linalg.norm(x, 1), mint.linalg.matrix_norm(x, dim=(1, 0), ord=1)),
        ),
        lambda x: (
            (np.linalg.inv(x), np.linalg.inv(x), x),
            (np.linalg.solve(np.tril(x), x.T), x),
            (np.linalg.norm(x, "nuc"), np.linalg.norm(x, 1), np.linalg.norm(x.T, 1)),
        ),
        SQUARE,
        smooth=False,
        fallbacks=True,
        **FIXED,
    ),
    case(
        "shapes",
        lambda x: (
            (mint.flatten(x), mint.flatten(x, 1), mint.transpose(x, 0, 2), mint.permute(x, dims=(1, 2, 0))),
            (mint.squeeze(mint.unsqueeze(x, dim=1), dim=(0, 1)), mint.select(x, 2, -1), mint.narrow(x, 1, 1, 2)),
        ),
        lambda x: ((x.ravel(), x.reshape(2, 12), x.T, x.transpose(1, 2, 0)), (x, x[..., -1], x[:, 1:])),
        CUBE,
        **FIXED,
    ),
    case(
        "join and split",
        lambda x: (
            (mint.cat([x, x], dim=1), mint.stack([x, x], dim=-1)),
            (mint.split(x, 3, dim=1), mint.chunk(x, 2, dim=1), mint.unbind(input=x, dim=0)),
        ),
        lambda x: ((np.hstack([x, x]), np.dstack([x, x])), ((x[:, :3], x[:, 3:]), (x[:, :3], x[:, 3:]), tuple(x))),
        X,
        **FIXED,
    ),
    case(
        "diagonals",
        lambda x: (mint.diag(x, 1), mint.diag(x[0]), mint.trace(x), mint.diff(input=x, dim=0)),
        lambda x: (np.diag(x, 1), np.diag(x[0]), x.trace(), np.diff(x, axis=0)),
        INTS,
    ),
    case(
        "repeats",
        lambda x: (mint.meshgrid(x[0], x[:, 0]), mint.repeat_interleave(x, 2, dim=0), mint.tile(x, dims=(2,))),
        lambda x: (tuple(np.meshgrid(x[0], x[:, 0], indexing="ij")), x.repeat(2, 0), np.tile(x, 2)),
        X,
    ),
    case(
        "gather",
        lambda x, at: (mint.gather(x, 1, at), mint.index_select(x, dim=1, index=at[1]), mint.take(x, at)),
        lambda x, at: (np.take_along_axis(x, at, 1), x[:, at[1]], x.take(at)),
        X,
        PLACES,
    ),
    case(
        "scatter",
        lambda x, at, y: (mint.scatter_add(x, 1, at, y), mint.index_add(x, 1, at[0], y, alpha=2), x),
        lambda x, at, y: (
            added_at(x.copy(), (np.arange(3)[:, None], at), y),
            added_at(x.copy(), (slice(None), at[0]), 2 * y),
            x,
        ),
        X,
        PLACES,
        SQUARE,
    ),
    case(
        "creation",
        lambda x: (
            (mint.linspace(0, 1, 4), mint.linspace(0, 9, 4, dtype=ms.int32), mint.arange(3), mint.full((2,), 1)),
            (mint.empty(2, 0, device="CPU"), mint.empty_like(x)[:0], mint.ones(size=(2,), dtype=x.dtype)),
        ),
        lambda x: (
            (np.linspace(0, 1, 4, dtype="f4"), np.int32([0, 3, 6, 9]), np.arange(3), np.full(2, 1)),
            (np.empty((2, 0), "f4"), x[:0], np.ones(2, x.dtype)),
        ),
        INTS,
    ),
    case(
        "special",
        lambda x: (mint.special.log_softmax(x, 0), mint.special.erfc(x), mint.special.round(x)),
        lambda x: (special.log_softmax(x, 0), special.erfc(x), x.round()),
        X,
    ),
]
test_table = table_test(ROWS, one_in=48)  # a row compiles many functions


def test_questions_give_python_values_that_compiled_code_can_branch_on():
    def compared(x, y):
        return x + 1 if mint.equal(x, y) else x + 2 if mint.allclose(x, y, atol=0.1) else x + mint.item(y[0, 0])

    compiled = assert_compiles_like_eager(compared, (X, X), (X, X + 0.01), (X, Y))
    assert_same(
        [compiled(ms.Tensor(X), ms.Tensor(y)) for y in (X, X + 0.01, Y)],
        [X + 1, X + 2, X + Y[0, 0]],
    )
    assert mint.equal(mint.ones(2), mint.ones((1, 2))) is False


def test_a_signature_shows_the_names_that_it_takes():
    assert list(inspect.signature(mint.any).parameters) == ["input", "dim", "keepdim"]


def test_draws():
    ms.set_seed(0)
    half = mint.zeros((40, 100), dtype=ms.float16)
    draws = {
        (0.5, 0.29, ms.float32): mint.rand(40, 100),
        (0.5, 0.29, ms.float16): mint.rand_like(half),
        (0, 1, ms.float32): mint.randn((40, 100)),
        (0, 1, ms.float16): mint.randn_like(half),
        (1, 0.82, ms.int64): mint.randint(3, (40, 100)),
        (2.5, 0.5, ms.int32): mint.randint(2, 4, size=(40, 100), dtype=ms.int32),
        (0.5, 0.5, ms.float16): mint.randint_like(half, 2),
        (3, 0.5, ms.float32): mint.normal(3.0, 0.5, (40, 100)),
        (1, 0.5, ms.float16): mint.normal(half + 1, 0.5),
        (0.25, 0.43, ms.float16): mint.bernoulli(half + 0.25),
        (0.75, 0.43, ms.int64): mint.multinomial(mint.tile(ms.Tensor([1.0, 3]), (40, 1)), 100, True),
    }
    for (mean, deviation, dtype), x in draws.items():
        assert (x.shape, x.dtype) == (half.shape, dtype)
        values = x.asnumpy().astype(float)
        np.testing.assert_allclose([values.mean(), values.std()], [mean, deviation], atol=0.05)
    assert mint.rand().shape == ()
    assert sorted(mint.multinomial(mint.ones(6), 6).tolist()) == list(range(6))


@pytest.mark.parametrize("draw", [mint.rand, mint.randn, mint.randperm])
def test_a_generator_repeats_its_draws_and_each_call_gives_others(draw):
    generator = ms.Generator()
    first, again = (draw(20, generator=generator.manual_seed(3)).tolist() for _ in range(2))
    assert first == again != draw(20, generator=generator).tolist()
    assert draw(20).tolist() != draw(20).tolist()


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (TypeError, lambda x: mint.where(x > 0, x)),
        (TypeError, lambda x: mint.randint(3)),
        (TypeError, lambda x: mint.any(x, dim=0, axis=1)),
        (ValueError, lambda x: mint.dot(x, x)),
        (ValueError, lambda x: mint.trace(x[None])),
        (ValueError, lambda x: mint.cdist(x, x, compute_mode="fast")),
        (ValueError, lambda x: mint.rand(2, device="Ascend")),
        (NotImplementedError, lambda x: mint.empty(2, pin_memory=True)),
    ],
)
def test_wrong_arguments(error, call):
    with pytest.raises(error):
        call(ms.Tensor(X))
