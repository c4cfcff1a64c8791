"""Loops as operators, and further spellings of operators that other tables check in depth."""

import numpy as np
import pytest
from support import assert_same, sample
from table import case, table_test

import sporec as ms
from sporec import mint, ops

X, Y, Z = (sample((3, 5), seed=seed) for seed in range(3))
LABELS = np.array([2, 0, 3], "int32")


def doubled(x):
    while np.abs(x).sum() < 100:
        x = x * 2
    return x


def scanned(x, y):
    carry, each = ops.Scan()(lambda carry, row: (carry + row, carry * row), x[0], [y[0], y[1]])
    return carry, *each


def distance(a, b):
    return np.sqrt(((a - b + 1e-6) ** 2).sum(1))


ROWS = [
    case("ForiLoop", lambda x: ops.ForiLoop()(1, 40, lambda i, v: v + x * i, x), lambda x: x * 781, X),
    case("WhileLoop", lambda x: ops.WhileLoop()(lambda v: v.abs().sum() < 100, lambda v: v * 2, x), doubled, X),
    case("Scan", scanned, lambda x, y: (x[0] + y[0] + y[1], x[0] * y[0], (x[0] + y[0]) * y[1]), X, Y),
    case("hyper_add", lambda x, y: ops.hyper_add((x, (y,)), (y, (y,)))[1][0], lambda x, y: 2 * y, X, Y),
    case("mm", lambda x, y: ops.mm(x, y.T), lambda x, y: x @ y.T, X, Y),
    case("MatMul", ops.MatMul(transpose_a=True), lambda x, y: x.T @ y, X, Y),
    case("reduce_sum", lambda x: ops.reduce_sum(x, 1), lambda x: x.sum(1), X),
    case("Argmax", ops.Argmax(0), lambda x: x.argmax(0).astype("int32"), X, smooth=False),
    case("Argmin", ops.Argmin(1), lambda x: x.argmin(1).astype("int32"), X, smooth=False),
    case("Cummax", lambda x: ops.Cummax(1)(x)[0], lambda x: np.maximum.accumulate(x, 1), X),
    case("Cummin", lambda x: ops.Cummin(0)(x)[0], lambda x: np.minimum.accumulate(x, 0), X),
    case(
        "OneHot",
        lambda labels: ops.OneHot(0)(labels, 4, ms.Tensor(2.0), ms.Tensor(-1.0)),
        lambda labels: np.eye(4, dtype="float32")[labels].T * 3 - 1,
        LABELS,
    ),
    case("fill", lambda x: ops.fill(ms.int32, x.shape, 7), lambda x: np.full(x.shape, 7, "int32"), X, smooth=False),
    case("Flatten", ops.Flatten(), lambda x: x.reshape(2, 12), sample((2, 3, 4))),
    case("Stack", lambda x, y: ops.Stack(1)([x, y]), lambda x, y: np.stack([x, y], 1), X, Y),
    case("tile", lambda x: x.tile(2, 1), lambda x: np.tile(x, (2, 1)), X),
    case("view", lambda x: x.view(-1, 1), lambda x: x.reshape(-1, 1), X),
    case("expand", lambda x: x[:, :1].expand(-1, 4), lambda x: x[:, [0] * 4], X),
    case("resize", lambda x: x.resize(4, 4), lambda x: np.append(x, x.dtype.type(0)).reshape(4, 4), X),
    case(
        "searchsorted",
        lambda x, y: x.searchsorted(y, "right"),
        lambda x, y: x.searchsorted(y, "right").astype("int32"),
        *(np.sort(X[0]), Y[0]),
        smooth=False,
    ),
    case(
        "BCEWithLogitsLoss",
        ops.BCEWithLogitsLoss("none"),
        lambda x, t, w, p: w * (p * t * np.logaddexp(0, -x) + (1 - t) * np.logaddexp(0, x)),
        *(X, abs(np.tanh(Y)), abs(Z), abs(Z[0])),
    ),
    case(
        "TripletMarginLoss",
        lambda x, y, z: ops.TripletMarginLoss()(x, y, z, ms.Tensor(1.0)),
        lambda x, y, z: np.maximum(distance(x, y) - distance(x, z) + 1, 0).mean(),
        *(X, Y, Z),
    ),
]
test_table = table_test(ROWS)


@pytest.mark.parametrize("wrap", [lambda function: function, ms.jit])
def test_assert_shows_its_data_only_when_it_fails(wrap, capsys):
    def guarded(x):
        ops.Assert(2)(x.sum() > 0, [x])
        return x + 1

    function = wrap(guarded)
    assert_same(function(ms.Tensor([1, 2, 3])), np.array([2, 3, 4]))
    assert not capsys.readouterr().out
    with pytest.raises(RuntimeError, match="Assert is false"):
        function(ms.Tensor([-7, 2, 3]))
    assert capsys.readouterr().out == "Assert failed, with [-7  2]\n"


def test_scan_takes_a_length_in_place_of_items():
    assert ops.Scan()(lambda count, _: (count + 1, count), 5, None, 2) == (7, [5, 6])
    for items, length in ((None, None), ([1], 2)):
        with pytest.raises(ValueError, match="xs or a length"):
            ops.Scan()(lambda count, _: (count, count), 0, items, length)


def test_questions_about_whole_tensors():
    x, near = ms.Tensor(X), ms.Tensor(X * (1 + 1e-6))
    assert (mint.equal(x, x), mint.equal(x, near), mint.allclose(x, near), mint.allclose(x, x + 1)) == (1, 0, 1, 0)
    assert (ops.shape(x), ops.rank(x), ops.dtype(x), ops.is_complex(x)) == ((3, 5), 2, ms.float32, False)
