"""Batch normalisation over the batches of several processes."""

from test_distributed import launch  # noqa: F401  (a fixture)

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
