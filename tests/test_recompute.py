"""Layers in training mode, and recomputation, which must change nothing but the memory that a step needs."""

import tracemalloc

import numpy as np
import pytest
from support import assert_same, sample

import sporec as ms
from sporec import nn, ops
from sporec._core.jit.function import as_compiled

X = sample((6, 4))
pytestmark = pytest.mark.parametrize("mode", [ms.PYNATIVE_MODE, ms.GRAPH_MODE], ids=["eager", "graph"])


def test_batch_norm_in_training(mode):
    ms.set_context(mode=mode)
    norm, weight = nn.BatchNorm1d(4).set_train(), sample((6, 4), seed=1)
    got = ms.grad(lambda x, weight: norm(x) * weight)(ms.Tensor(X), ms.Tensor(weight))
    spread = np.sqrt(X.var(0) + 1e-5)
    unit = (X - X.mean(0)) / spread
    assert_same(got, (weight - weight.mean(0) - unit * (weight * unit).mean(0)) / spread)
    assert_same([norm.moving_mean, norm.moving_variance], [0.1 * X.mean(0), 0.9 + 0.1 * X.var(0, ddof=1)])


def test_dropout_has_one_mask_for_both_passes(mode):
    x, step = ms.Tensor(np.ones(2000, "float32")), ms.value_and_grad(nn.Dropout(p=0.25).set_train())
    ms.set_seed(3)
    eager = step(x)[0]
    ms.set_context(mode=mode)
    ms.set_seed(3)
    (first, gradient), (second, _) = step(x), step(x)
    assert_same([first, gradient], [eager, eager], exact=True)
    assert 0.2 < (first.asnumpy() == 0).mean() < 0.3 < (first != second).asnumpy().mean()


class Block(nn.Cell):
    def __init__(self):
        super().__init__()
        self.dense, self.norm, self.drop, self.tanh = nn.Dense(4, 4), nn.BatchNorm1d(4), nn.Dropout(p=0.3), ops.Tanh()

    def construct(self, x):
        y = self.drop(self.tanh(self.norm(self.dense(x))))
        if y.sum() > 0:
            y = y * y
        return x + y


class Blocks(nn.Cell):
    def __init__(self, how):
        super().__init__()
        self.blocks, self.how = nn.CellList([Block(), Block()]), how
        for block in self.blocks:
            if how in ("cell", "all but one operator"):
                block.recompute()
            if how in ("operator", "all but one operator"):
                block.tanh.recompute(how == "operator")

    def construct(self, x):
        for block in self.blocks:
            x = ms.recompute(block, x) if self.how == "function" else block(x)
        return (x * x).sum()


def two_steps(how):
    ms.set_seed(1)
    net = Blocks(how).set_train()
    step = ms.value_and_grad(net, 0, net.trainable_params())
    return [step(ms.Tensor(X)), step(ms.Tensor(X)), list(net.get_parameters()), ms.get_rng_state()]


@pytest.mark.parametrize("how", ["cell", "operator", "all but one operator", "function"])
def test_gradients_and_state_stay_the_same(how, mode):
    want = two_steps(None)
    ms.set_context(mode=mode)
    assert_same(two_steps(how), want)


def peak_bytes(recomputes, mode):
    blocks = [nn.SequentialCell([layer for _ in range(4) for layer in (nn.Dense(32, 32), nn.Tanh())]) for _ in range(6)]
    for block in blocks if recomputes else ():
        block.recompute()
    net, x = nn.SequentialCell(blocks), ms.Tensor(sample((2048, 32)))
    step = ms.grad(net, None, net.trainable_params())
    if mode == ms.GRAPH_MODE:
        return sum(as_compiled(step).compile((x,), {}).plan.workspace.values())
    ms.set_context(promotion="never")  # or the peak would be the compiler's
    tracemalloc.start()
    try:
        step(x)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.cpu_only
def test_activations_are_dropped(mode):
    assert peak_bytes(True, mode) < 0.6 * peak_bytes(False, mode)
