"""CTC, against a sum over every path; and the LSTM operator, against a loop."""

import itertools

import numpy as np
import pytest
from scipy import special
from support import assert_same, sample, tensors
from table import case, table_test
from window_references import slope

import sporec as ms
from sporec import nn, ops

SCORES, LENGTHS, COUNTS = sample((4, 2, 3)), np.int32([4, 3]), np.int32([2, 1])
LOGS, TARGETS, DY = special.log_softmax(SCORES, 2), np.int32([[1, 1], [2, 0]]), np.float32([2, -1])
PLACES, VALUES = np.int64([[0, 0], [0, 1], [1, 0]]), np.int32([1, 1, 0])


def collapsed(path, blank, merges=True):
    return [label for label in ([key for key, _ in itertools.groupby(path)] if merges else path) if label != blank]


def losses(logs, labellings=([1, 1], [2]), blank=0, merges=True):
    def loss(row, labels):
        paths = itertools.product(range(3), repeat=LENGTHS[row])
        fitting = [path for path in paths if collapsed(path, blank, merges) == labels]
        return -special.logsumexp([logs[range(len(path)), row, path].sum() for path in fitting])

    return np.array([loss(*entry) for entry in enumerate(labellings)], logs.dtype)


def with_slope(*how):
    def of_scores(x):
        return losses(special.log_softmax(x, 2), *how)

    return lambda x, *_: (of_scores(x), slope(of_scores, x, 1))


def decoded(x, lengths):
    rows = [collapsed(x[:length, row].argmax(1), 2) for row, length in enumerate(lengths)]
    places = [(row, at) for row, labels in enumerate(rows) for at in range(len(labels))]
    scores = [[-x[:length, row].max(1).sum()] for row, length in enumerate(lengths)]
    return np.int64(places), np.concatenate(rows), np.int64([2, max(map(len, rows))]), np.float32(scores)


def ctc_gradient(dy, x, *rest):
    logs = ops.log_softmax(x)
    return ops.CTCLossV2Grad(0)(dy, logs, *rest, *ops.CTCLossV2()(logs, *rest))


def lstm(x, h, c, weights, layers, ways):
    flat, (shown, size), h, c = iter(weights.ravel()), (h.shape[2], c.shape[2]), h.copy(), c.copy()

    def read(*shape):
        return [np.fromiter(flat, np.float32, np.prod(shape)).reshape(shape) for _ in range(ways)]

    for layer in range(layers):
        feeds, recalls = read(4 * size, x.shape[2]), read(4 * size, shown)
        projections = read(shown, size) if shown < size else [np.eye(size)] * ways
        biases, y = read(4 * size), np.zeros((*x.shape[:2], ways, shown), np.float32)
        for way, step in itertools.product(range(ways), range(len(x))):
            at, time = layer * ways + way, -1 - step if way else step
            admit, keep, new, show = np.split(x[time] @ feeds[way].T + h[at] @ recalls[way].T + biases[way], 4, 1)
            c[at] = special.expit(keep) * c[at] + special.expit(admit) * np.tanh(new)
            y[time, :, way] = h[at] = (special.expit(show) * np.tanh(c[at])) @ projections[way].T
        x = y.reshape(*x.shape[:2], -1)
    return x, h, c


CTC = TARGETS, LENGTHS, COUNTS
test_table = table_test(
    [
        case(
            "CTCLossV2",
            lambda x, *rest: ops.CTCLossV2()(ops.log_softmax(x), *rest)[0],
            lambda *_: losses(LOGS),
            SCORES,
            *CTC,
        ),
        case(
            "nn.CTCLoss",
            lambda x: nn.CTCLoss()(ops.log_softmax(x), ms.Tensor(TARGETS), (4, 3), (2, 1)),
            lambda x: (losses(LOGS) / np.float32(COUNTS)).mean(),
            SCORES,
        ),
        case(
            "CTCLossV2Grad",
            ctc_gradient,
            lambda dy, x, *_: slope(lambda x: losses(special.log_softmax(x, 2)), x, dy),
            *(DY, SCORES, *CTC),
            smooth=False,
        ),
        case("CTCLoss", ops.CTCLoss(), with_slope(([1, 1], [0]), 2), SCORES, PLACES, VALUES, LENGTHS, smooth=False),
        case(
            "CTCLoss collapsed",
            ops.CTCLoss(True, False),
            with_slope(([1], [0]), 2, False),
            *(SCORES, PLACES, VALUES, LENGTHS),
            smooth=False,
        ),
        case("CTCGreedyDecoder", ops.CTCGreedyDecoder(), decoded, SCORES, LENGTHS),
        case(
            "LSTM",
            lambda *args: ops.LSTM(3, 2, 2, True, True, 0.0)(*args)[:3],
            lambda *args: lstm(*args, 2, 2),
            *(SCORES, sample((4, 2, 2)), sample((4, 2, 2), seed=1), sample((208, 1, 1))),
        ),
        case(
            "LSTM projected",
            lambda *args: ops.LSTM(3, 3, 1, True, False, 0.0, 2)(*args)[:3],
            lambda *args: lstm(*args, 1, 1),
            *(SCORES, sample((1, 2, 2)), sample((1, 2, 3)), sample((78, 1, 1))),
        ),
    ],
    one_in=64,
)


@pytest.mark.parametrize(("zero_infinity", "want"), [(False, np.inf), (True, 0)])
def test_labels_that_cannot_fit(zero_infinity, want):
    def loss(logs):
        return ops.ctc_loss(logs, ms.Tensor(TARGETS), (2, 3), (2, 1), 0, "none", zero_infinity)[0]

    values, gradient = ms.value_and_grad(loss)(ms.Tensor(LOGS))
    assert values[0] == want and np.isfinite(gradient.asnumpy()).all()
    assert not (zero_infinity and gradient[:, 0].any())


def test_lengths_and_labels_are_checked():
    with pytest.raises(ValueError, match="input_lengths must lie in 0 to 4"):
        ops.ctc_loss(*tensors((LOGS, TARGETS, LENGTHS + 1, COUNTS)))
    with pytest.raises(ValueError, match="out of range for 3 classes"):
        ops.ctc_loss(*tensors((LOGS, TARGETS + 1, LENGTHS, COUNTS)))


def test_a_recurrent_layer_lists_its_weights_and_takes_others(graph_mode):
    first, second = (nn.GRU(3, 2, has_bias=False, bidirectional=True) for _ in range(2))
    assert [weight.name for weight in first.w_hh_list] == ["weight_hh_l0", "weight_hh_l0_reverse"]
    assert not first.b_ih_list
    second(x := ms.Tensor(SCORES))
    second.w_ih_list, second.w_hh_list = first.w_ih_list, first.w_hh_list
    assert_same(second(x), first(x))
    assert list(map(id, second.trainable_params())) == list(map(id, first.trainable_params()))
    with pytest.raises(ValueError, match="a parameter for each"):
        second.w_ih_list = first.w_ih_list[:1]
