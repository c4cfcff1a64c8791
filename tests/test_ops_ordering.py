"""Running totals, sorting, and indexing whose result's shape depends on data."""

import numpy as np
import pytest
from support import assert_compiles_like_eager, assert_same, sample
from table import case, same, table_test

import sporec as ms
from sporec import ops

X, CUBE, TIES = sample((5, 37)), sample((3, 4, 21)), sample((3, 70), "int32")
HOLES = np.where(np.arange(7) % 3 == 1, 0, sample((2, 7))).astype("float32")
WILD = np.array([1, np.nan, -np.inf, 0, np.inf, np.nan, -0.0, 1], "float32")
PAIRS = np.array([[[0, 1], [2, 3]], [[0, 1], [-1, 0]]])


def in_order(x, axis=-1, sign=1, count=None):
    """By Python's own stable sort."""

    def places(row):
        return sorted(range(len(row)), key=lambda at: (sign * np.isnan(row[at]), sign * np.nan_to_num(row[at])))[:count]

    order = np.apply_along_axis(places, axis, x)
    return np.take_along_axis(x, order, axis), order.astype("int32")


def running_best(x, function, dtype="int64"):
    best = function.accumulate(x, 1)
    return best, np.array(
        [[max(np.flatnonzero(r[: n + 1] == b[n])) for n in range(len(r))] for r, b in zip(x, best, strict=True)], dtype
    )


def first_seen(x):
    seen = list(dict.fromkeys(x.tolist()))
    return np.array(seen, x.dtype), np.array([seen.index(value) for value in x.tolist()], "int32")


def added_at(index, rows):
    total = np.zeros((3, 4, 21), rows.dtype)
    np.add.at(total, (index[..., 0], index[..., 1]), rows)
    return total


def masked_write(x):
    x = x.copy()
    x[x > 0] = x[x > 0] * 2
    x[x[:, 0] < 0, 1:3] = 7
    return x


test_table = table_test(
    [
        same("cumsum", lambda x: (x.cumsum(0), x.cumsum(1), x.cumsum(2), x.cumsum()), CUBE),
        same("cumsum of one", lambda x: x[:1].cumsum(0), X),
        case("cumsum int", lambda x: ops.cumsum(x, 1), lambda x: x.cumsum(1, "int32"), TIES),
        same("cumprod", lambda x: x.cumprod(1), HOLES),
        case(
            "CumSum",
            lambda x: ops.CumSum(exclusive=True, reverse=True)(x, 0),
            lambda x: np.stack([x[at + 1 :].sum(0) for at in range(5)]),
            X,
        ),
        case("cummax", lambda x: ops.cummax(x, 1), lambda x: running_best(x, np.maximum), X),
        case("cummin", lambda x: ops.cummin(x, 1), lambda x: running_best(x, np.minimum, "int32"), TIES),
        case("sort", ops.sort, in_order, X),
        case("sort down", lambda x: ops.Sort(0, True)(x), lambda x: in_order(x, 0, -1), CUBE),
        case("sort ties", lambda x: x.sort(descending=True), lambda x: in_order(x, sign=-1), TIES),
        case("sort NaN", ops.sort, in_order, WILD, smooth=False),
        case("argsort NaN", lambda x: x.argsort(0, True), lambda x: in_order(x, 0, -1)[1], WILD, smooth=False),
        case("topk", lambda x: ops.topk(x, 5), lambda x: in_order(x, -1, -1, 5), X),
        case("topk ties", lambda x: x.topk(3, 1, False), lambda x: in_order(x, count=3), TIES),
        case("unique", ops.unique, first_seen, TIES[0]),
        case("nonzero", ops.nonzero, np.argwhere, HOLES, smooth=False),
        case("masked_select", lambda x: x.masked_select(x[0] > 0), lambda x: x[:, x[0] > 0].ravel(), X),
        case("gather_nd", ops.gather_nd, lambda x, at: x[at[..., 0], at[..., 1]], CUBE, PAIRS, symbolic=False),
        case("scatter_nd", lambda *a: ops.scatter_nd(*a, (3, 4, 21)), added_at, PAIRS, CUBE[:2, :2], symbolic=False),
        case(
            "index_add",
            lambda x, y: ops.index_add(x * 1, ms.Tensor([2, 0, 2]), y, 1),
            lambda x, y: x + y @ np.eye(37, dtype="f4")[[2, 0, 2]],
            X,
            X[:, :3],
        ),
        case(
            "dyn_shape", lambda x: ops.TensorShape()(x[x[:, 0] > 0]), lambda x: np.array([(x[:, 0] > 0).sum(), 37]), X
        ),
        same("mask", lambda x: (x[x > 0], x[x > 9], x[:, x[0, :, 0] > 0, 2], x[x[..., 0] > 0]), CUBE),
        same("bool index", lambda x: (x[True], x[False], x[0, True], x[x[0, 0] > 0]), X),
        same("masked write", masked_write, X),
    ]
)


def test_a_step_that_is_known_only_at_run_time():
    def function(x, step):
        part = x[::step]
        part[0] = 100
        return part * 1, x[30:2:step] * 1, x[1::step].sum()

    compiled = assert_compiles_like_eager(function, *((X[0], np.array(step)) for step in (1, 5, -1, -7, 99)))
    with pytest.raises(ValueError, match="step"):
        compiled(ms.Tensor(X[0]), ms.Tensor(0))


def test_a_long_running_sum_does_not_drift():
    x = np.full(1 << 20, 0.1, "float32")
    assert_same(ms.jit(lambda x: x.cumsum(0))(ms.Tensor(x)), x.cumsum(dtype="float64").astype("float32"), exact=True)


def test_empty_inputs():
    def function(x):
        return x.sort(1), x.sort(0), x.cumsum(0), x.cumsum(1), x.nonzero(), ops.unique(x)

    assert_compiles_like_eager(function, X[:0], X[:1], signature=[ms.Tensor(shape=[None, 37], dtype=ms.float32)])
