"""Gradients where a formula degenerates: constant rows, zero vectors, and rows that a mask hides whole."""

import numpy as np
import pytest
from support import assert_differentiates, assert_same, sample

import sporec as ms
import sporec.numpy as mnp
from sporec import Tensor, mint, nn, ops

INF = np.inf


def floats(values, dtype=ms.float32):
    return Tensor(np.array(values, np.float64), dtype)


def gradient(function, values, dtype=ms.float32):
    return ms.grad(function)(floats(values, dtype)).float().asnumpy()


SPREADS = {
    "std": lambda x: ops.std(x, 1),
    "unbiased method": lambda x: x.std(1, 1),
    "std_mean": lambda x: ops.std_mean(x, 1)[0],
    "ReduceStd": lambda x: ops.ReduceStd(1)(x)[0],
    "mint": lambda x: mint.std(x, 1),
    "numpy": lambda x: mnp.std(x, 1),
    "nanstd": lambda x: mnp.nanstd(x, 1),
}


@pytest.mark.parametrize("dtype", [ms.float16, ms.bfloat16, ms.float32, ms.float64])
@pytest.mark.parametrize("name", SPREADS)
def test_a_constant_row_has_no_spread_to_change(name, dtype):
    got = gradient(SPREADS[name], [[0.1] * 3, [1, 3, 8]], dtype)
    np.testing.assert_allclose(got[0], 0, atol=1e-12)
    np.testing.assert_allclose(got[1] / got[1, 2], [-0.75, -0.25, 1], rtol=2e-2)


LENGTHS = {
    **{f"norm {p}": lambda x, p=p: ops.vector_norm(x, p, 1) for p in (-2, -0.5, 0.5, 1, 1.5, 2, 3, INF, -INF)},
    **{f"matrix norm {p}": lambda x, p=p: ops.matrix_norm(x, p) for p in ("fro", 1, INF)},
    **{f"cdist {p}": lambda x, p=p: ops.cdist(x, x, p) for p in (0.5, 2.0, INF)},
    **{f"lp_pool {p}": lambda x, p=p: ops.lp_pool1d(x[None], p, 2) for p in (-1, 0.5, 2)},
    "pdist": ops.pdist,
    "dist": lambda x: ops.dist(x, x * 2),
    "Norm": nn.Norm(1),
    "cosine": lambda x: ops.cosine_similarity(x, x * 2),
    "hypot": lambda x: ops.hypot(x, x * 2),
    "atan2": lambda x: ops.atan2(x, x * 2),
    "complex abs": lambda x: ops.Complex()(x, x * 2).abs(),
    "complex angle": lambda x: ops.Complex()(x, x * 2).angle(),
    "complex power": lambda x: (ops.Complex()(x, x * 2) ** 2.5).real(),
    "rmse": lambda x: nn.RMSELoss()(x, x * 2),
    "triplet": lambda x: ops.triplet_margin_loss(x, x * 2, x * 3, p=0.5, eps=0.0),
}


@pytest.mark.parametrize("name", LENGTHS)
def test_a_length_is_flat_at_the_origin(name):
    np.testing.assert_array_equal(gradient(LENGTHS[name], np.zeros((2, 4))), 0)


CLIPS = {
    **{f"order {p}": lambda x, p=p: ops.clip_by_norm([x, x * 2], 1.0, p)[0] for p in (0.5, 2, 3, INF)},
    "global": lambda x: ops.clip_by_global_norm([x, x * 2])[0],
    "cell": lambda x: nn.ClipByNorm()(x, 1.0),
    "renorm": lambda x: ops.renorm(x, 2, 0, 1.0),
}


@pytest.mark.parametrize("name", CLIPS)
def test_clipping_leaves_zeros_alone(name):
    np.testing.assert_array_equal(gradient(CLIPS[name], np.zeros((2, 3))), 1)


def test_one_zero_in_a_norm_below_order_one():
    np.testing.assert_allclose(gradient(lambda x: ops.lp_pool1d(x, 0.5, 3), [[[0, 1, 4]]]), [[[0, 3, 1.5]]])
    np.testing.assert_array_equal(gradient(lambda x: ops.vector_norm(x, -1), [0, 1, 4]), 0)


def test_half_floats_do_not_underflow_on_the_way():
    rows = [[0, 0], [3e-4, 4e-4]]
    assert_same(mint.nn.functional.normalize(floats(rows, ms.float16)), np.float16([[0, 0], [0.6, 0.8]]))
    np.testing.assert_allclose(gradient(nn.Norm(1), rows, ms.float16), [[0, 0], [0.6, 0.8]], rtol=2e-3)
    slopes = gradient(lambda x: ops.atan2(x[0], x[1]), [1e-4, 1e-4], ms.float16)
    np.testing.assert_allclose(slopes, [5000, -5000], rtol=3e-3)


def test_the_cube_root_is_steep_at_zero():
    np.testing.assert_allclose(gradient(mnp.cbrt, [-8, 0, 1]), [1 / 12, INF, 1 / 3], rtol=1e-6)


@pytest.mark.parametrize("total", [lambda z: ops.prod(z, 1), lambda z: ops.cumprod(z, 1)], ids=["prod", "cumprod"])
def test_a_complex_product_with_zeros(total):
    parts = sample((2, 3, 3)) * [[1, 1, 1], [1, 0, 1], [0, 1, 0]]
    assert_differentiates(lambda a, b: ops.view_as_real(total(ops.Complex()(a, b))), *parts, compiled=False)


def masked_rows(x):
    return ops.softmax(x), ops.log_softmax(x), ops.logsumexp(x, 1), ms.grad(lambda x: ops.logsumexp(x, 1))(x)


@pytest.mark.parametrize("mode", ["eager", "CPU", "GPU"])
def test_a_row_of_minus_infinity_has_no_weight(mode):
    ms.set_context(device_target="GPU" if mode == "GPU" else "CPU")
    x = floats([[-INF, -INF, -INF], [2, -INF, 2], [np.nan, -INF, -INF]])
    weights, logs, total, slopes = (masked_rows if mode == "eager" else ms.jit(masked_rows))(x)
    want = np.float32([[0, 0, 0], [0.5, 0, 0.5], [np.nan] * 3])
    assert_same((weights, slopes), (want, want))
    assert_same(weights[0], want[0], exact=True)
    assert_same(logs, np.float32([[-INF] * 3, [-np.log(2), -INF, -np.log(2)], [np.nan] * 3]))
    assert_same(total, np.float32([-INF, 2 + np.log(2), np.nan]))


def test_a_sparse_row_of_minus_infinity_has_no_weight():
    places, values = Tensor([[0, 0], [0, 1], [1, 0]]), floats([-INF, -INF, 3])
    assert_same(ops.SparseSoftmax()(places, values, Tensor([2, 2])), np.float32([0, 0, 1]))


ROW_FUNCTIONS = {
    "softmax": ops.softmax,
    "log_softmax": ops.log_softmax,
    "logsumexp": lambda x: ops.logsumexp(x, 1),
    "logcumsumexp": lambda x: ops.logcumsumexp(x, 1),
    "logaddexp": lambda x: ops.logaddexp(x[:, 0], x[:, 1]),
    "labels": lambda x: ops.cross_entropy(x, ops.zeros(len(x), ms.int32), reduction="none"),
    "probabilities": lambda x: ops.cross_entropy(x, ops.ones_like(x) / 3, reduction="none"),
}


@pytest.mark.parametrize("name", ROW_FUNCTIONS)
def test_a_masked_row_that_is_left_out_gets_no_gradient(name):
    def first(x):
        return (ROW_FUNCTIONS[name](x)[0] ** 2).sum()

    alone = gradient(first, [[1, 2, 4]])
    np.testing.assert_allclose(gradient(first, [[1, 2, 4], [-INF] * 3]), [alone[0], [0] * 3], rtol=1e-6)


def test_an_infinite_row_of_logsumexp_that_is_left_out():
    np.testing.assert_array_equal(gradient(lambda x: ops.logsumexp(x, 1)[0], [[1, 1], [INF, 1]]), [[0.5, 0.5], [0, 0]])


@pytest.mark.parametrize("loss", [ops.cross_entropy, nn.FocalLoss(gamma=0.5, reduction="sum")], ids=["plain", "focal"])
def test_a_masked_class_without_a_share_costs_nothing(loss):
    value, slopes = ms.value_and_grad(loss)(floats([[1, 2, -INF]]), floats([[1, 0, 0]]))
    want, wanted_slopes = ms.value_and_grad(loss)(floats([[1, 2]]), floats([[1, 0]]))
    assert_same((value, slopes), (want, ops.pad(wanted_slopes, (0, 1))))


def test_an_infinite_logit_that_is_right_costs_nothing():
    value, slopes = ms.value_and_grad(ops.binary_cross_entropy_with_logits)(floats([-INF, INF]), floats([0, 1]))
    assert value.item() == 0 and not slopes.asnumpy().any()


def test_a_certain_answer_under_a_focal_loss():
    loss = nn.FocalLoss(gamma=0.5)
    np.testing.assert_array_equal(gradient(lambda x: loss(x, Tensor([[0]])), [[200, -200]]), 0)


@pytest.mark.parametrize("label", [-100, 0], ids=["ignored", "weightless"])
def test_a_mean_over_no_labels_has_no_gradient(label):
    loss = nn.CrossEntropyLoss(floats([0, 1]), label_smoothing=0.1)
    value, slopes = ms.value_and_grad(loss)(floats([[1, 2]]), Tensor([label], ms.int32))
    assert np.isnan(value.item()) and not slopes.asnumpy().any()


def attention_and_weights(kind):
    """A function of a batch and its padding mask, and the Parameters in it."""
    ms.set_seed(0)
    if kind == "function":
        dense = nn.Dense(4, 4)

        def attend(x, hidden):
            mask = ~hidden if hidden.dtype == ms.bool_ else hidden
            return ops.scaled_dot_product_attention(dense(x), dense(x), dense(x), mask[:, None])

        return attend, dense.trainable_params()
    if kind == "cell":
        cell = nn.MultiheadAttention(4, 2, batch_first=True)
        return lambda x, hidden: cell(x, x, x, hidden)[0], cell.trainable_params()
    net = nn.Transformer(4, 2, 1, 1, 8, 0.0, batch_first=True)
    return lambda x, hidden: net(x, x, None, None, None, hidden, hidden, hidden), net.trainable_params()


@pytest.mark.parametrize(
    ("kind", "mask_dtype", "compiled"),
    [
        *((kind, dtype, False) for kind in ("function", "cell", "transformer") for dtype in ("bool", "float")),
        ("cell", "float", True),
    ],
)
def test_a_sample_of_padding_does_not_change_the_gradients_of_attention(kind, mask_dtype, compiled):
    attend, weights = attention_and_weights(kind)
    x, hidden = Tensor(sample((2, 3, 4))), np.array([[False, True, False], [True] * 3])
    mask = Tensor(hidden) if mask_dtype == "bool" else floats(np.where(hidden, -INF, 0))
    slopes = ms.grad(lambda x, mask: attend(x, mask)[0].sin().sum(), None, weights)
    alone = slopes(x[:1], mask[:1])
    assert all(part.isfinite().all() for part in alone)
    assert_same((ms.jit(slopes) if compiled else slopes)(x, mask), alone)
