"""Sizes and numbers that change become run-time values, without a change in any result."""

import math

import numpy as np
import pytest
from support import assert_compiles_like_eager, assert_same, sample

import sporec as ms
from sporec import nn, ops
from sporec._core.jit import function as jit_module
from sporec._core.jit import specialization
from sporec.errors import ShapeError

X = sample((6,))


def compiles(function, *calls):
    return len(assert_compiles_like_eager(function, *calls).entries)


def rows(*lengths):
    return [sample((length, 3)) for length in lengths]


def logged(capsys):
    return [line.partition(" s: ")[2] for line in capsys.readouterr().err.splitlines()]


def test_a_size_opens_after_its_first_change():
    assert compiles(lambda x: (ops.tanh(x).sum(0), x.shape, x[1:] * len(x)), *rows(2, 3, 7, 1, 0, 40)) == 2


def test_sizes_that_change_in_step_may_part_later():
    calls = [(sample((a, 3)), sample((b, 3))) for a, b in [(2, 2), (4, 4), (5, 5), (5, 1), (1, 6), (7, 1)]]
    assert compiles(lambda x, y: x + y, *calls) == 3


@pytest.mark.parametrize("kind", [float, np.float64])
def test_a_float_opens(kind):
    def decay(x, settings):
        return x - settings["rate"] * x if settings["rate"] > 0.2 else x / (1 + settings["rate"])

    assert compiles(decay, *[(X, {"rate": kind(rate)}) for rate in (0.5, 0.25, 0.1, -0.0, math.inf)]) == 2


def test_a_schedule_compiles_twice():
    calls = [(X, step) for step in (1, 2, 3, 7, 20)]
    assert compiles(lambda x, step: x * 0.1 * min(1, step / 5), *calls) == 2


def test_an_int_opens():
    def steps(x, n):
        for _ in range(n):
            x = x * 0.5 + n
        return x[:n], n + 1

    assert compiles(steps, *[(X, n) for n in (1, 2, 3, 12, 0)]) == 2


@pytest.mark.parametrize(
    ("function", "values"),
    [
        (lambda n: n * n * n % 1000, [2, 3, -4, 10**7, -(10**7), 10**30]),
        (lambda n: 2**n, [2, 3, 64, -1]),
        (lambda a: (round(a), a**0.5), [0.25, 2.25, 1e30, -4.0]),
        (lambda n: ms.Tensor([1, 5], ms.uint64) > n, [2, 3, -7, 9]),
    ],
)
def test_open_numbers_keep_pythons_range(function, values):
    assert_compiles_like_eager(function, *values)


@pytest.mark.parametrize(
    ("function", "values"),
    [
        (lambda x, axis: x.reshape(2, 3).sum(axis), [0, 1, -1, -2]),
        (lambda x, n: [x, x + 1, x + 2, x + 3][n], [0, 2, 3]),
        (lambda x, n: x * {2: 5, 3: 7, 4: 9}[n], [2, 3, 4]),
        (lambda x, rate: (x, f"{rate:.1f}"), [0.5, 0.7, 0.9]),
        (lambda x, rate: x * math.gamma(rate), [0.5, 0.7, 0.9]),
        (lambda x, rate: x + 1 if np.isscalar(rate) else x.sum(), [0.5, 0.7, 0.9]),
        (lambda x, rate: x.astype("int32") * max(rate, 0), [0.5, 0.7, -0.5]),
        (lambda x, rate: ms.Tensor(rate), [np.float64(0.5), np.float64(0.7)]),
    ],
)
def test_a_number_that_python_needs_stays_fixed(function, values):
    compiled = assert_compiles_like_eager(function, *[(X, value) for value in values])
    assert not any(
        "HostStep" in repr(vars(entry)["checks"].scope["executable"].plan.events) for entry in compiled.entries
    )


def test_code_without_source_sees_real_numbers():
    scope = {}
    exec("def scaled(x, by):\n    return x * by if isinstance(by, float) else x * 0", scope)
    compiles(scope["scaled"], (X, 0.5), (X, 0.7), (X, 0.9))


def test_one_value_that_is_needed_leaves_the_others_open():
    calls = [(x, at % 2 - 2, at / 7) for at, x in enumerate(rows(2, 3, 4, 5, 6, 7))]
    assert compiles(lambda x, axis, rate: x.sum(axis) * rate, *calls) == 3


def test_decisions_on_an_open_size_are_pythons():
    def function(x):
        return x if len(x) > 4 else x.squeeze().astype("int32")

    compiled = assert_compiles_like_eager(function, *rows(2, 3, 1, 4, 5, 6, 9))
    assert len(compiled.entries) == 4
    assert compiled(x := ms.Tensor(sample((11, 3)))) is x


def test_a_wrong_size_is_still_an_error():
    compiled = assert_compiles_like_eager(lambda x: x.reshape(-1, 2), *rows(2, 4, 6))
    with pytest.raises(ShapeError, match=r"float32\[5, 3\]"):
        compiled(ms.Tensor(sample((5, 3))))


def test_mutable_numbers_are_open_at_once():
    compiled = ms.jit(lambda x, pair: x * pair[0] + pair[1])
    for pair in (ms.mutable((0.5, 1)), ms.mutable((1.5, 4)), (2.5, 7)):
        assert_same(compiled(ms.Tensor(X), pair), X * float(pair[0]) + int(pair[1]))
    assert len(compiled.entries) == 1


def test_a_steady_shape_gets_code_of_its_own(monkeypatch, capsys):
    monkeypatch.setenv("SPOREC_LOG", "compiles")
    monkeypatch.setattr(specialization, "STEADY_AFTER_CALLS", 3)
    monkeypatch.setattr(specialization, "MOST_STEADY_SHAPES", 1)
    calls = [(x, at / 3) for at, x in enumerate(rows(8, *[3] * 9, *[5] * 9))]
    assert_compiles_like_eager(lambda x, rate: x * rate, *calls)
    assert logged(capsys) == [
        "first call",
        "the argument x changed from float32[8, 3] to float32[3, 3]; now for any x.shape[0], rate",
        "these sizes keep coming, and get code of their own; now for any rate",
    ]


def test_training_on_batches_of_many_sizes():
    def losses(mode):
        ms.set_context(mode=mode)
        ms.set_seed(1)
        net = nn.SequentialCell(nn.Dense(3, 4), nn.BatchNorm1d(4), nn.ReLU(), nn.Dense(4, 3))
        step = nn.TrainOneStepCell(nn.WithLossCell(net, nn.MSELoss()), nn.SGD(net.trainable_params(), 0.1))
        return [step.set_train()(ms.Tensor(x), ms.Tensor(-x)) for x in rows(8, 5, 8, 3, 6)], step

    (got, step), (want, _) = losses(ms.GRAPH_MODE), losses(ms.PYNATIVE_MODE)
    assert_same(got, want)
    assert len(step._compiled().entries) == 2


def test_what_a_function_keeps_is_bounded(monkeypatch):
    monkeypatch.setattr(jit_module, "MOST_SPECIALIZATIONS", 3)
    monkeypatch.setattr(jit_module, "MOST_PER_INSTANCE", 2)
    compiled = assert_compiles_like_eager(lambda x, *rest: x + 1, *[(X, *[0] * count) for count in range(6)])
    assert len(compiled.entries) == len(compiled._histories) == 3
    for _ in range(4):
        ms.grad(compiled, 0, [ms.Parameter(X)])(ms.Tensor(X))
    assert len(vars(compiled)["_sporec_compiled"]) == 2
