import numpy as np
import pytest
from scipy import special
from support import assert_compiles_like_eager, assert_same, assert_slopes, open_sizes, sample, tensors, weighed

import sporec as ms
from sporec import nn, ops

X, Y, Z = (sample((4, 3), "float64", seed) for seed in range(3))
SHARES, CHANCES, LOGS = special.softmax(Y, 1), special.expit(X), special.log_softmax(X, 1)
LABELS, SIGNS, WEIGHT = np.int32([2, 0, 1, 2]), np.float64([1, -1, -1, 1]), np.float64([0.5, 1, 2])
ROWS, GAP, KEPT = np.arange(4), np.abs(X - Y), np.array([1, 0, 1, 1])
PICKED, IMAGES, PIXELS = LOGS[ROWS, LABELS], sample((2, 3, 2), "float64"), np.uint8([[0, 2], [1, 1]])
COSINE = (X * Y).sum(1) / np.linalg.norm(X, axis=1) / np.linalg.norm(Y, axis=1)
W = ms.Tensor(WEIGHT)


def hinge(x):
    return np.maximum(x, 0)


def distance(a, b, order=2):
    return np.linalg.norm(a - b, order, axis=1)


def binary(positive=1):
    return -positive * SHARES * np.log(CHANCES) - (1 - SHARES) * np.log(1 - CHANCES)


def dice(x, y, axis=None):
    return 1 - 2 * (x * y).sum(axis) / ((x**2 + y**2).sum(axis) + 1e-5)


def listed_margin(scores, listed):
    return sum(hinge(1 - scores[j] + scores[i]) for j in listed for i in range(3) if i not in listed) / 3


CASES = {
    "l1": (nn.L1Loss("sum"), (X, Y), GAP.sum()),
    "mae": (nn.MAELoss(), (X, Y[0]), np.abs(X - Y[0]).mean()),
    "mse": (nn.MSELoss("none"), (X, Y), GAP**2),
    "rmse": (nn.RMSELoss(), (X, Y), np.sqrt((GAP**2).mean())),
    "smooth": (nn.SmoothL1Loss(0.5), (X, Y), np.where(GAP < 0.5, GAP**2, GAP - 0.25)),
    "huber": (nn.HuberLoss(delta=0.7), (X, Y), special.huber(0.7, GAP).mean()),
    "gaussian": (
        nn.GaussianNLLLoss(full=True),
        (X, Y, SHARES),
        (np.log(2 * np.pi * SHARES) + GAP**2 / SHARES).mean() / 2,
    ),
    "poisson": (nn.PoissonNLLLoss(), (X, SHARES), (np.exp(X) - SHARES * X).mean()),
    "labels": (nn.CrossEntropyLoss(), (X, LABELS), -PICKED.mean()),
    "shares": (
        nn.CrossEntropyLoss(W, label_smoothing=0.3),
        (X, SHARES),
        -(LOGS * WEIGHT * (0.7 * SHARES + 0.1)).sum() / 4,
    ),
    "ignored": (
        nn.CrossEntropyLoss(W, 0, label_smoothing=0.3),
        (X, LABELS),
        -(0.7 * PICKED * WEIGHT[LABELS] + 0.1 * LOGS @ WEIGHT) @ KEPT / (WEIGHT[LABELS] @ KEPT),
    ),
    "pixels": (
        nn.CrossEntropyLoss(reduction="none"),
        (IMAGES, PIXELS),
        -np.take_along_axis(special.log_softmax(IMAGES, 1), PIXELS[:, None], 1)[:, 0],
    ),
    "nll": (nn.NLLLoss(reduction="sum"), (LOGS, np.where(KEPT, LABELS, -100)), -PICKED @ KEPT),
    "sparse": (nn.SoftmaxCrossEntropyWithLogits(True), (X, LABELS), -PICKED),
    "dense": (nn.SoftmaxCrossEntropyWithLogits(reduction="mean"), (X, SHARES), -(LOGS * SHARES).sum() / 4),
    "focal": (nn.FocalLoss(W), (X, LABELS[:, None]), -(WEIGHT[LABELS] * (1 - np.exp(PICKED)) ** 2 * PICKED).mean()),
    "dice": (nn.DiceLoss(), (CHANCES, SHARES), dice(CHANCES, SHARES)),
    "dices": (nn.MultiClassDiceLoss(ignore_indiex=0), (X, SHARES), dice(np.exp(LOGS), SHARES, 0)[1:].sum() / 3),
    "bce": (nn.BCELoss(W), (CHANCES, SHARES), (WEIGHT * binary()).mean()),
    "bce logits": (nn.BCEWithLogitsLoss("none", pos_weight=W), (X, SHARES), binary(WEIGHT)),
    "multilabel": (nn.MultiLabelSoftMarginLoss(reduction="none"), (X, SHARES), binary().mean(1)),
    "kl": (nn.KLDivLoss("batchmean"), (LOGS, SHARES), special.rel_entr(SHARES, np.exp(LOGS)).sum() / 4),
    "soft margin": (nn.SoftMarginLoss(), (X, np.sign(Y)), np.log1p(np.exp(-X * np.sign(Y))).mean()),
    "hinge": (nn.HingeEmbeddingLoss(), (X, np.sign(Y)), np.where(Y > 0, X, hinge(1 - X)).mean()),
    "ranking": (nn.MarginRankingLoss(0.2), (X, Y, np.sign(Z)), hinge(0.2 - np.sign(Z) * (X - Y)).mean()),
    "cosine": (
        nn.CosineEmbeddingLoss(-0.5),
        (X, Y, SIGNS),
        np.where(SIGNS > 0, 1 - COSINE, hinge(COSINE + 0.5)).mean(),
    ),
    "margins": (nn.MultiMarginLoss(2), (X, LABELS), (hinge(1 - X[ROWS, LABELS, None] + X) ** 2).mean() - 1 / 3),
    "lists": (
        nn.MultilabelMarginLoss("sum"),
        (X[:2], np.int32([[2, 0, -1], [1, -1, 0]])),
        listed_margin(X[0], [2, 0]) + listed_margin(X[1], [1]),
    ),
    "triplet": (
        nn.TripletMarginLoss(3, True, 0.0),
        (X, Y, Z),
        hinge(1 + distance(X, Y, 3) - np.minimum(distance(X, Z, 3), distance(Y, Z, 3))).mean(),
    ),
    "distances": (nn.TripletMarginWithDistanceLoss(), (X, Y, Z), hinge(1 + distance(X, Y) - distance(X, Z)).mean()),
}


@pytest.mark.parametrize("name", CASES)
def test_values_and_gradients(name):
    loss, args, want = CASES[name]
    got = loss(*tensors(args))
    assert got.shape == np.shape(want)
    np.testing.assert_allclose(got.asnumpy(), want, rtol=1e-9)
    assert_slopes(weighed(loss), [ms.grad(weighed(loss))(*tensors(args))], args, [0])
    assert_compiles_like_eager(lambda *args: ms.value_and_grad(loss)(*args), args)


def test_float16_is_summed_in_float32():
    large = ms.Tensor(np.full(100, 200, np.float16))
    assert_same(ops.mse_loss(large, 0 * large), np.float16(40_000))


def test_extreme_inputs_give_finite_losses_and_gradients():
    def results(loss, x, y):
        return [part.tolist() for part in ms.value_and_grad(loss)(ms.Tensor(x), ms.Tensor(y))]

    assert results(nn.CrossEntropyLoss(), [[1e4, -np.inf, 0.0]], [2]) == [1e4, [[1, 0, -1]]]
    assert results(nn.BCELoss(), [0.0, 1.0], [0.0, 1.0]) == [0, [0, 0]]
    assert results(nn.BCEWithLogitsLoss("sum"), [-200.0, 200.0], [1.0, 1.0]) == [200, [-1, 0]]
    assert results(nn.BCEWithLogitsLoss(), [0.0], [1.0])[1] == [-0.5]
    assert results(nn.KLDivLoss("sum"), [-1.0, -2.0], [0.0, 1.0]) == [2, [0, -1]]


@pytest.mark.parametrize("label", [3, -1])
def test_a_label_out_of_range_is_an_error(label):
    gradient = ms.grad(nn.CrossEntropyLoss())
    for function in (gradient, ms.jit(lambda x, y: gradient(x, y), open_sizes((X, LABELS)))):
        assert_same(function(*tensors((X, LABELS))), (np.exp(LOGS) - np.eye(3)[LABELS]) / 4)
        with pytest.raises(ValueError, match="out of range for 3 classes"):
            function(ms.Tensor(X), ms.Tensor([0, label, 1, 1], ms.int32))


def test_bad_arguments():
    with pytest.raises(ValueError, match="reduction"):
        nn.MSELoss("average")
    with pytest.raises(TypeError, match="must be integers"):
        ops.cross_entropy(*tensors((X, SIGNS)))
    with pytest.raises(ValueError, match="must have the shape"):
        ops.binary_cross_entropy(*tensors((CHANCES[:, :1], SHARES[:, 0])))


def test_a_subclass_reduces_with_get_loss(graph_mode):
    class Cubic(nn.LossBase):
        def construct(self, x, y):
            return self.get_loss(ops.abs(x - y) ** 3, 2.0)

    assert_same(Cubic("sum")(*tensors((X, Y))), 2 * (GAP**3).sum())


def test_operator_classes():
    x, shares, labels = tensors((X, SHARES, LABELS))
    assert_same(ops.SoftmaxCrossEntropyWithLogits()(x, shares), (-(LOGS * SHARES).sum(1), np.exp(LOGS) - SHARES))
    assert_same(ops.SparseSoftmaxCrossEntropyWithLogits(True)(x, labels), (np.exp(LOGS) - np.eye(3)[LABELS]) / 4)
    assert_same(ops.NLLLoss("sum")(x, labels, W), (-X[ROWS, LABELS] @ WEIGHT[LABELS], WEIGHT[LABELS].sum()))
    assert_same(ops.SigmoidCrossEntropyWithLogits()(x, shares), binary())
