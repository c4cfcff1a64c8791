from collections import defaultdict

import numpy as np
import pytest
from support import assert_compiles_like_eager, assert_same, sample

import sporec as ms
from sporec import nn, ops

START, GRADIENTS, RATE = sample((2, 3)), [sample((2, 3), seed=seed) for seed in range(1, 5)], 0.1
norm = np.linalg.norm


@pytest.fixture(params=[ms.PYNATIVE_MODE, ms.GRAPH_MODE], ids=["eager", "compiled"])
def each_mode(request):
    ms.set_context(mode=request.param)


def weights(*names):
    return [ms.Parameter(ms.Tensor(START), name) for name in names]


# Each reference takes the weight, its gradient, a dict of state that starts at zero, and the step from 1.


def running(state, key, value, kept):
    state[key] = kept * state[key] + (1 - kept) * value
    return state[key]


def dampened(w, g, s, t):
    s["v"] = g if t == 1 else 0.9 * s["v"] + 0.8 * g
    return w - RATE * s["v"]


def nesterov(w, g, s, t):
    s["v"] = 0.9 * s["v"] + g
    return w - RATE * (g + 0.9 * s["v"])


def adam(w, g, s, t):
    return w - RATE * running(s, "m", g, 0.9) / (1 - 0.9**t) / np.sqrt(running(s, "v", g * g, 0.999) / (1 - 0.999**t))


def amsgrad(w, g, s, t):
    s["top"] = np.maximum(s["top"], running(s, "v", g * g, 0.5))
    return w - RATE * running(s, "m", g, 0.9) / (1 - 0.9**t) / np.sqrt(s["top"] / (1 - 0.5**t))


def adamax(w, g, s, t):
    s["u"] = np.maximum(0.999 * s["u"], abs(g))
    return w - RATE * running(s, "m", g, 0.9) / (1 - 0.9**t) / s["u"]


def decoupled(w, g, s, t):
    return w - RATE * (running(s, "m", g, 0.9) / (np.sqrt(running(s, "v", g * g, 0.999)) + 1e-6) + 0.2 * w)


def lamb(w, g, s, t):
    update = (w - adam(w, g, s, t)) / RATE + 0.2 * w
    return w - RATE * norm(w) / norm(update) * update


def rmsprop(w, g, s, t):
    variance = 0.9**t + running(s, "square", g * g, 0.9) - running(s, "mean", g, 0.9) ** 2
    s["v"] = 0.5 * s["v"] + RATE * g / np.sqrt(variance)
    return w - s["v"]


def adadelta(w, g, s, t):
    step = g * np.sqrt(s["steps"] + 0.01) / np.sqrt(running(s, "square", g * g, 0.9) + 0.01)
    running(s, "steps", step**2, 0.9)
    return w - RATE * step


def adagrad(w, g, s, t):
    s["sum"] += g * g
    return w - RATE * g / np.sqrt(0.1 + s["sum"])


def proximal(w, g, s, t):
    moved, size = adagrad(w, g, s, t), RATE / np.sqrt(0.1 + s["sum"])
    return (moved - np.clip(moved, -size, size)) / (1 + 0.5 * size)


def ftrl(w, g, s, t):
    before = np.sqrt(0.1 + s["sum"])
    s["sum"] += g * g
    s["z"] += g - (np.sqrt(0.1 + s["sum"]) - before) * w / RATE
    return (np.clip(s["z"], -1, 1) - s["z"]) / (np.sqrt(0.1 + s["sum"]) / RATE + 1)


def asgd(w, g, s, t):
    eta = RATE / (1 + 0.5 * RATE * (t - 1)) ** 0.75
    return w * (1 - 0.5 * eta) - eta * g


def rprop(w, g, s, t):
    turn = np.sign(g * s["last"])
    s["size"], s["last"] = (
        (RATE if t == 1 else s["size"]) * np.choose(np.int8(turn + 1), [0.5, 1, 1.2]),
        g * (turn >= 0),
    )
    return w - np.sign(s["last"]) * s["size"]


def lars(w, g, s, t):
    return w - RATE * 0.5 * norm(w) / (norm(g) + 0.2 * norm(w) + 1e-5) * (g + 0.2 * w)


def with_lars(params, **settings):
    return nn.LARS(nn.SGD(params, **settings), coefficient=0.5)


CASES = [
    (nn.SGD, {"weight_decay": 0.2, "loss_scale": 4.0}, lambda w, g, s, t: w - RATE * (g / 4 + 0.2 * w)),
    (nn.SGD, {"momentum": 0.9, "dampening": 0.2}, dampened),
    (nn.SGD, {"momentum": 0.9, "nesterov": True}, nesterov),
    (nn.Momentum, {"momentum": 0.9, "use_nesterov": True}, nesterov),
    (nn.Adam, {"eps": 1e-12}, adam),
    (nn.LazyAdam, {"eps": 1e-12}, adam),
    (nn.AdamOffload, {"eps": 1e-12}, adam),
    (nn.Adam, {"beta2": 0.5, "use_amsgrad": True}, amsgrad),
    (nn.AdaMax, {}, adamax),
    (nn.AdamWeightDecay, {"weight_decay": 0.2}, decoupled),
    (nn.Lamb, {"weight_decay": 0.2, "eps": 1e-12}, lamb),
    (nn.RMSProp, {"momentum": 0.5, "centered": True}, rmsprop),
    (nn.Adadelta, {"epsilon": 0.01}, adadelta),
    (nn.Adagrad, {}, adagrad),
    (nn.ProximalAdagrad, {"l1": 1.0, "l2": 0.5}, proximal),
    (nn.FTRL, {"l1": 1.0, "l2": 0.5}, ftrl),
    (nn.ASGD, {"lambd": 0.5}, asgd),
    (nn.Rprop, {}, rprop),
    (with_lars, {"weight_decay": 0.2}, lars),
]


@pytest.mark.parametrize(("make", "settings", "reference"), CASES, ids=[case[0].__name__ for case in CASES])
def test_updates(each_mode, make, settings, reference):
    (weight,), want, state = weights("w"), START.astype("float64"), defaultdict(float)
    optimizer = make([weight], learning_rate=RATE, **settings)
    for step, gradient in enumerate(GRADIENTS, 1):
        optimizer((ms.Tensor(gradient),))
        want = reference(want, gradient, state, step)
    assert_same(weight, want.astype("float32"))
    assert optimizer.global_step.tolist() == [len(GRADIENTS)]


def test_groups_have_their_own_settings(each_mode):
    a, b, c = weights("a", "b", "c")
    groups = [{"params": [a], "lr": [0.5, 0.25]}, {"params": [b], "weight_decay": nn.WarmUpLR(0.5, 1)}]
    groups += [{"params": [c], "lr": 1.0, "grad_centralization": True}, {"order_params": [c, b, a]}]
    optimizer, (g, h) = nn.SGD(groups, RATE), GRADIENTS[:2]
    for _ in range(2):
        optimizer((ms.Tensor(g), ms.Tensor(0 * g), ms.Tensor(h)))
    assert_same([a, b, c], [START - 0.75 * h, START * 0.95, START - 2 * (g - g.mean(1, keepdims=True))])
    with pytest.raises(IndexError):
        optimizer((ms.Tensor(g),) * 3)


def test_a_new_rate_needs_no_new_compile(graph_mode):
    weight, gamma = weights("w", "norm.gamma")
    optimizer, zeros = nn.Momentum([weight, gamma], 0.5, 0.0, weight_decay=1.0), (ms.Tensor(0 * START),) * 2
    optimizer(zeros)
    ops.assign(optimizer.learning_rate, 0.25)
    optimizer(zeros)
    assert_same([weight, gamma], [START * 0.5 * 0.75, START])
    assert len(optimizer._compiled().entries) == 1


def test_state_is_saved_under_mindspores_names(tmp_path):
    first, second = (nn.Adam(weights("fc.weight")) for _ in range(2))
    first((ms.Tensor(GRADIENTS[0]),))
    ms.save_checkpoint(first, str(tmp_path / "state.ckpt"))
    saved = ms.load_checkpoint(str(tmp_path / "state.ckpt"), second)
    assert (
        " ".join(saved)
        == "global_step learning_rate fc.weight beta1_power beta2_power moment1.fc.weight moment2.fc.weight"
    )
    for optimizer in (first, second):
        optimizer((ms.Tensor(GRADIENTS[1]),))
    assert_same(second.parameters[0], first.parameters[0], exact=True)


class Accumulating(nn.Optimizer):
    def __init__(self, params):
        super().__init__([1.0, 0.5], params, loss_scale=2.0)
        self.sums, self.apply = self.parameters.clone("sums", "zeros"), ops.ApplyMomentum()

    def construct(self, gradients):
        gradients, rate = self.scale_grad(self.decay_weight(gradients)), self.get_lr()
        self.assignadd(self.global_step, self.global_step_increase_tensor)
        return self.hyper_map(
            lambda w, total, g: self.apply(w, total, rate, g, 1.0), self.parameters, self.sums, gradients
        )


def test_a_subclass(each_mode):
    optimizer, (g, h) = Accumulating(weights("w")), GRADIENTS[:2]
    optimizer((ms.Tensor(g),))
    optimizer((ms.Tensor(h),))
    assert_same(optimizer.parameters_dict()["sums.w"], (g + h) / 2)
    assert_same(optimizer.parameters[0], START - g / 2 - (g + h) / 4)


@pytest.mark.parametrize(
    ("error", "message", "make"),
    [
        (ValueError, "at least one", lambda w: nn.SGD([])),
        (TypeError, "Parameters or dicts", lambda w: nn.SGD([ms.Tensor(1.0)])),
        (ValueError, "learning_rate", lambda w: nn.SGD(w, -1.0)),
        (ValueError, "beta1", lambda w: nn.Adam(w, beta1=1.0)),
        (ValueError, "nesterov", lambda w: nn.SGD(w, nesterov=True)),
        (KeyError, "rate", lambda w: nn.SGD([{"params": w, "rate": 1.0}])),
        (RuntimeError, "twice", lambda w: nn.SGD([{"params": w}, {"params": w}])),
        (ValueError, "got 0 gradients", lambda w: nn.SGD(w)(())),
        (ValueError, "gradient 0 must have the shape", lambda w: nn.SGD(w)((ms.Tensor(START[:1]),))),
    ],
)
def test_bad_arguments(error, message, make):
    with pytest.raises(error, match=message):
        make(weights("w"))


@pytest.mark.parametrize(
    ("rates", "want"),
    [
        (lambda: nn.piecewise_constant_lr([1, 3], [0.5, 0.1]), [0.5, 0.1, 0.1]),
        (lambda: nn.exponential_decay_lr(1.0, 0.25, 5, 2, 2), [1, 1, 0.5, 0.5, 0.25]),
        (lambda: nn.natural_exp_decay_lr(1.0, 0.5, 4, 1, 2, True), np.exp([0, 0, -1, -1])),
        (lambda: nn.inverse_decay_lr(1.0, 2.0, 3, 1, 2), [1, 1 / 2, 1 / 3]),
        (lambda: nn.cosine_decay_lr(1.0, 5.0, 5, 1, 3), [5, 4, 2, 1, 1]),
        (lambda: nn.polynomial_decay_lr(17.0, 1.0, 4, 1, 2, 2.0), [17, 5, 1, 1]),
        (lambda: nn.polynomial_decay_lr(17.0, 1.0, 4, 1, 2, 2.0, True), [17, 5, 1, 2]),
        (lambda: nn.warmup_lr(1.0, 4, 1, 2), [0, 0.5, 1, 1]),
    ],
)
def test_schedules(rates, want):
    np.testing.assert_allclose(rates(), want, rtol=1e-12)


def test_clipping():
    def clipped(a, b):
        by_norms = ops.clip_by_global_norm((a, b), 6.5), ops.clip_by_norm([a, b], 6.0, float("inf"))
        return *by_norms, ops.clip_by_value((a, b), 0, 3.5), nn.ClipByNorm(1)(b, 6.0), ops.clip_by_global_norm(a, 9.0)

    a, b = np.float32([3, -4]), np.float32([[12], [0]])
    want = (a / 2, b / 2), [a / 2, b / 2], (a.clip(0, 3.5), b.clip(0, 3.5)), b / 2, a
    assert_same(clipped(ms.Tensor(a), ms.Tensor(b)), want)
    assert_compiles_like_eager(clipped, (a, b))
    with pytest.raises(RuntimeError, match="not finite"):
        ops.clip_by_norm(ms.Tensor(a) / 0, 1.0, error_if_nonfinite=True)
