"""A step on a few rows of an embedding's table: its values, and that its work does not follow the table's size."""

import copy
import pickle

import numpy as np
import pytest
from support import sample

import sporec as ms
from sporec import nn, ops
from sporec._core.notebook.launches import launches_of
from sporec._core.notebook.profiling import as_compiled
from sporec.runtime.plan import COPY

ROWS, WIDTH = 50, 6
BATCHES = [[3, 7, 3, 3, 49], [7, 8, 9, 9, -1], [1, 1, 1, 1, 1], [3, 50, 8, 20, 7]]  # two ids are not in the table
FACTORS = sample((5, WIDTH))
SCALE = 64.0

LAZY = {
    "LazyAdam": lambda weights, **more: nn.LazyAdam(weights, 0.1, **more),
    "FTRL": lambda weights, **more: nn.FTRL(weights, learning_rate=0.1, l1=0.01, l2=0.1, **more),
    "ProximalAdagrad": lambda weights, **more: nn.ProximalAdagrad(weights, learning_rate=0.1, l1=0.1, l2=0.1, **more),
}
INDIFFERENT = {
    "SGD": lambda weights, **more: nn.SGD(weights, 0.1, **more),
    "Adagrad": lambda weights, **more: nn.Adagrad(weights, learning_rate=0.1, **more),
}
OTHERS = {
    "Adam": lambda weights, **more: nn.Adam(weights, 0.1, **more),
    "SGD with momentum": lambda weights, **more: nn.SGD(weights, 0.1, 0.9, **more),
}
OPTIMIZERS = LAZY | INDIFFERENT | OTHERS


class Loss(nn.Cell):
    """Two lookups in one table."""

    def __init__(self, rows=ROWS, sparse=True):
        super().__init__()
        self.table = nn.EmbeddingLookup(rows, WIDTH, ms.Tensor(sample((rows, WIDTH))), sparse=sparse)

    def construct(self, ids):
        return (ops.square(self.table(ids)) * ms.Tensor(FACTORS)).sum() + self.table(ids[:2, None]).sum()


def state_of(optimizer):
    return [x for x in dict.fromkeys([*optimizer.parameters, *optimizer.get_parameters()]) if x.shape == (ROWS, WIDTH)]


def reference(name, is_lazy, **settings):
    """Dense steps on a plain Parameter, with a gradient from NumPy; if lazy, the other rows are put back."""
    weight = ms.Parameter(sample((ROWS, WIDTH)), "table")
    optimizer = OPTIMIZERS[name]([weight], **settings)
    for ids in BATCHES:
        gradient = np.zeros((ROWS, WIDTH), np.float32)
        for at, row in enumerate(ids):
            if 0 <= row < ROWS:
                gradient[row] += 2 * weight.asnumpy()[row] * FACTORS[at] + (at < 2)
        before = [x.asnumpy().copy() for x in state_of(optimizer)]
        optimizer((ms.Tensor(gradient),))
        for x, old in zip(state_of(optimizer), before, strict=True) if is_lazy else ():
            x.set_data(np.where(np.isin(np.arange(ROWS), ids)[:, None], x.asnumpy(), old))
    return state_of(optimizer)


def assert_trains(network, name, is_lazy, decay=0.0, compiled=True):
    optimizer = OPTIMIZERS[name](network.trainable_params(), weight_decay=decay, loss_scale=SCALE)
    cell = nn.TrainOneStepCell(network, optimizer, SCALE)
    step = ms.jit(lambda ids: cell(ids)) if compiled else cell
    for ids in BATCHES:
        step(ms.Tensor(ids, ms.int32))
    for got, want in zip(state_of(optimizer), reference(name, is_lazy, weight_decay=decay), strict=True):
        np.testing.assert_allclose(got.asnumpy(), want.asnumpy(), rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize("decay", [0.0, 0.1])
@pytest.mark.parametrize("name", OPTIMIZERS)
def test_values(name, decay, compiled):
    assert_trains(Loss(), name, name in LAZY, decay, compiled)


def test_values_on_the_gpu(gpu):
    assert_trains(Loss(), "LazyAdam", True, 0.1)


@pytest.mark.parametrize("compiled", [False, True])
def test_values_under_a_loss_scale_that_is_checked(compiled):
    network = Loss()
    optimizer = LAZY["LazyAdam"](network.trainable_params(), weight_decay=0.1)
    cell = nn.TrainOneStepWithLossScaleCell(network, optimizer, nn.DynamicLossScaleUpdateCell(SCALE, 2, 2))
    step = ms.jit(lambda ids: cell(ids)) if compiled else cell
    for ids in BATCHES:
        step(ms.Tensor(ids, ms.int32))
    for got, want in zip(state_of(optimizer), reference("LazyAdam", True, weight_decay=0.1), strict=True):
        np.testing.assert_allclose(got.asnumpy(), want.asnumpy(), rtol=1e-4, atol=1e-5)


def test_a_dense_table_gets_adam():
    assert_trains(Loss(sparse=False), "LazyAdam", False)


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda cell: pickle.loads(pickle.dumps(cell))])
def test_a_copy_stays_sparse(copied):
    assert_trains(copied(Loss()), "LazyAdam", True, compiled=False)


def test_a_gradient_of_the_whole_table_reaches_every_row():
    class Penalized(Loss):
        def construct(self, ids):
            return self.table.embedding_table.sum() + self.table(ids).sum()

    network = Penalized()
    cell = nn.TrainOneStepCell(network, nn.SGD(network.trainable_params(), 1.0))
    ms.jit(lambda ids: cell(ids))(ms.Tensor([2, 2]))
    want = sample((ROWS, WIDTH)) - 1 - 2 * (np.arange(ROWS) == 2)[:, None]
    np.testing.assert_allclose(network.table.embedding_table.asnumpy(), want, atol=1e-6)


def test_a_scaled_gradient_keeps_its_factor():
    network = Loss()
    optimizer = nn.SGD(network.trainable_params(), 1.0)
    gradients = ms.grad(lambda ids: network.table(ids).sum(), None, optimizer.parameters)
    ms.jit(lambda ids: optimizer([g * 3 / 4 for g in gradients(ids)]))(ms.Tensor([2, 2]))
    want = sample((ROWS, WIDTH)) - 1.5 * (np.arange(ROWS) == 2)[:, None]
    np.testing.assert_allclose(network.table.embedding_table.asnumpy(), want, atol=1e-6)


def plan_work(cell, *args):
    """The bytes that its kernels and its copies touch."""
    compiled = as_compiled(cell).compile(args, {}, keeps_work=True)
    copies = [compiled.plan.registers[words[3]] for _, words in compiled.plan.instructions() if words[0] == COPY]
    return sum(copies) + sum(launch.bytes for launch in launches_of(compiled).values())


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_work_follows_the_table_only_where_every_row_changes(name):
    def work(rows):
        network = Loss(rows)
        decay = 0.1 * (name in LAZY)
        optimizer = OPTIMIZERS[name](network.trainable_params(), weight_decay=decay, loss_scale=SCALE)
        return plan_work(nn.TrainOneStepCell(network, optimizer, SCALE), ms.Tensor(BATCHES[0]))

    assert (work(1000) == work(20_000)) == (name not in OTHERS)
