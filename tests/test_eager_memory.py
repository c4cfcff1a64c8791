"""An eager gradient keeps only what its backward pass reads, and only until then."""

import gc
import tracemalloc

import numpy as np
import pytest

import sporec as ms
from sporec import ops
from sporec._core.autodiff import recording

pytestmark = pytest.mark.cpu_only
ROUNDS = 20


@pytest.fixture
def traced_memory():
    ms.set_context(promotion="never")
    ms.grad(layers)(ops.ones(2))  # for the imports
    gc.disable()
    tracemalloc.start()
    yield tracemalloc.get_traced_memory
    tracemalloc.stop()
    gc.enable()


def layers(x):
    for _ in range(ROUNDS):
        x = ops.dropout(ops.relu((x + 1) * 0.5 - x.mean()), 0.1) + x
    return x.sum()


def test_one_result_and_one_mask_stay_for_each_round(traced_memory):
    x, gradient = ops.ones(1 << 20), ms.grad(layers)
    for _ in range(2):
        gradient(x)
    now, peak = traced_memory()
    assert peak < (1.25 * ROUNDS + 20) * x.nbytes
    assert now < 5 * x.nbytes


@pytest.mark.parametrize("promotion", ["never", "always"])
def test_a_pullback_takes_its_values_with_it(traced_memory, promotion):
    ms.set_context(promotion=promotion)
    x = ops.ones(1 << 18)
    sizes = []
    for _ in range(3):
        ms.vjp(layers, x)[1](ms.Tensor(1.0))
        sizes.append(traced_memory()[0])
    assert sizes[2] - sizes[1] < 5 * x.nbytes


def test_the_gradient_is_the_same_however_much_is_freed(monkeypatch):
    def function(x):
        y = (x * 2 + 1).tanh()
        y[1:] += ms.recompute(lambda z: (z + 1).exp() * z, x[:-1] - 3)
        return layers(y * y)

    def gradients():
        ms.set_seed(0)
        x = ops.linspace(-1, 1, 7)
        return [ms.grad(function)(x), ms.grad(ms.grad(function))(x), ms.vjp(function, x)[1](ms.Tensor(1.0))[0]]

    ms.set_context(promotion="never")
    wanted = gradients()
    monkeypatch.setattr(recording, "SWEEP_AFTER_ELEMENTS", 0)
    monkeypatch.setattr(recording, "ELEMENTS_PER_TENSOR", 0)
    for got, want in zip(gradients(), wanted, strict=True):
        np.testing.assert_array_equal(got.asnumpy(), want.asnumpy())
