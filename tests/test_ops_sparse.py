"""Sparse tensors and the operators on their parts, against dense arrays and SciPy's matrices."""

import pickle

import numpy as np
import pytest
import scipy.sparse
import scipy.special
from support import assert_same, sample
from table import case, table_test

import sporec as ms
from sporec import nn, ops
from sporec.ops.operations import sparse_ops

SHAPE, DENSE = (4, 5), sample((4, 5))
PLACES = np.array([[0, 1], [0, 4], [2, 0], [2, 1], [2, 3], [3, 3]])
OTHERS = np.array([[0, 1], [1, 2], [3, 3], [3, 4]])
VALUES, MORE = sample((6,)), sample((4,), seed=1)
BATCHED = np.c_[[0, 0, 0, 1, 1, 1], PLACES]


def dense(values, places=PLACES, shape=SHAPE):
    result = np.zeros(shape, values.dtype)
    np.add.at(result, tuple(places.T), values)
    return result


def listed(x):
    """The places and values of what is not zero, and the shape."""
    return np.argwhere(x), x[x != 0], np.array(x.shape)


def by_rows(x):
    matrix = scipy.sparse.csr_array(x)
    return matrix.indptr.astype("int64"), matrix.indices.astype("int64"), matrix.data


def batch_by_rows(x):
    pointers, columns, values = zip(*map(by_rows, x), strict=True)
    counts = np.cumsum([0, *map(len, values)])
    return np.array(x.shape), counts, np.concatenate(pointers), np.concatenate(columns), np.concatenate(values)


def stored_softmax(x):
    return np.concatenate([scipy.special.softmax(row[row != 0]) for row in x.reshape(-1, x.shape[-1]) if row.any()])


def parts(values, places=PLACES, shape=SHAPE):
    return ms.Tensor(places), values, ms.Tensor(shape)


def coo(values, places=PLACES):
    return ms.COOTensor(ms.Tensor(places), values, SHAPE)


POINTERS, OTHER_POINTERS = (by_rows(dense(np.ones(len(places)), places))[0] for places in (PLACES, OTHERS))


def csr(values, places=PLACES, pointers=POINTERS):
    return ms.CSRTensor(ms.Tensor(pointers), ms.Tensor(places)[:, 1], values, SHAPE)


def batch_parts(values):
    return sparse_ops.SparseTensorToCSRSparseMatrix()(*parts(values, BATCHED, (2, *SHAPE)))


def batch(values):
    return dense(values, BATCHED, (2, *SHAPE))


REPEATED = PLACES[[5, 1, 5, 0, 2, 1]]
CLASSES = [
    case(
        "to_dense",
        lambda v: (coo(v, REPEATED).to_dense(), ops.csr_to_dense(csr(v)), nn.SparseToDense()(ops.csr_to_coo(csr(v)))),
        lambda v: (dense(v, REPEATED), dense(v), dense(v)),
        VALUES,
    ),
    case(
        "RowTensor",
        lambda x: ms.RowTensor(ms.Tensor([2, 0]), x, (3, 5)).to_dense(),
        lambda x: np.stack([x[1], x[0] * 0, x[0]]),
        DENSE[:2],
    ),
    case(
        "coalesce",
        lambda v: coo(v, REPEATED).coalesce().to_csr().to_tuple()[:3],
        lambda v: by_rows(dense(v, REPEATED)),
        VALUES,
    ),
    case(
        "from dense",
        lambda x: (x.to_coo().indices, ops.dense_to_sparse_csr(x).indptr, x.to_csr().values),
        lambda x: (PLACES.astype("int32"), POINTERS.astype("int32"), VALUES),
        dense(VALUES),
        smooth=False,
    ),
    case(
        "sums",
        lambda v, w: (
            ops.coo_add(coo(v), coo(w, OTHERS), ms.Tensor(0.0)).to_dense(),
            ops.csr_add(csr(v), csr(w, OTHERS, OTHER_POINTERS), ms.Tensor(2.0), ms.Tensor(-1.0)).to_dense(),
            ops.csr_reduce_sum(csr(v), 1),
        ),
        lambda v, w: (dense(v) + dense(w, OTHERS), dense(v) * 2 - dense(w, OTHERS), dense(v).sum(1, keepdims=True)),
        *(VALUES, MORE),
    ),
    case(
        "with a dense tensor",
        lambda v, x: (csr(v).mm(x.T), ops.csr_mv(csr(v), x.T[:, :1]), ops.csr_mul(csr(v), x).values),
        lambda v, x: (dense(v) @ x.T, dense(v) @ x.T[:, :1], v * x[tuple(PLACES.T)]),
        *(VALUES, DENSE),
    ),
    case(
        "arithmetic",
        lambda v, x: ((coo(v) * x - coo(v) / 2).to_dense(), coo(v) + x, (csr(v) - csr(v) * 3).to_dense()),
        lambda v, x: (dense(v) * (x - 0.5), dense(v) + x, dense(v) * -2),
        *(VALUES, DENSE),
    ),
    case("csr_div", lambda v, x: ops.csr_div(csr(v), x), lambda v, x: v / x[0, PLACES[:, 1]], VALUES, DENSE[:1]),
    case(
        "csr_mm",
        lambda v, w: ops.csr_mm(csr(v), csr(w, OTHERS, OTHER_POINTERS), trans_a=True).to_tuple()[:3],
        lambda v, w: by_rows(dense(v).T @ dense(w, OTHERS)),
        *(VALUES, MORE),
    ),
    case("csr_softmax", lambda v: ops.csr_softmax(csr(v), v.dtype).values, lambda v: stored_softmax(dense(v)), VALUES),
    case(
        "coo_concat",
        lambda v, w: ops.coo_concat([coo(v), coo(w, OTHERS)], 1).to_tuple()[:2],
        lambda v, w: listed(np.c_[dense(v), dense(w, OTHERS)])[:2],
        *(VALUES, MORE),
    ),
    case(
        "on values",
        lambda v: (ops.coo_tanh(coo(v)).values, ops.csr_relu(csr(v)).values),
        lambda v: (np.tanh(v), np.maximum(v, 0)),
        VALUES,
    ),
]


def either(v, w, extreme):
    places = np.unique(np.r_[PLACES, OTHERS], axis=0)
    return places, extreme(dense(v), dense(w, OTHERS))[tuple(places.T)]


PARTS = [
    case(
        "Coalesce",
        lambda v: ops.Coalesce()(ms.Tensor(REPEATED).T, v, ms.Tensor(SHAPE))[:2],
        lambda v: (listed(dense(v, REPEATED))[0].T, listed(dense(v, REPEATED))[1]),
        VALUES,
    ),
    case(
        "SparseReorder",
        lambda v, at: sparse_ops.SparseReorder()(at, v, ms.Tensor(SHAPE)),
        lambda v, at: (PLACES, v[::-1]),
        *(VALUES, PLACES[::-1]),
    ),
    case(
        "SparseToDense",
        lambda v: (
            ops.SparseToDense()(ms.Tensor(PLACES), v, SHAPE),
            sparse_ops.SparseToDenseV2()(ms.Tensor(PLACES), ms.Tensor(SHAPE), v, ms.Tensor(7, v.dtype)),
        ),
        lambda v: (dense(v), np.where(dense(v) != 0, dense(v), np.float32(7))),
        VALUES,
    ),
    case(
        "dense results",
        lambda v, x: (
            ops.SparseTensorDenseAdd()(*parts(v), x),
            nn.SparseTensorDenseMatmul(True)(*parts(v), x),
            sparse_ops.SparseAddmm()(*parts(v), x.T, x[:, :4], x[0, :1], x[1, :1]),
        ),
        lambda v, x: (dense(v) + x, dense(v).T @ x, dense(v) @ x.T * x[0, 0] + x[:, :4] * x[1, 0]),
        *(VALUES, DENSE),
    ),
    case(
        "by element",
        lambda v, x: tuple(
            getattr(sparse_ops, f"SparseDenseCwise{way}")()(*parts(v), x) for way in ("Add", "Mul", "Div")
        ),
        lambda v, x: tuple(way(v, x[PLACES[:, 1]]) for way in (np.add, np.multiply, np.divide)),
        *(VALUES, DENSE[0]),
    ),
    case(
        "extremes",
        lambda v, w: (
            *sparse_ops.SparseSparseMaximum()(*parts(v), *parts(w, OTHERS)),
            *sparse_ops.SparseSparseMinimum()(*parts(v), *parts(w, OTHERS)),
        ),
        lambda v, w: (*either(v, w, np.maximum), *either(v, w, np.minimum)),
        *(VALUES, MORE),
    ),
    case(
        "SparseAdd",
        lambda v, w: sparse_ops.SparseAdd()(*parts(v), *parts(w, OTHERS), ms.Tensor(0.5)),
        lambda v, w: listed(dense(v[1:], PLACES[1:]) + dense(w[1:], OTHERS[1:])),
        *(VALUES, np.array([0.25 - VALUES[0], 0.125, 5, 1], "float32")),
    ),
    case(
        "SparseConcat",
        lambda v, w: sparse_ops.SparseConcat(-1)(*zip(parts(v), parts(w, OTHERS), strict=True)),
        lambda v, w: listed(np.c_[dense(v), dense(w, OTHERS)]),
        *(VALUES, MORE),
    ),
    case(
        "SparseSlice",
        lambda v: ops.SparseSlice()(*parts(v), ms.Tensor([1, 1]), ms.Tensor([2, 9])),
        lambda v: listed(dense(v)[1:3, 1:]),
        VALUES,
    ),
    case(
        "SparseSplit",
        lambda v: sparse_ops.SparseSplit(2)(ms.Tensor(1), *parts(v)),
        lambda v: sum(zip(listed(dense(v)[:, :3]), listed(dense(v)[:, 3:]), strict=True), ()),
        VALUES,
    ),
    case(
        "SparseMatrixAdd",
        lambda v: sparse_ops.SparseMatrixAdd()(*batch_parts(v), *batch_parts(v * v), v[0], v[1]),
        lambda v: batch_by_rows(batch(v * v[0] + v * v * v[1])),
        VALUES,
    ),
    case(
        "SparseReshape",
        lambda at: sparse_ops.SparseReshape()(at, ms.Tensor(SHAPE), ms.Tensor([2, -1, 2])),
        lambda at: listed(dense(VALUES).reshape(2, -1, 2))[::2],
        PLACES,
    ),
    case("SparseSoftmax", lambda v: sparse_ops.SparseSoftmax()(*parts(v)), lambda v: stored_softmax(dense(v)), VALUES),
    case(
        "SparseFillEmptyRows",
        lambda v: sparse_ops.SparseFillEmptyRows()(*parts(v), ms.Tensor(7, v.dtype)),
        lambda v: (
            np.insert(PLACES, 2, [1, 0], 0),
            np.insert(v, 2, 7),
            np.arange(4) == 1,
            np.array([0, 1, 3, 4, 5, 6]),
        ),
        VALUES,
    ),
    case("to rows", batch_parts, lambda v: batch_by_rows(batch(v)), VALUES),
    case(
        "dense to rows",
        lambda x: sparse_ops.DenseToCSRSparseMatrix()(x, ms.Tensor(BATCHED)),
        batch_by_rows,
        batch(VALUES),
    ),
    case(
        "from rows",
        lambda v: (
            *sparse_ops.CSRSparseMatrixToSparseTensor()(*batch_parts(v)),
            sparse_ops.CSRSparseMatrixToDense()(*batch_parts(v)),
            sparse_ops.SparseMatrixNNZ()(*batch_parts(v)),
        ),
        lambda v: (*listed(batch(v)), batch(v), np.array([3, 3], "int32")),
        VALUES,
    ),
    case(
        "SparseMatrixTranspose",
        lambda v: sparse_ops.SparseMatrixTranspose()(*batch_parts(v)),
        lambda v: batch_by_rows(batch(v).swapaxes(1, 2)),
        VALUES,
    ),
    case(
        "SparseMatrixSoftmax",
        lambda v: sparse_ops.SparseMatrixSoftmax(v.dtype)(*batch_parts(v))[4],
        lambda v: stored_softmax(batch(v)),
        VALUES,
    ),
]

test_table = table_test(CLASSES + PARTS)


def test_every_function_of_the_stored_values_keeps_the_places():
    values = ms.Tensor(abs(VALUES) / 4)
    names = [name[4:] for name in dir(ops) if name.startswith("coo_") and name not in ("coo_add", "coo_concat")]
    assert len(names) > 30
    for name in names:
        for prefix, make in (("coo", coo), ("csr", csr)):
            result = getattr(ops, f"{prefix}_{name}")(make(values))
            assert_same(result.values, getattr(ops, name)(values))
            assert_same(result.indices, make(values).indices)


def test_a_sparse_tensor_enters_and_leaves_compiled_code():
    @ms.jit
    def doubled_or_turned(x):
        return ms.COOTensor(x.indices, x.values * 2, x.shape) if x.values[0] > 0 else -x

    for values, factor in ((abs(VALUES), 2), (-abs(VALUES), -1)):
        assert_same(doubled_or_turned(coo(ms.Tensor(values))).to_dense(), dense(values * factor))
    assert not ms.explain(doubled_or_turned, coo(ms.Tensor(VALUES))).fallbacks


def test_a_map_takes_a_sparse_tensor_whole():
    stored = ops.MultitypeFuncGraph("stored")
    stored.register("COOTensor")(lambda x: x.size)
    assert ops.HyperMap()(stored, (coo(ms.Tensor(VALUES)), coo(ms.Tensor(MORE), OTHERS))) == (6, 4)


def test_a_sparse_tensor_can_be_pickled():
    assert_same(pickle.loads(pickle.dumps(csr(ms.Tensor(VALUES)))).to_dense(), dense(VALUES))


BAD_CALLS = [
    (TypeError, "integers", lambda v: ms.COOTensor(v, v, SHAPE)),
    (ValueError, "indices must have", lambda v: coo(v, OTHERS)),
    (ValueError, "indptr must have", lambda v: csr(v, PLACES, POINTERS[1:])),
    (IndexError, "out of range", lambda v: coo(v, PLACES + 1).to_dense()),
    (TypeError, "expected a CSRTensor", lambda v: ops.csr_abs(coo(v))),
    (ValueError, "cannot multiply", lambda v: ops.csr_mm(csr(v), csr(v))),
    (ValueError, "in order", lambda v: sparse_ops.SparseToDenseV2()(ms.Tensor(REPEATED), SHAPE, v, v[0])),
    (ValueError, "as many", lambda v: sparse_ops.SparseReshape()(*parts(v)[::2], ms.Tensor([3, -1]))),
]


@pytest.mark.parametrize(("kind", "words", "call"), BAD_CALLS)
def test_bad_arguments(kind, words, call):
    with pytest.raises(kind, match=words):
        call(ms.Tensor(VALUES))
