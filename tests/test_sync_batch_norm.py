"""Batch normalisation over the batches of several processes."""

import numpy as np
import pytest
from test_distributed import launch  # noqa: F401  (a fixture)

import sporec as ms
from sporec import nn

JOB = """
init()
rank, rng = get_rank(), np.random.default_rng(0)
joined, seeds = rng.standard_normal((2, 5, 3, 4), np.float32)
own = slice(0, 2) if rank == 0 else slice(2, 5)


def trained(layer, rows):
    layer.set_train()
    y, pullback = ms.vjp(layer, ms.Tensor(joined[rows]))
    return y.asnumpy(), pullback(ms.Tensor(seeds[rows]))[0].asnumpy(), layer.moving_variance.asnumpy()


y, dx, variance = trained(nn.BatchNorm1d(3), slice(None))
for got, want in zip(trained(nn.SyncBatchNorm(3), own), (y[own], dx[own], variance)):
    np.testing.assert_allclose(got, want, atol=1e-5)
alone = nn.SyncBatchNorm(3, process_groups=[[0], [1]])
for got, want in zip(trained(alone, own), trained(nn.BatchNorm1d(3), own)):
    np.testing.assert_array_equal(got, want)
ms.set_context(mode=ms.GRAPH_MODE)
np.testing.assert_allclose(nn.SyncBatchNorm(3).set_train()(ms.Tensor(joined[own])).asnumpy(), y[own], atol=1e-5)
print("checked")
"""


def test_ranks_with_unequal_batches_match_one_process(launch):  # noqa: F811
    done = launch(2, JOB)
    assert (done.returncode, done.stdout.count("checked")) == (0, 2), done.stderr


@pytest.mark.parametrize("groups", [None, [[0]]])
def test_a_lone_process_needs_no_init(groups):
    x = np.random.default_rng(0).standard_normal((5, 3), np.float32)
    got = nn.SyncBatchNorm(3, process_groups=groups).set_train()(ms.Tensor(x))
    np.testing.assert_allclose(got.asnumpy(), (x - x.mean(0)) / np.sqrt(x.var(0) + 1e-5), atol=1e-5)


def test_one_of_several_processes_does_not_train_alone(monkeypatch):
    monkeypatch.setenv("PMI_SIZE", "2")
    layer = nn.SyncBatchNorm(3).set_train()
    with pytest.raises(RuntimeError, match="init"):
        layer(ms.ops.ones((2, 3)))
