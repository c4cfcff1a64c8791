"""Compiled recurrent layers have a gradient rule of their own. Eager mode differentiates their steps."""

import numpy as np
import pytest

import sporec as ms
from sporec import Tensor, nn


def normal(*shape):
    return Tensor(np.random.default_rng(len(shape)).normal(size=shape))


def loss_of(layer, lengths):
    def loss(x, first):
        outputs, last = layer(x, (first, first * 2) if isinstance(layer, nn.LSTM) else first, lengths)
        return outputs.sin().sum() + sum(part.square().sum() for part in (last if isinstance(last, tuple) else [last]))

    return loss


def assert_compiles_alike(function, *args):
    got, wanted = ms.jit(function, fullgraph=True)(*args), function(*args)
    for mine, theirs in zip([*got[0], *got[1]], [*wanted[0], *wanted[1]], strict=True):
        np.testing.assert_allclose(mine.asnumpy(), theirs.asnumpy(), rtol=1e-9, atol=1e-11)


@pytest.mark.parametrize("kind", [nn.RNN, nn.GRU, nn.LSTM])
@pytest.mark.parametrize("has_bias, lengths", [(True, None), (False, [4, 0, 2])])
def test_both_directions(kind, has_bias, lengths):
    layer = kind(3, 5, has_bias=has_bias, bidirectional=True, dtype=ms.float64)
    gradient = ms.grad(loss_of(layer, lengths and Tensor(lengths)), (0, 1), layer.trainable_params())
    assert_compiles_alike(gradient, normal(4, 3, 3), normal(2, 3, 5))


@pytest.mark.parametrize("kind", [nn.GRU, pytest.param(nn.LSTM, marks=pytest.mark.full)])
def test_a_second_derivative(kind):
    layer = kind(2, 3, dtype=ms.float64)
    weights = layer.trainable_params()
    first = ms.grad(loss_of(layer, None), 0, weights)

    def penalty(x, state):
        by_x, by_weight = first(x, state)
        return by_x.square().sum() + sum(part.square().sum() for part in by_weight)

    assert_compiles_alike(ms.grad(penalty, (0, 1), weights), normal(3, 2, 2), normal(1, 2, 3))


def test_a_batch_of_gradients():
    loss = loss_of(nn.GRU(2, 3, dtype=ms.float64), None)
    inputs, state = normal(2, 3, 2, 2), normal(1, 2, 3)
    wanted = np.stack([ms.grad(loss)(x, state).asnumpy() for x in inputs])
    inside = ms.vmap(ms.grad(loss), (0, None))
    around = ms.grad(ms.vmap(loss, (0, None)))
    for function in (inside, around, ms.jit(around)):
        np.testing.assert_allclose(function(inputs, state).asnumpy(), wanted, rtol=1e-9)
