"""Prints, random draws and writes to Parameters happen in compiled code as they do in Python."""

import numpy as np
import pytest
from support import assert_same

import sporec as ms
from sporec import nn, ops

UP, DOWN = np.float32([1, 2]), np.float32([-3, 1])


def test_effects_keep_their_order(capsys):
    weight = ms.Parameter(ms.Tensor(UP))

    def step(x):
        before = weight * 1
        print("first", x[0])
        for _ in range(2):
            if x.sum() > 0:
                ops.assign_add(weight, ops.dropout(x, 0.5))
                print("then", x[1])
        return before, weight * 1, ops.dropout(x, 0.5)

    outcomes = []
    for run in (step, ms.jit(step)):
        ms.set_seed(1)
        weight.set_data(ms.Tensor(UP))
        outcomes.append(([run(ms.Tensor(x)) for x in (UP, DOWN)], capsys.readouterr().out))
    assert_same(*outcomes)


@pytest.mark.parametrize("mode", [ms.GRAPH_MODE, ms.PYNATIVE_MODE])
def test_assigning_to_a_parameter_overwrites_it(mode):
    class Counter(nn.Cell):
        def __init__(self):
            super().__init__()
            self.total = ms.Parameter(ms.Tensor(0.0))

        def construct(self, x):
            if x > 0:
                self.total = self.total + x
            return self.total * 1

    net = Counter()
    total = net.total
    run = ms.jit(net, fullgraph=True) if mode == ms.GRAPH_MODE else net
    assert [float(run(ms.Tensor([x]))) for x in (2.0, -1.0, 3.0)] == [2, 2, 5]
    assert net.total is total and float(total) == 5
    with pytest.raises(TypeError, match="got int"):
        net.total = 1


def test_a_gradient_of_a_result_that_may_be_a_parameter():
    weight = ms.Parameter(ms.Tensor(UP))
    gradient = ms.jit(ms.grad(lambda x: weight if x.sum() > 0 else x * 3), fullgraph=True)
    assert_same([gradient(ms.Tensor(x)) for x in (UP, DOWN)], [np.float32([0, 0]), np.float32([3, 3])])


@pytest.mark.parametrize("wrap", [lambda f: f, lambda f: ms.jit(f, fullgraph=True)])
def test_a_parameter_stays_a_leaf_when_it_is_overwritten(wrap):
    weight = ms.Parameter(ms.Tensor(1.0))

    def loss(x):
        before = weight * 10
        for _ in range(12):
            ops.assign(weight, x * 2)
        return before + weight * 3 + x

    assert_same(wrap(ms.grad(loss, 0, [weight]))(ms.Tensor(5.0)), (np.float32(1), (np.float32(13),)))
    assert float(weight) == 10


def test_arithmetic_in_place_on_a_parameter_has_a_gradient():
    weight = ms.Parameter(ms.Tensor(3.0))

    def scaled(x):
        out = weight
        out *= x
        return out

    assert_same(ms.jit(ms.grad(scaled), fullgraph=True)(ms.Tensor(5.0)), np.float32(3))
