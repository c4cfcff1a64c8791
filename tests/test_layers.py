"""Each layer, eagerly and compiled, against NumPy and SciPy in float64."""

import itertools
import math
from collections import OrderedDict

import numpy as np
import pytest
from scipy import signal, special, stats
from support import assert_same, open_sizes, sample, tensors

import sporec as ms
from sporec import nn, ops
from sporec.common import initializer as init
from sporec.errors import CompileError


def randomised(layer):
    """Gives every parameter values that tell it from the others. Returns them by path."""
    values = {}
    for seed, (path, parameter) in enumerate(layer.parameters_and_names(), 1):
        value = sample(parameter.shape, seed=seed) / 2
        parameter.set_data(abs(value) + 0.1 if "variance" in path else value)
        values[path] = parameter.asnumpy().astype(np.float64)
    return values


def narrowed(want):
    if isinstance(want, tuple):
        return tuple(map(narrowed, want))
    return want.astype(np.float32) if want.dtype.kind == "f" else want


def check(layer, args, want, signature=None):
    assert_same(layer(*tensors(args)), narrowed(want))
    assert_same(ms.jit(lambda *xs: layer(*xs), input_signature=signature)(*tensors(args)), narrowed(want))


def channels(values, x):
    return values.reshape(-1, *[1] * (x.ndim - 2))


ACTIVATIONS = [
    (nn.ReLU6(), lambda x: np.clip(x, 0, 6)),
    (nn.LeakyReLU(), lambda x: np.maximum(x, x / 5)),
    (nn.ELU(), lambda x: np.where(x > 0, x, np.expm1(x))),
    (nn.CELU(2.0), lambda x: np.where(x > 0, x, 2 * np.expm1(x / 2))),
    (nn.SeLU(), lambda x: 1.050701 * np.where(x > 0, x, 1.673263 * np.expm1(x))),
    (nn.get_activation("silu"), lambda x: x * special.expit(x)),
    (nn.FastGelu(), lambda x: x * special.expit(1.702 * x)),
    (nn.HSigmoid(), lambda x: np.interp(x, [-3, 3], [0, 1])),
    (nn.HSwish(), lambda x: x * np.interp(x, [-3, 3], [0, 1])),
    (nn.Hardtanh(-2, 1), lambda x: np.clip(x, -2, 1)),
    (nn.Mish(), lambda x: x * np.tanh(np.logaddexp(0, x))),
    (nn.Softplus(), lambda x: np.logaddexp(0, x)),
    (nn.Softsign(), lambda x: x / (1 + abs(x))),
    (nn.LogSigmoid(), special.log_expit),
    (nn.SoftShrink(), lambda x: np.sign(x) * np.maximum(abs(x) - 0.5, 0)),
    (nn.HShrink(), lambda x: x * (abs(x) > 0.5)),
    (nn.Tanhshrink(), lambda x: x - np.tanh(x)),
    (nn.Threshold(1.0, 7.0), lambda x: np.where(x > 1, x, 7)),
    (nn.PReLU(3, [0.1, 0.2, 0.3]), lambda x: np.maximum(x, x * [[0.1], [0.2], [0.3]])),
    (nn.Softmin(), lambda x: special.softmax(-x, -1)),
    (nn.GLU(), lambda x: x[..., :4] * special.expit(x[..., 4:])),
    (nn.Dropout(p=0.5), lambda x: x),
    (nn.Identity(3, unused=1), lambda x: x),
    (ops.tril, np.tril),
    (ops.Triu(2), lambda x: np.triu(x, 2)),
]


def test_activations():
    x = sample((2, 3, 8)) * 4
    want = tuple(reference(x.astype(np.float64)) for _, reference in ACTIVATIONS)
    layers = [layer for layer, _ in ACTIVATIONS]
    check(lambda x: tuple([layer(x) for layer in layers]), [x], want)


def convolved(x, p, stride=1, margins=(0, 0), groups=1):
    x = np.pad(x, [(0, 0), (0, 0)] + [margins] * (x.ndim - 2))
    weight = p["weight"][:, :, 0] if x.ndim == 3 else p["weight"]
    parts = zip(np.split(x, groups, 1), np.split(weight, groups), strict=True)
    y = np.concatenate([signal.correlate(part, w[None], "valid") for part, ws in parts for w in ws], 1)
    return y[(..., *[slice(None, None, stride)] * (x.ndim - 2))] + channels(p.get("bias", np.zeros(1)), x)


def scattered(x, p, stride, cut):
    """A transposed convolution: each input adds a copy of the weight to the output."""
    weight = p["weight"][:, :, 0] if x.ndim == 3 else p["weight"]
    window = weight.shape[2:]
    y = np.zeros((len(x), weight.shape[1], *((n - 1) * stride + k for n, k in zip(x.shape[2:], window, strict=True))))
    for place in np.ndindex(x.shape[2:]):
        box = [slice(i * stride, i * stride + k) for i, k in zip(place, window, strict=True)]
        y[(..., *box)] += np.tensordot(x[(..., *place)], weight, 1)
    return y[(..., *[cut] * len(window))] + channels(p.get("bias", np.zeros(1)), x)


def batch_normed(x, p, prefix=""):
    mean, variance, gamma, beta = (
        channels(p[prefix + n], x) for n in ("moving_mean", "moving_variance", "gamma", "beta")
    )
    return (x - mean) / np.sqrt(variance + 1e-5) * gamma + beta


def group_normed(x, p):
    groups = x.reshape(len(x), 2, -1)
    y = (groups - groups.mean(-1, keepdims=True)) / np.sqrt(groups.var(-1, keepdims=True) + 1e-5)
    return y.reshape(x.shape) * channels(p["gamma"], x) + channels(p["beta"], x)


def adaptive(x, counts, combine):
    lengths = zip(x.shape[-len(counts) :], counts, strict=True)
    spans = [[slice(i * n // count, math.ceil((i + 1) * n / count)) for i in range(count)] for n, count in lengths]
    values = [combine(x[(..., *box)], tuple(range(-len(counts), 0))) for box in itertools.product(*spans)]
    return np.stack(values, -1).reshape(*x.shape[: -len(counts)], *counts)


def with_indices(x, best):
    return best, (x.reshape(*x.shape[:2], 1, 1, -1) == best[..., None]).argmax(-1)


def counted_with_margins(x):
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(x, [(0, 0)] * 2 + [(1, 1)] * 3), (3, 3, 3), (2, 3, 4))
    return windows.mean((-3, -2, -1))


LINE, IMAGE, VOLUME = (2, 4, 9), (2, 4, 6, 8), (1, 4, 4, 4, 6)
LAYERS = [
    (nn.Dense(9, 5, activation="tanh"), LINE, lambda x, p: np.tanh(x @ p["weight"].T + p["bias"])),
    (nn.Conv1d(4, 3, 3, 2, "pad", 2, has_bias=True), LINE, lambda x, p: convolved(x, p, 2, (2, 2))),
    (nn.Conv2d(4, 6, 3, 2, group=2), IMAGE, lambda x, p: convolved(x, p, 2, (0, 1), 2)),
    (nn.Conv3d(4, 2, (1, 2, 3), pad_mode="valid"), VOLUME, convolved),
    (nn.Conv1dTranspose(4, 3, 4, 2), LINE, lambda x, p: scattered(x, p, 2, slice(1, -1))),
    (
        nn.Conv2dTranspose(4, 3, 3, 2, "pad", 1, output_padding=1, has_bias=True),
        IMAGE,
        lambda x, p: np.pad(scattered(x, p, 2, slice(1, -1)), [(0, 0), (0, 0), (0, 1), (0, 1)]),
    ),
    (
        nn.Conv3dTranspose(4, 2, 3, 2, "pad", 1, output_padding=1),
        VOLUME,
        lambda x, p: scattered(x, p, 2, slice(1, None)),
    ),
    (nn.BatchNorm1d(4), (3, 4), batch_normed),
    (nn.BatchNorm2d(4, use_batch_statistics=False).set_train(), IMAGE, batch_normed),
    (nn.BatchNorm3d(4), VOLUME, lambda x, p: batch_normed(x, p, "bn2d.")),
    (nn.GroupNorm(2, 4), IMAGE, group_normed),
    (nn.MaxPool3d(2, 2), VOLUME, lambda x, p: adaptive(x, (2, 2, 3), np.max)),
    (nn.AvgPool3d(3, 1, "same"), VOLUME, lambda x, p: counted_with_margins(x)),
    (nn.AdaptiveAvgPool2d(1), IMAGE, lambda x, p: x.mean((2, 3), keepdims=True)),
    (nn.AdaptiveAvgPool3d((2, None, 4)), VOLUME, lambda x, p: adaptive(x, (2, 4, 4), np.mean)),
    (nn.AdaptiveMaxPool1d(3), LINE, lambda x, p: adaptive(x, (3,), np.max)),
    (nn.AdaptiveMaxPool2d((4, 3), True), IMAGE, lambda x, p: with_indices(x, adaptive(x, (4, 3), np.max))),
]


@pytest.mark.parametrize(("layer", "shape", "reference"), LAYERS, ids=[type(row[0]).__name__ for row in LAYERS])
def test_layer(layer, shape, reference):
    x = sample(shape)
    check(layer, [x], reference(x.astype(np.float64), randomised(layer)))


def test_adaptive_pooling_of_symbolic_sizes():
    x = sample((2, 3, 7, 2))
    check(nn.AdaptiveAvgPool2d(3), [x], adaptive(x, (3, 3), np.mean), open_sizes([x]))


def test_embedding_zeroes_the_padding_row_of_its_own_copy():
    table, ids = sample((5, 3)), np.array([[1, 4], [0, 1]])
    given = ms.Tensor(table)
    check(nn.Embedding(5, 3, embedding_table=given, padding_idx=1), [ids], table[ids] * (ids != 1)[..., None])
    assert_same(given, table)


def stepped(kind, x, h, c, p, ending=""):
    fed = x @ p["weight_ih" + ending].T + p.get("bias_ih" + ending, 0)
    recalled = h @ p["weight_hh" + ending].T + p.get("bias_hh" + ending, 0)
    if kind == "RNN":
        return np.tanh(fed + recalled), c
    if kind == "GRU":
        r, z, _ = np.split(special.expit(fed + recalled), 3, -1)
        return (1 - z) * np.tanh(np.split(fed, 3, -1)[2] + r * np.split(recalled, 3, -1)[2]) + z * h, c
    i, f, g, o = np.split(fed + recalled, 4, -1)
    c = special.expit(f) * c + special.expit(i) * np.tanh(g)
    return special.expit(o) * np.tanh(c), c


def recurred(kind, x, p, lengths, layers, directions):
    """Each sequence by itself, from a state of zeros."""
    h, c = np.zeros((2, layers * directions, x.shape[1], 4))
    for layer in range(layers):
        y = np.zeros((*x.shape[:2], directions, 4))
        for back, (row, length) in itertools.product(range(directions), enumerate(lengths)):
            at, ending = (layer * directions + back, row), f"_l{layer}" + "_reverse" * back
            for time in range(length)[:: -1 if back else 1]:
                h[at], c[at] = stepped(kind, x[time, row], h[at], c[at], p, ending)
                y[time, row, back] = h[at]
        x = y.reshape(*x.shape[:2], -1)
    return x, (h, c) if kind == "LSTM" else h


def test_recurrent_cells():
    cells = nn.CellList([nn.RNNCell(3, 4, has_bias=False), nn.GRUCell(3, 4), nn.LSTMCell(3, 4)])
    x, h, c = sample((2, 3)), sample((2, 4)), sample((2, 4), seed=1)
    rnn, gru, lstm = (
        stepped(k, x, h, c, randomised(cell)) for k, cell in zip(("RNN", "GRU", "LSTM"), cells, strict=True)
    )
    check(lambda x, h, c: (cells[0](x, h), cells[1](x, h), cells[-1](x, (h, c))), [x, h, c], (rnn[0], gru[0], lstm))


def test_stacked_rnn_with_the_batch_first():
    layer, x = nn.RNN(3, 4, 2, batch_first=True), sample((2, 5, 3))
    y, h = recurred("RNN", x.swapaxes(0, 1), randomised(layer), [5, 5], 2, 1)
    check(layer, [x], (y.swapaxes(0, 1), h))


def test_bidirectional_gru_stops_at_each_length():
    layer, x, lengths = nn.GRU(3, 4, bidirectional=True), sample((5, 2, 3)), np.array([3, 5])
    check(layer, [x, None, lengths], recurred("GRU", x, randomised(layer), lengths, 1, 2))


def test_lstm_of_a_symbolic_length():
    layer, x = nn.LSTM(3, 4), sample((6, 2, 3))
    signature = [ms.Tensor(shape=[None, None, 3], dtype=ms.float32)]
    check(layer, [x], recurred("LSTM", x, randomised(layer), [6, 6], 1, 1), signature)


def attended(q, k, v, added, p):
    """Two heads, with the batch first."""
    q, k, v = (np.stack(np.split(x, 2, -1), 1) for x in (q, k, v))
    weights = special.softmax(np.einsum("bhqd,bhkd->bhqk", q, k) / math.sqrt(q.shape[-1]) + added, -1)
    mixed = np.concatenate(np.einsum("bhqk,bhkd->hbqd", weights, v), -1)
    return mixed @ p["out_proj.weight"].T + p.get("out_proj.bias", 0), weights


def test_self_attention_with_masks():
    layer, x = nn.MultiheadAttention(8, 2, batch_first=True), sample((2, 5, 8))
    p, hidden, added = randomised(layer), np.arange(5) >= np.array([[3], [5]]), sample((5, 5))
    projections = np.split(x @ p["in_proj_weight"].T + p["in_proj_bias"], 3, -1)
    y, weights = attended(*projections, np.where(hidden[:, None, None], -np.inf, added), p)
    check(lambda x, hidden, added: layer(x, x, x, hidden, attn_mask=added), [x, hidden, added], (y, weights.mean(1)))


def test_attention_to_other_sizes_with_appended_keys():
    layer = nn.MultiheadAttention(8, 2, has_bias=False, add_bias_kv=True, add_zero_attn=True, kdim=3, vdim=5)
    p, args = randomised(layer), [sample((5, 8)), sample((4, 3)), sample((4, 5))]
    q, k, v = ((x @ p[f"{name}_proj_weight"].T)[None] for name, x in zip("qkv", args, strict=True))
    k, v = (np.concatenate([x, p[name], np.zeros((1, 1, 8))], 1) for x, name in ((k, "bias_k"), (v, "bias_v")))
    check(layer, [*args, None, False], (attended(q, k, v, 0, p)[0][0],))


class Stack(nn.Cell):
    def __init__(self):
        super().__init__()
        self.blocks = nn.CellList([nn.ReLU()])
        self.head = nn.SequentialCell()

    def construct(self, x):
        for index, block in enumerate(self.blocks):
            x = block(x) + index
        return self.head(self.blocks[:1][-1](x)) * len(self.blocks)


def test_compiled_code_follows_changes_to_containers(graph_mode):
    net, x = Stack(), sample((5,))
    assert_same(net(ms.Tensor(x)), np.maximum(x, 0))
    net.blocks.append(nn.Tanh())
    assert_same(net(ms.Tensor(x)), (np.tanh(np.maximum(x, 0)) + 1) * 2)
    del net.blocks[0]
    assert_same(net(ms.Tensor(x)), np.tanh(np.tanh(x)))
    net.head.append(nn.ReLU())
    assert_same(net(ms.Tensor(x)), np.maximum(np.tanh(np.tanh(x)), 0))


def test_compiled_code_cannot_change_a_container():
    blocks, relu = nn.CellList(), nn.ReLU()
    with pytest.raises(CompileError, match="cannot change a CellList"):
        ms.jit(lambda x: blocks.append(relu), fullgraph=True)(ms.Tensor(1.0))
    assert len(blocks) == 0


def test_parameter_names_follow_the_tree():
    net, holder = Stack(), nn.Cell()
    holder.extra = ms.ParameterTuple([ms.Parameter(ms.Tensor(1.0), "u")])
    net.head = nn.SequentialCell(OrderedDict(fc=nn.Dense(1, 1), inner=nn.SequentialCell(holder)))
    net.head.append(nn.PReLU())
    net.blocks = nn.CellList([nn.Conv1d(1, 2, 3)])
    net.blocks.insert(0, nn.Embedding(2, 2))
    assert len(net.head[1:]) == 2
    head = ["head.fc.weight", "head.fc.bias", "head.inner.0.u", "head.2.w"]
    assert list(net.parameters_dict()) == ["blocks.0.embedding_table", "blocks.1.weight", *head]
    assert net.blocks[1].weight.shape == (2, 1, 1, 3)


def even(bound):
    return stats.uniform(-bound, 2 * bound)


@pytest.mark.parametrize(
    ("how", "distribution"),
    [
        ("normal", stats.norm(0, 0.01)),
        ("uniform", even(0.07)),
        (init.TruncatedNormal(2, 1, 0, 5), stats.truncnorm(-0.5, 2, 1, 2)),
        ("HeUniform", even(math.sqrt(6 / 50))),
        (init.HeNormal(mode="fan_out", nonlinearity="tanh"), stats.norm(0, 5 / 3 / math.sqrt(200))),
        ("xavier_normal", stats.norm(0, math.sqrt(2 / 250))),
        (init.XavierUniform(2), even(2 * math.sqrt(6 / 250))),
        (None, even(1 / math.sqrt(50))),
    ],
)
def test_initial_weights_have_their_distribution(how, distribution):
    np.random.seed(0)
    weight = nn.Conv1d(25, 100, 2, weight_init=how).weight.asnumpy()
    assert stats.kstest(weight.ravel(), distribution.cdf).pvalue > 0.001


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda x: nn.Conv2d(3, 4, 3, padding=1), ValueError, "pad_mode='pad'"),
        (lambda x: nn.Conv2d(3, 4, 3, group=2), ValueError, "2 groups"),
        (lambda x: nn.Dense(3, 4, activation="nothing"), KeyError, "choose from"),
        (lambda x: nn.BatchNorm2d(3)(x), ValueError, "4 dimensions"),
        (lambda x: nn.BatchNorm1d(1)(x), ValueError, "each channel"),
        (lambda x: nn.GRU(4, 5)(x, x), ValueError, "hx must have the shape"),
        (lambda x: nn.LSTM(4, 5)(x, x), TypeError, "two Tensors"),
        (lambda x: nn.MultiheadAttention(4, 2)(x, x, x, attn_mask=x[0]), ValueError, "attn_mask"),
        (lambda x: nn.SequentialCell([ops.relu]), TypeError, "only Cells"),
        (lambda x: nn.CellList()[0], IndexError, "out of range"),
    ],
)
def test_bad_arguments(make, error, message):
    with pytest.raises(error, match=message):
        make(ms.Tensor(sample((2, 3, 4))))
