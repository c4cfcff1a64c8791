"""Winograd's convolution is used only where its error cannot become NaN."""

import numpy as np
import pytest
from support import sample

import sporec as ms
from sporec import nn, ops

pytestmark = pytest.mark.cpu_only
WEIGHT = ms.Parameter(np.abs(sample((32, 32, 3, 3))))
SPARSE = np.abs(sample((2, 32, 24, 24))) * (sample((2, 1, 24, 24), seed=1) > 2)  # most windows hold only zeros


def conv(x):
    return ops.conv2d(x, WEIGHT, pad_mode="same")


def uses_winograd(function, *args):
    return "winograd_input" in ms.explain(function, *(args or [ms.Tensor(SPARSE)])).source


def in_a_loop(x):
    y = x
    while y.sum() < 1e9:
        y = conv(ops.sqrt(y))
    return y


HARMFUL = {
    "sqrt": lambda x: ops.sqrt(conv(x)),
    "log": lambda x: ops.log(conv(x)),
    "log of a sum": lambda x: ops.log(conv(x) + 1e-12),
    "rsqrt": lambda x: ops.rsqrt(conv(x) * 2),
    "fractional power": lambda x: conv(x) ** 0.3,
    "after a pool": lambda x: ops.sqrt(ops.avg_pool2d(conv(x), 2)),
    "after another convolution": lambda x: ops.sqrt(conv(conv(x))),
    "quotient": lambda x: x / conv(x),
    "entropy": lambda x: (y := ops.relu(conv(x))) * ops.log(y),
    "difference of squares": lambda x: ops.sqrt(conv(x * x) - x * x),
    "acos": lambda x: ops.acos(1 - conv(x)),
    "branch": lambda x: ops.sqrt(conv(x) if x.sum() > 0 else x),
    "next round of a loop": in_a_loop,
}
HARMLESS = {
    "relu": lambda x: ops.relu(conv(x)),
    "sqrt of relu": lambda x: ops.sqrt(ops.relu(conv(x))),
    "magnitude": lambda x: ops.sqrt(conv(x) ** 2 + conv(x + 1) ** 2),
    "activations": lambda x: [f(conv(x)) for f in (ops.gelu, ops.silu, ops.mish, ops.softplus, ops.sigmoid, ops.elu)],
    "softmax": lambda x: (ops.softmax(conv(x), 1), ops.log_softmax(conv(x), 1)),
    "norms": lambda x: (ops.group_norm(conv(x), 4), ops.layer_norm(conv(x), (24,))),
    "before it": lambda x: conv(ops.sqrt(x)) / (x + 1),
    "beside one that is not": lambda x: (ops.sqrt(conv(x)), conv(x + 1)),
}


@pytest.mark.parametrize("name", HARMFUL)
def test_not_where_the_error_could_become_nan(name):
    assert not uses_winograd(HARMFUL[name])


@pytest.mark.parametrize("name", HARMLESS)
def test_everywhere_else(name):
    assert uses_winograd(HARMLESS[name])


def test_the_root_of_a_sum_of_zeros():
    x = ms.Tensor(SPARSE)
    np.testing.assert_allclose(ms.jit(HARMFUL["sqrt"])(x).asnumpy(), ops.sqrt(conv(x)).asnumpy(), rtol=1e-5)


@pytest.mark.parametrize("optimiser", [nn.Adam, nn.AdamWeightDecay, nn.RMSProp, ms.mint.optim.AdamW])
def test_a_training_step_keeps_it(optimiser):
    net = nn.SequentialCell(nn.Conv2d(64, 64, 3), nn.BatchNorm2d(64), nn.ReLU(), nn.Flatten(), nn.Dense(64 * 256, 3))
    step = nn.TrainOneStepCell(nn.WithLossCell(net, nn.CrossEntropyLoss()), optimiser(net.trainable_params()))
    assert uses_winograd(step.set_train(), ops.ones((8, 64, 16, 16)), ops.zeros(8, ms.int32))


def test_the_setting_turns_it_off(monkeypatch):
    x = ms.Tensor(SPARSE)
    assert ms.jit(conv)(x).min() < 0
    monkeypatch.setenv("SPOREC_WINOGRAD", "0")
    assert ms.jit(conv)(x).min() == 0
    monkeypatch.setenv("SPOREC_WINOGRAD", "never")
    with pytest.raises(ValueError, match="SPOREC_WINOGRAD"):
        ms.jit(conv)(x)
