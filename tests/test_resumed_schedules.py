"""Schedulers that are made with `last_epoch` give the rates of a run that never stopped."""

import numpy as np
import pytest

import sporec as ms
from sporec.experimental import optim
from sporec.experimental.optim import lr_scheduler as lr

INITIAL = (1.0, 0.03)


class Shrinking(lr.LRScheduler):
    def get_lr(self):
        return [group["lr"] * 0.8 for group in self.optimizer.param_groups]


class Wrapped(lr.StepLR):
    def step(self):
        super().step()


def in_turn(optimizer, last, inner=-1):
    parts = [lr.LinearLR(optimizer, 0.2, last_epoch=inner), lr.MultiplicativeLR(optimizer, lambda _: 0.7, inner)]
    return lr.SequentialLR(optimizer, parts, [4], last)


SCHEDULES = {
    "step": lambda o, last: [lr.StepLR(o, 2, 0.5, last)],
    "exponential": lambda o, last: [lr.ExponentialLR(o, 0.9, last)],
    "milestones": lambda o, last: [lr.MultiStepLR(o, [1, 4, 4, 8], 0.5, last)],
    "constant": lambda o, last: [lr.ConstantLR(o, 0.25, 4, last)],
    "linear": lambda o, last: [lr.LinearLR(o, 0.1, 0.9, 6, last)],
    "polynomial": lambda o, last: [lr.PolynomialLR(o, 7, 2.0, last)],
    "lambda": lambda o, last: [lr.LambdaLR(o, [lambda e: 1 / (e + 1), lambda e: 0.9**e], last)],
    "multiplicative": lambda o, last: [lr.MultiplicativeLR(o, lambda e: e / (e + 1), last)],
    "cosine": lambda o, last: [lr.CosineAnnealingLR(o, 4, 0.01, last)],
    "restarts": lambda o, last: [lr.CosineAnnealingWarmRestarts(o, 2, 2, 0.01, last)],
    "cyclic": lambda o, last: [lr.CyclicLR(o, 0.1, [1.0, 2.0], 2, mode="triangular2", last_epoch=last)],
    "in turn": lambda o, last: [in_turn(o, last)],
    "in turn, each resumed": lambda o, last: [in_turn(o, last, last)],
    "in turn, and scaled": lambda o, last: [in_turn(o, last), lr.ExponentialLR(o, 0.9, last)],
    "a subclass": lambda o, last: [Shrinking(o, last)],
    "a wrapped step": lambda o, last: [Wrapped(o, 2, 0.5, last)],
    "two together": lambda o, last: [lr.ExponentialLR(o, 0.9, last), lr.CosineAnnealingLR(o, 9, 0.001, last)],
}


def make_optimizer():
    weights = [ms.Parameter(ms.ops.ones(1), name) for name in "ab"]
    return optim.SGD([{"params": [w], "lr": r, "initial_lr": r} for w, r in zip(weights, INITIAL, strict=True)], 1.0)


def restored(rates):
    optimizer = make_optimizer()
    for stored, rate in zip(optimizer.lrs, rates, strict=True):
        ms.ops.assign(stored, rate)
    return optimizer


def run(schedulers, epochs):
    rates = []
    for _ in range(epochs):
        rates.append([float(rate) for rate in schedulers[-1].get_last_lr()])
        for scheduler in schedulers:
            scheduler.step()
    return rates


@pytest.mark.parametrize("name", SCHEDULES)
def test_from_any_epoch_and_any_state_of_the_optimizer(name):
    unbroken = run(SCHEDULES[name](make_optimizer(), -1), 12)
    for last in range(9):
        for found in (INITIAL, unbroken[last], unbroken[last + 1]):
            got = run(SCHEDULES[name](restored(found), last), 3)
            np.testing.assert_allclose(got, unbroken[last + 1 : last + 4], rtol=1e-4, atol=1e-8, err_msg=f"{last=}")


def test_a_resumed_step_compiles():
    scheduler = lr.ExponentialLR(make_optimizer(), 0.5, 2)
    ms.jit(lambda: scheduler.step())()
    assert float(scheduler.get_last_lr()[0]) == pytest.approx(0.5**4)


def test_a_rate_set_by_hand_is_kept_or_refused():
    assert run([lr.StepLR(restored([0.375, 0.375]), 4, 0.5, 6)], 2) == [[0.375] * 2, [0.1875] * 2]
    doubtful = lr.StepLR(optimizer := restored([0.375, 0.375]), 4, 0.5, 7)
    for use in (doubtful.step, doubtful.get_last_lr):
        with pytest.raises(ValueError, match=r"group 1 has the rate 0\.375"):
            use()
    for group in optimizer.param_groups:  # as the message advises
        group["lr"] = group["initial_lr"]
    assert run([lr.StepLR(optimizer, 4, 0.5, 7)], 1)[0] == pytest.approx([0.25, 0.0075])


def test_resuming_twice_scales_once():
    optimizer = make_optimizer()
    first, second = (lr.ExponentialLR(optimizer, 0.5, 2) for _ in range(2))
    assert float(second.get_last_lr()[0]) == 0.125
    with pytest.raises(ValueError, match="replaced"):
        first.step()


def test_the_initial_rate_may_be_the_rate_itself():
    optimizer = make_optimizer()
    optimizer.param_groups[0]["initial_lr"] = optimizer.param_groups[0]["lr"]
    rates = run([lr.LambdaLR(optimizer, lambda e: 1 / (e + 1), 2)], 2)
    assert [first for first, _ in rates] == pytest.approx([1 / 4, 1 / 5])
