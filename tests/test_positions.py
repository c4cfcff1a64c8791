"""Scatters that are shared among tasks, or that take several places at once; and running totals in vectors."""

import numpy as np
import pytest
from support import assert_compiles_like_eager, assert_same, open_sizes, sample, tensors

import sporec as ms
from sporec import ops
from sporec._core.notebook.profiling import as_compiled
from sporec.runtime.plan import LAUNCH

SHAPE = (37, 45, 29)


def places(shape, limit):
    return np.random.default_rng(0).integers(-limit, limit, shape)


def scattered(x, axis, index, values, combine):
    """One element after the other."""
    result = x.copy()
    key = list(np.indices(index.shape))
    key[axis] = index
    flat = np.ravel_multi_index(key, x.shape, mode="wrap").ravel()
    if combine:
        getattr(np, combine).at(result.reshape(-1), flat, values.ravel())
    else:
        last = len(flat) - 1 - np.unique(flat[::-1], return_index=True)[1]
        result.reshape(-1)[flat[last]] = values.ravel()[last]
    return result


def assert_scatters(shape, axis, combine, broadcast):
    def function(x, index, values):
        return x.scatter(axis, index.broadcast_to(values.shape), values, reduce=combine)

    x, values = sample(shape, "int32"), sample(shape, "int32", 1)
    index = places([1 if at == broadcast else size for at, size in enumerate(shape)], shape[axis] // 4)
    want = scattered(x, axis, np.broadcast_to(index, shape), values, combine)
    for signature in (None, open_sizes([x, index, values])):
        assert_same(ms.jit(function, signature)(*tensors([x, index, values])), want)


@pytest.mark.parametrize("broadcast", [None, 0, 2])
@pytest.mark.parametrize("combine", [None, "add", "multiply"])
@pytest.mark.parametrize("axis", range(3))
def test_repeated_places_keep_their_order(axis, combine, broadcast):
    assert_scatters(SHAPE, axis, combine, broadcast)


@pytest.mark.parametrize("combine", [None, "add"])
@pytest.mark.parametrize(("axis", "broadcast"), [(0, None), (1, 2), (2, 2)])
def test_repeated_places_on_the_gpu(gpu, axis, combine, broadcast):
    assert_scatters((9, 8, 12), axis, combine, broadcast)


@pytest.mark.parametrize("axis", range(3))
def test_gradients_of_gathers_along_each_axis(axis):
    def gradients(x, g, each, shared):
        by_element = ms.vjp(lambda x: ops.gather_elements(x, axis, each), x)[1](g)
        return by_element, ms.vjp(lambda x: ops.gather(x, shared, axis), x)[1](g)

    call = sample(SHAPE), sample(SHAPE, seed=1), places(SHAPE, 9), places(SHAPE[axis], 9)
    assert_compiles_like_eager(gradients, call)
    assert_compiles_like_eager(gradients, call, signature=open_sizes(call))


def test_the_rows_of_a_scatter_are_tasks():
    x, index = tensors([sample((256, 1000)), places((256, 1000), 1000)])
    plan = as_compiled(lambda x, index: x.scatter_add(1, index, x)).compile((x, index), {}).plan
    tasks = [plan.registers[words[2]] for _, words in plan.instructions() if words[0] == LAUNCH]
    assert min(tasks) > 1


@pytest.mark.parametrize("shape", [(2, 300_000), (300_000, 2)])
def test_many_repeats_do_not_drift(shape):
    axis, ones = int(np.argmax(shape)), np.full(shape, 0.1, np.float32)
    got = ms.jit(lambda x, index: (x * 0).scatter_add(axis, index, x))(*tensors([ones, np.zeros(shape, np.int64)]))
    np.testing.assert_allclose(got.asnumpy().sum(axis), 30_000, rtol=1e-6)


def test_two_counted_indices_on_one_axis():
    def added(x, index, values):
        rows = ops.arange(3)[:, None]
        return ms.vjp(lambda x: x[rows, rows, index], x)[1](values)[0]

    got = ms.jit(added)(ops.zeros((3, 3, 2)), ops.zeros((3, 12_000), ms.int64), ops.full((3, 12_000), 0.1))
    np.testing.assert_allclose(got.asnumpy()[..., 0], 1200 * np.eye(3), rtol=1e-6)


def test_counting_past_the_end_is_refused():
    with pytest.raises(IndexError, match="out of range"):
        ms.jit(lambda x, index: x[ops.arange(5), index])(ops.zeros((4, 9)), ops.zeros(5, ms.int64))


@pytest.mark.parametrize("dtype", ["float32", "float16", "float64", "int8", "int64"])
def test_running_totals_of_any_length(each_cpu, dtype):
    def totals(x):
        return x.cumsum(1), ops.cumprod(x, 1), ops.cummax(x, 1), ops.cummin(x.flip((1,)), 1)

    rows = [sample((3, length), dtype) for length in (1, 7, 8, 9, 43)]
    if dtype.startswith("float"):
        rows[-1][0, 12], rows[-1][1, 20] = np.nan, np.inf
    assert_compiles_like_eager(totals, *rows, signature=open_sizes(rows[:1]))
    assert_compiles_like_eager(totals, rows[-1])


@pytest.mark.parametrize("shape", [(6, 40), (2, 33, 3)])
def test_nll_loss_of_many_classes(shape):
    logs, labels = sample(shape), np.abs(places(shape[:1] + shape[2:], 30))
    labels.flat[1], logs[:, -1] = -100, -np.inf
    weight = np.abs(sample(shape[1:2]))
    kept = np.maximum(labels, 0)
    want = -np.take_along_axis(logs, kept[:, None], 1)[:, 0] * weight[kept] * (labels >= 0)
    for function in (ops.nll_loss, ms.jit(lambda *args, **named: ops.nll_loss(*args, **named))):
        assert_same(function(*tensors([logs, labels, weight]), reduction="none"), want)


def test_large_results_that_are_copies():
    def function(x, y):
        old, double = x.copy(), y * 2
        x[:] = y + 1
        return old, y.copy(), double, double.copy(), x.copy()

    assert_compiles_like_eager(function, (sample((300, 501)), sample((300, 501), seed=1)))


def test_a_running_total_of_a_flattened_view():
    def totals(x):
        return x.T.reshape(-1).cumsum(0), x.masked_select(x[:1] > 0)

    x = ms.Tensor(sample((20, 30), "int32"))
    assert_same(ms.jit(totals)(x), totals(x))


def test_bools_that_are_scattered_into_zeros():
    def dense(indices, values):
        return ops.SparseToDense()(indices, values, (9, 30))

    indices = np.stack(np.divmod(np.arange(40) * 7 % 270, 30), 1).astype(np.int32)
    values, want = sample((40,), "bool"), np.zeros((9, 30), bool)
    want[tuple(indices.T)] = values
    assert_same(ms.jit(dense)(*tensors([indices, values])), want)
