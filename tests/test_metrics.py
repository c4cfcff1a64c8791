import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn import metrics as reference

import sporec as ms
from sporec import nn

random = np.random.default_rng(0)
SCORES, LABELS = random.dirichlet(np.ones(4), 40), random.integers(4, size=40)
GUESSES, ONE_HOT = SCORES.argmax(1), np.eye(4)[LABELS]
MARKS = (SCORES > 0.25).astype(float)


def in_two_batches(metric, *inputs):
    metric.update(*(ms.Tensor(x[:7]) for x in inputs))  # which `clear` must forget
    metric.clear()
    metric.update(*(ms.Tensor(x[:15]) for x in inputs))
    metric.update(*(x[15:] for x in inputs))
    return metric.eval()


@pytest.mark.parametrize(
    ("metric", "inputs", "expected"),
    [
        (nn.Accuracy(), (SCORES, LABELS), reference.accuracy_score(LABELS, GUESSES)),
        (nn.Accuracy(), (SCORES, ONE_HOT), reference.accuracy_score(LABELS, GUESSES)),
        (nn.Accuracy().set_indexes([2, 0]), (LABELS, MARKS, SCORES), reference.accuracy_score(LABELS, GUESSES)),
        (nn.Accuracy("multilabel"), (MARKS, ONE_HOT), reference.accuracy_score(ONE_HOT, MARKS)),
        (nn.TopKCategoricalAccuracy(2), (SCORES, LABELS), reference.top_k_accuracy_score(LABELS, SCORES, k=2)),
        (nn.Precision(), (SCORES, LABELS), reference.precision_score(LABELS, GUESSES, average=None)),
        (nn.Recall(), (SCORES, LABELS), reference.recall_score(LABELS, GUESSES, average=None)),
        (nn.Recall("multilabel"), (MARKS, ONE_HOT), (MARKS * ONE_HOT).sum(1)),
        (nn.Fbeta(2), (SCORES, LABELS), reference.fbeta_score(LABELS, GUESSES, beta=2, average=None)),
        (ms.train.F1(), (SCORES, LABELS), reference.f1_score(LABELS, GUESSES, average=None)),
        (nn.MAE(), (SCORES, ONE_HOT), 4 * reference.mean_absolute_error(ONE_HOT, SCORES)),
        (nn.get_metric_fn("mse"), (SCORES, ONE_HOT), 4 * reference.mean_squared_error(ONE_HOT, SCORES)),
        (nn.Loss(), (LABELS,), (LABELS[:15].mean() + LABELS[15:].mean()) / 2),
        (nn.Perplexity(), (SCORES, LABELS), np.exp(reference.log_loss(LABELS, SCORES))),
        (nn.ConfusionMatrix(4), (SCORES, LABELS), reference.confusion_matrix(LABELS, GUESSES)),
        (
            nn.ConfusionMatrix(4, "target"),
            (GUESSES, LABELS),
            reference.confusion_matrix(LABELS, GUESSES, normalize="true"),
        ),
        (
            nn.ConfusionMatrixMetric(True, "mcc"),
            (MARKS, ONE_HOT),
            reference.matthews_corrcoef(ONE_HOT.flat, MARKS.flat),
        ),
        (nn.CosineSimilarity(zero_diagonal=False), (SCORES,), 1 - cdist(SCORES[15:], SCORES[15:], "cosine")),
    ],
)
def test_against_other_libraries(metric, inputs, expected):
    np.testing.assert_allclose(in_two_batches(metric, *inputs), expected)


def test_roc_with_ties():
    false, true, _ = in_two_batches(nn.ROC(4), SCORES.round(1), LABELS)
    areas = [reference.roc_auc_score(at == LABELS, SCORES.round(1)[:, at]) for at in range(4)]
    np.testing.assert_allclose(list(map(nn.auc, false, true)), areas)


def test_small_cases_worked_out():
    assert nn.Dice()(np.array([[1, 1, 0]]), np.array([[1, 0, 0]])) == pytest.approx(2 / 3, 1e-4)
    sentences = [list("abcda")], [[list("abcxay"), list("ada")]]
    assert nn.BleuScore(3)(*sentences) == pytest.approx(np.exp(1 - 6 / 5) * (1 * 3 / 4 * 1 / 3) ** (1 / 3))
    one, two = np.zeros((2, 5, 5), int)
    one[0, 0] = two[0, 1] = two[3, 4] = 1
    assert nn.HausdorffDistance()(one, two, 1) == 5
    assert nn.HausdorffDistance("taxicab", directed=True)(two, one, 1) == 7
    assert nn.MeanSurfaceDistance(True)(one, two, 1) == (1 + 3) / 2
    assert nn.RootMeanSquareDistance(True)(one, two, 1) == pytest.approx(((1 + 13) / 2) ** 0.5)
    assert nn.MeanSurfaceDistance()(one * 0, two, 1) == np.inf
    falls = nn.OcclusionSensitivity(margin=1, n_batch=2)(lambda x: x.sum(1, keepdims=True), [[1.0, 2, 4]], [0])
    assert falls.tolist() == [1, 3, 6]


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: nn.Accuracy().eval(), RuntimeError, "no data"),
        (lambda: nn.Accuracy()(SCORES), ValueError, "got 1"),
        (lambda: nn.Accuracy()(SCORES, LABELS[:3]), ValueError, "shape"),
        (lambda: nn.Accuracy()(SCORES, "labels"), TypeError, "str"),
        (lambda: nn.Recall()(SCORES, LABELS + 1), ValueError, "outside"),
        (lambda: nn.Precision("multilabel")(SCORES, ONE_HOT), ValueError, "0 and 1"),
        (lambda: nn.get_metric_fn("speed"), KeyError, "accuracy"),
    ],
)
def test_bad_input(make, error, words):
    with pytest.raises(error, match=words):
        make()
