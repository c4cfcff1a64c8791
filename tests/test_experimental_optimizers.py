"""`experimental.optim`. The expected weights and rates are what MindSpore 2.10 gives for the same calls."""

import math

import numpy as np
import pytest

import sporec as ms
from sporec.experimental import optim
from sporec.experimental.optim import lr_scheduler as schedulers

DECAYED = {"lr": 0.1, "eps": 0.1, "weight_decay": 0.1}
RULES = [
    ("SGD", {"lr": 0.1, "momentum": 0.9, "dampening": 0.2, "weight_decay": 0.1}, [-0.61794, 0.96211]),
    ("SGD", {"lr": 0.1, "momentum": 0.9, "nesterov": True, "maximize": True}, [10.23319, -14.86441]),
    ("Adam", DECAYED, [0.6902, -1.59089]),
    ("AdamW", {"lr": 0.1, "eps": 0.1}, [0.4222, -1.26285]),
    ("AdamW", {"lr": 0.1, "amsgrad": True, "betas": (0.9, 0.5)}, [0.45951, -1.32192]),
    ("Adadelta", {"weight_decay": 0.1}, [0.98307, -1.96961]),
    ("Adagrad", {**DECAYED, "lr_decay": 0.1, "initial_accumulator_value": 0.5}, [0.76514, -1.66281]),
    ("ASGD", {"lr": 0.1, "lambd": 0.1, "t0": 2.0, "weight_decay": 0.1}, [0.31327, -0.84384]),
    ("Adamax", DECAYED, [0.57569, -1.41407]),
    ("RMSprop", {**DECAYED, "momentum": 0.5, "centered": True}, [-0.11226, -0.09884]),
    ("Rprop", {"lr": 0.3}, [-0.164, 0.60573]),
    ("RAdam", DECAYED, [0.39116, -1.22146]),
    ("NAdam", DECAYED, [0.57613, -1.41119]),
]
BOTH_WAYS = pytest.mark.parametrize("wrap", [lambda f: f, pytest.param(ms.jit, marks=pytest.mark.full)])


def weight(name="w"):
    return ms.Parameter(ms.Tensor([1.0, -2.0]), name)


def descend(optimizer, wrap=lambda f: f):
    step = wrap(lambda noise: optimizer(tuple(noise + w for w in optimizer.parameters)))
    for at in range(8):
        step(ms.Tensor([math.cos(2 * at), math.sin(at + 1)]))
    return optimizer.parameters[0].asnumpy()


@BOTH_WAYS
@pytest.mark.parametrize(("name", "settings", "want"), RULES)
def test_eight_steps(name, settings, want, wrap):
    np.testing.assert_allclose(descend(getattr(optim, name)([weight()], **settings), wrap), want, atol=3e-5)


def test_adam_with_amsgrad_is_adamw_without_decay():
    settings = {"lr": 0.1, "amsgrad": True, "betas": (0.9, 0.5), "weight_decay": 0.0}
    got, want = (descend(kind([weight()], **settings)) for kind in (optim.Adam, optim.AdamW))
    np.testing.assert_allclose(got, want, atol=1e-5)


def test_asgd_averages_the_late_weights():
    optimizer, seen = optim.ASGD([weight()], 0.1, t0=2), []
    for _ in range(7):
        optimizer((optimizer.parameters[0] * 1,))
        seen.append(optimizer.parameters[0].tolist())
    np.testing.assert_allclose(optimizer.ax[0].asnumpy(), np.mean(seen[3:], 0), rtol=1e-5)


def test_compiled_code_follows_every_change_to_the_groups():
    first, second = weight("a"), weight("b")
    optimizer, ones = optim.SGD([first], 1.0), ms.Tensor([1.0, 1.0])
    step = ms.jit(lambda: optimizer((ones,) * len(optimizer.parameters)))
    step()
    ms.ops.assign(optimizer.param_groups[0]["lr"], 2)
    step()
    assert first.tolist() == [-2, -5] and len(step.entries) == 1
    optimizer.param_groups[0].update(lr=0.5, maximize=True)
    step()
    assert first.tolist() == [-1.5, -4.5]
    optimizer.add_param_group({"params": second, "lr": 3.0})
    step()
    assert (first.tolist(), second.tolist()) == ([-1, -4], [-2, -5])


THIRD = 1 / 3
SCHEDULES = {
    "step": (lambda o: schedulers.StepLR(o, 3, 0.5), [1, 1, 1, 0.5, 0.5, 0.5, 0.25]),
    "linear": (schedulers.LinearLR, [THIRD, 0.46667, 0.6, 0.73333, 0.86667, 1, 1]),
    "exponential": (lambda o: schedulers.ExponentialLR(o, 0.5), [1, 0.5, 0.25, 0.125]),
    "polynomial": (lambda o: schedulers.PolynomialLR(o, 5, 2.0), [1, 0.64, 0.36, 0.16, 0.04, 0, 0, 0]),
    "multiplied": (lambda o: schedulers.MultiplicativeLR(o, lambda e: 0.5 + e / 100), [1, 0.51, 0.2652, 0.14056]),
    "constant": (schedulers.ConstantLR, [THIRD] * 5 + [1, 1]),
    "milestones": (lambda o: schedulers.MultiStepLR(o, [2, 4, 4], 0.5), [1, 1, 0.5, 0.5, 0.125, 0.125]),
    "lambda": (lambda o: schedulers.LambdaLR(o, lambda e: 1 / (e + 2)), [0.5, THIRD, 0.25, 0.2]),
    "sequential": (
        lambda o: schedulers.SequentialLR(o, [schedulers.ConstantLR(o, 0.1, 2), schedulers.ExponentialLR(o, 0.5)], [3]),
        [0.1, 0.1, 1, 1, 0.5, 0.25],
    ),
    "halving cycles": (
        lambda o: schedulers.CyclicLR(o, 0.1, 1.0, 2, 1, "triangular2"),
        [0.1, 0.55, 1, 0.1, 0.325, 0.55, 0.1, 0.2125],
    ),
    "fading cycles": (
        lambda o: schedulers.CyclicLR(o, 0.1, 1.0, 2, mode="exp_range", gamma=0.9),
        [0.1, 0.505, 0.829, 0.42805, 0.1, 0.36572],
    ),
    "restarts": (
        lambda o: schedulers.CosineAnnealingWarmRestarts(o, 2, 2, 0.1),
        [1, 0.55, 1, 0.8682, 0.55, 0.2318, 1, 0.96575],
    ),
    "cosine": (
        lambda o: schedulers.CosineAnnealingLR(o, 4, 0.1),
        [1, 0.8682, 0.55, 0.2318, 0.1, 0.2318, 0.55, 0.8682, 1, 0.8682],
    ),
}


@BOTH_WAYS
@pytest.mark.parametrize("name", SCHEDULES)
def test_rates(name, wrap):
    make, want = SCHEDULES[name]
    scheduler, got = make(optim.SGD([weight()], 1.0)), []
    step = wrap(lambda: scheduler.step())
    for _ in want:
        got += scheduler.get_last_lr()
        step()
    np.testing.assert_allclose([float(rate) for rate in got], want, atol=1e-5)
    assert not ms.explain(lambda: scheduler.step()).fallbacks


@pytest.mark.parametrize("name", ["step", "linear", "polynomial", "milestones", "restarts", "cosine"])
def test_a_step_to_a_given_epoch(name):
    make, want = SCHEDULES[name]
    scheduler = make(optim.SGD([weight()], 1.0))
    scheduler.step(4)
    assert float(scheduler.get_last_lr()[0]) == pytest.approx(want[4], abs=1e-5)


@BOTH_WAYS
def test_a_plateau_lowers_the_rate(wrap):
    optimizer, got = optim.SGD([weight()], 1.0), []
    scheduler = schedulers.ReduceLROnPlateau(optimizer, patience=1, cooldown=1, min_lr=0.005)
    step = wrap(lambda metric: scheduler.step(metric))
    for metric in [3, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1]:
        step(ms.Tensor(metric))
        got.append(float(optimizer.param_groups[0]["lr"]))
    np.testing.assert_allclose(got, [1] * 3 + [0.1] * 3 + [0.01] * 3 + [0.005] * 2, rtol=1e-5)


def test_schedulers_multiply_each_other_and_a_rate_set_by_hand():
    optimizer = optim.SGD([weight()], 1.0)
    both = schedulers.ExponentialLR(optimizer, 0.5), schedulers.StepLR(optimizer, 1, 0.25)
    optimizer.param_groups[0]["lr"] = 8.0
    for scheduler in both:
        scheduler.step()
    assert float(optimizer.param_groups[0]["lr"]) == 1


@pytest.mark.parametrize(
    ("make", "error"),
    [
        (lambda o: optim.SGD([], 1.0), ValueError),
        (lambda o: optim.SGD(weight(), 1.0), TypeError),
        (lambda o: optim.SGD([weight()], -1.0), ValueError),
        (lambda o: optim.SGD([weight()], 1.0, nesterov=True), ValueError),
        (lambda o: optim.Adam([{"params": [weight()], "betas": (0.9, 1.0)}]), ValueError),
        (lambda o: o.add_param_group({"params": o.parameters}), ValueError),
        (lambda o: o(()), ValueError),
        (lambda o: schedulers.StepLR(o, 3.0), TypeError),
        (lambda o: schedulers.StepLR(o, 3, last_epoch=4), KeyError),
        (lambda o: schedulers.StepLR(ms.nn.SGD([weight()]), 3), TypeError),
        (lambda o: schedulers.LambdaLR(o, [abs, abs]), ValueError),
    ],
)
def test_wrong_arguments(make, error):
    with pytest.raises(error):
        make(optim.SGD([weight()], 1.0))
