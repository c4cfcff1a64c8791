"""Declared inputs whose open sizes have conditions."""

import pytest

import sporec as ms
from sporec import nn, ops


class Total(nn.Cell):
    def construct(self, x, y):
        return x.sum() + y.sum()


def declared(symbol):
    net = Total()
    net.set_inputs(*(ms.Tensor(shape=[symbol], dtype=ms.float32) for _ in range(2)))
    return net


def test_one_compile_serves_the_sizes_that_fit(graph_mode):
    net = declared(ms.Symbol(min=4, max=10, divisor=3, remainder=1))
    assert [net(ops.ones(m), ops.ones(n)).item() for m, n in [(4, 7), (10, 4)]] == [11, 14]
    for size in (1, 5, 13):
        with pytest.raises(ValueError, match=rf"declared as Symbol\(max=10.*got {size}"):
            net(ops.ones(4), ops.ones(size))
    assert len(net._compiled().entries) == 1


def test_a_unique_symbol_is_one_size(graph_mode):
    net = declared(ms.Symbol(unique=True))
    assert net(ops.ones(3), ops.ones(3)).item() == 6
    with pytest.raises(ValueError, match="got 3 and 2"):
        net(ops.ones(3), ops.ones(2))


@pytest.mark.parametrize(
    ("options", "error"),
    [({"min": 0}, ValueError), ({"divisor": 2, "remainder": 2}, ValueError), ({"unique": 1}, TypeError)],
)
def test_bad_conditions(options, error):
    with pytest.raises(error, match=list(options)[-1]):
        ms.Symbol(**options)
