"""Sparse tensors, distributions and eigenvalues, against SciPy."""

import numpy as np
import pytest
import scipy.stats
from support import assert_same, sample

import sporec as ms
from sporec.nn.probability import distribution
from sporec.scipy import linalg

DENSE = np.array([[0, 0, 0], [2, 0, -3], [0, 0, 0], [0, 5, 0], [0, 0, 0]], "float32")
MODES = pytest.mark.parametrize("wrap", [lambda f: f, lambda f: ms.jit(f, fullgraph=True)], ids=["eager", "compiled"])


@MODES
def test_sparse_tensors_convert_and_multiply(wrap):
    def function(places, values, matrix):
        rows = ms.COOTensor(places, values, DENSE.shape).to_csr()
        repeated = ms.RowTensor(places[:, 0], matrix, (5, 2))
        return rows.indptr, rows.abs().to_dense(), rows.mm(matrix), rows.mv(matrix[:, :1]), repeated.to_dense()

    matrix, summed = sample((3, 2)), np.zeros((5, 2), "float32")
    np.add.at(summed, [3, 1, 1], matrix)
    got = wrap(function)(ms.Tensor([[3, 1], [1, 2], [1, 0]]), ms.Tensor([5.0, -3.0, 2.0]), ms.Tensor(matrix))
    assert_same(got, (np.array([0, 0, 2, 2, 3, 3]), abs(DENSE), DENSE @ matrix, DENSE @ matrix[:, :1], summed))


def test_sparse_parts_must_fit():
    with pytest.raises(ValueError, match="indptr"):
        ms.CSRTensor(ms.Tensor([0, 1]), ms.Tensor([0]), ms.Tensor([1.0]), (2, 2))
    with pytest.raises(TypeError, match="integers"):
        ms.COOTensor(ms.Tensor([[0.0, 1.0]]), ms.Tensor([1.0]), (2, 2))
    with pytest.raises(IndexError):
        ms.COOTensor(ms.Tensor([[0, 2]]), ms.Tensor([1.0]), (2, 2)).to_dense()


@pytest.mark.parametrize(
    ("name", "parameters", "reference"),
    [
        ("Normal", (1, 2), scipy.stats.norm(1, 2)),
        ("Cauchy", (1, 2), scipy.stats.cauchy(1, 2)),
        ("Logistic", (1, 2), scipy.stats.logistic(1, 2)),
        ("Uniform", (-1, 3), scipy.stats.uniform(-1, 4)),
        ("Exponential", (4,), scipy.stats.expon(0, 0.25)),
    ],
)
def test_distributions(name, parameters, reference):
    cls = getattr(distribution, name)
    given, bare, x = cls(*parameters, seed=1, dtype=ms.float64), cls(dtype=ms.float64), np.array([-9, -0.5, 0.3, 2, 7])
    names = {"prob": "pdf", "log_prob": "logpdf", "cdf": "cdf", "survival_function": "sf", "log_cdf": "logcdf"}

    def function(x):
        return [getattr(given, own)(x) for own in names] + [bare("log_survival", x, *parameters)]

    want = [getattr(reference, theirs)(x) for theirs in (*names.values(), "logsf")]
    assert_same(function(ms.Tensor(x)), want)
    assert_same(ms.jit(function, fullgraph=True)(ms.Tensor(x)), want)
    assert_same(given.entropy(), np.array(reference.entropy(), "float64"))
    if name != "Cauchy":
        assert_same([given.mean(), given.sd()], [reference.mean(), reference.std()])
    assert scipy.stats.kstest(given.sample((2000,)).asnumpy(), reference.cdf).pvalue > 0.001
    with pytest.raises(TypeError, match="constructor"):
        bare.prob(0.0)
    with pytest.raises(ValueError, match="positive"):
        cls(*parameters[:-1], -2)


@MODES
def test_eigh_reads_one_triangle(wrap):
    matrix = sample((4, 4), "float64")
    values, vectors = (x.asnumpy() for x in wrap(linalg.eigh)(ms.Tensor(matrix)))
    np.testing.assert_allclose(np.tril(vectors * values @ vectors.T), np.tril(matrix), atol=1e-12)
    assert_same(wrap(linalg.eigh)(ms.Tensor(matrix.T), lower=False, eigvals_only=True), values)
    assert ms.explain(linalg.eigh, ms.Tensor(matrix)).fallbacks[0].startswith("eigh")
