"""The operators that update weights, against their formulas in NumPy."""

import numpy as np
import pytest
from support import assert_same, sample
from table import case, table_test

import sporec as ms
from sporec import nn, ops

W, GRAD, ROWS = sample((4, 3)), sample((4, 3), seed=1), np.array([2, 0, 2], "i4")
SLOTS = [abs(sample((4, 3), seed=seed)) + least for seed, least in [(2, 0), (3, 9), (4, 8)]]


def soft(x, by):
    return x - np.clip(x, -by, by)


def adam(w, m, v, g, ahead=False, top=None):
    m, v = m + (g - m) * 0.1, v + (g * g - v) * 0.2
    tops = [] if top is None else [np.maximum(top, v)]
    return w - 0.1 * 0.5**0.5 / 0.4 * (m + (g - m) * 0.1 * ahead) / ([v, *tops][-1] ** 0.5 + 0.01), m, v, *tops


def decoupled(w, m, v, g):
    _, m, v = adam(w, m, v, g)
    return 0.97 * w - 0.1 * m / (v**0.5 + 0.01), m, v


def ada_max(w, m, v, g):
    m, v = m + (g - m) * 0.1, np.maximum(0.1 * v, abs(g))
    return w - 0.25 * m / (v + 0.01), m, v


def adadelta(w, a, b, g):
    a = a + (g * g - a) * 0.1
    step = g * ((b + 0.01) / (a + 0.01)) ** 0.5
    return w - 0.1 * step, a, b + (step * step - b) * 0.1


def adagrad(w, a, g, epsilon=0):
    return w - 0.1 * g / ((a + g * g) ** 0.5 + epsilon), a + g * g


def proximal(w, g, rate=0.1):
    return (soft(w - rate * g, rate * 3) / (1 + rate * 2),)


def proximal_adagrad(w, a, g):
    return *proximal(w, g, 0.1 / (a + g * g) ** 0.5), a + g * g


def averaged(w, a, b, g):
    return -0.1 * soft(a + g, 0.9) / (0.06 + (b + g * g) ** 0.5), a + g, b + g * g


def ftrl(w, a, z, g, shrinkage=0):
    z = z + g + 2 * shrinkage * w - ((a + g * g) ** 0.5 - a**0.5) * 10 * w
    return -soft(z, 3) / ((a + g * g) ** 0.5 * 10 + 4), a + g * g, z


def signed(factor):
    return lambda w, m, g: (w - 0.1 * factor(np.sign(g * (0.9 * m + 0.1 * g))) * g, 0.9 * m + 0.1 * g)


def rms(w, squares, moment, g, mean=0):
    squares = 0.9 * squares + 0.1 * g * g
    moment = 0.5 * moment + 0.1 * g / (squares - mean * mean + 0.01) ** 0.5
    return w - moment, squares, moment


def centred(w, mean, squares, moment, g):
    w, squares, moment = rms(w, squares, moment, g, mean := 0.9 * mean + 0.1 * g)
    return w, mean, squares, moment


def momentum(w, a, g):
    return w - 0.1 * (0.9 * a + g), 0.9 * a + g


def lamb(w, m, v, g):
    _, m, v = adam(w, m, v, g)
    step = m / 0.19 / ((v / 0.36) ** 0.5 + 0.01) + 0.3 * w
    return w - 0.1 * np.linalg.norm(w) / np.linalg.norm(step) * step, m, v


def row(operator, inputs, formula, is_lazy=True):
    """In `inputs`, P is the next tensor that is updated, G the gradient and I its rows."""
    words = inputs.split()

    def function(grad, rows, *given):
        state = [x.copy() for x in given]
        fresh, named = iter(state), {"G": grad, "I": rows}
        operator(*(next(fresh) if word == "P" else named[word] if word in named else float(word) for word in words))
        return tuple(state)

    def reference(grad, rows, *state):
        if "I" not in words:
            return tuple(x.astype("f4") for x in formula(*state, grad))
        dense, touched = np.zeros_like(W), np.isin(range(4), rows)[:, None] | (not is_lazy)
        np.add.at(dense, rows, grad)
        pairs = zip(formula(*state, dense), state, strict=True)
        return tuple(np.where(touched, new, old).astype("f4") for new, old in pairs)

    state = [W, *SLOTS][: words.count("P")]
    return case(operator.name, function, reference, GRAD[:3] if "I" in words else GRAD, ROWS, *state, smooth=False)


ADAM, PENALTIES = ".6 .5 .1 .9 .8 .01", (0.1, 3.0, 2.0)


def amsgrad(w, m, v, top, g):
    return adam(w, m, v, g, top=top)


def lars(w, g):
    return (g + 0.2 * w) * np.float32(0.002 / (3 + 0.4 + 1e-5))


def adam_step(m, v, g):
    m, v = m.copy(), v.copy()
    return ops.AdamNoUpdateParam()(m, v, 0.6, 0.5, 0.1, 0.9, 0.8, 0.01, g), m, v


def factored(w, g, rows, columns, kept, rate):
    """A step of Adafactor without its first moment."""
    rows, columns = (kept * old + (1 - kept) * (g * g).mean(axis) for old, axis in [(rows, 1), (columns, 0)])
    step = g / (np.outer(rows, columns) / rows.mean()) ** 0.5
    return w - rate * step / max(1, (step * step).mean() ** 0.5), rows, columns


def fused_ada_factor(*given):
    w, g, rows, columns = (x.copy() for x in given)
    unused = ops.zeros(1)
    ops.FusedAdaFactor()((1e-30, 1e-3), 1.0, 0.9, 0.8, 0.0, 0.1, g, w, unused, rows, columns, unused)
    return w, rows, columns


test_table = table_test(
    [
        row(ops.Adam(use_nesterov=True), f"P P P {ADAM} G", lambda *args: adam(*args, ahead=True)),
        row(ops.FusedSparseAdam(), f"P P P {ADAM} G I", adam, is_lazy=False),
        row(ops.FusedSparseLazyAdam(), f"P P P {ADAM} G I", adam),
        row(ops.AdamWeightDecay(), "P P P .1 .9 .8 .01 .3 G", decoupled),
        row(ops.FusedCastAdamWeightDecay(), "P P P .1 .9 .8 .01 .3 G 2", lambda w, m, v, g: decoupled(w, m, v, g / 2)),
        row(ops.ApplyAdamWithAmsgrad(0.9, 0.8, 0.01), "P P P P .6 .5 .1 G", amsgrad),
        row(ops.ApplyAdamWithAmsgradV2(), f"P P P P {ADAM} G", amsgrad),
        row(ops.ApplyAdaMax(), "P P P .6 .1 .9 .1 .01 G", ada_max),
        row(ops.Lamb(), "P P P .1 .9 .8 .01 .3 2 G", lamb),
        row(ops.ApplyAdadelta(), "P P P .1 .9 .01 G", adadelta),
        row(ops.SparseApplyAdadelta(0.01), "P P P .1 .9 G I", adadelta),
        row(ops.ApplyAdagrad(), "P P .1 G", adagrad),
        row(ops.ApplyAdagradV2(0.5, False), "P P .1 G", lambda w, a, g: (w - 0.1 * g / (a**0.5 + 0.5), a)),
        row(ops.SparseApplyAdagrad(0.1), "P P G I", adagrad),
        row(ops.SparseApplyAdagradV2(0.1, 0.5), "P P G I", lambda *args: adagrad(*args, 0.5)),
        row(ops.ApplyAdagradDA(), "P P P G .1 .3 .2 3", averaged),
        row(ops.SparseApplyAdagradDA(), "P P P G I .1 .3 .2 3", averaged),
        row(ops.ApplyProximalAdagrad(), "P P .1 3 2 G", proximal_adagrad),
        row(ops.SparseApplyProximalAdagrad(), "P P .1 3 2 G I", proximal_adagrad),
        row(ops.FusedSparseProximalAdagrad(), "P P .1 3 2 G I", proximal_adagrad),
        row(ops.ApplyGradientDescent(), "P .1 G", lambda w, g: [w - 0.1 * g]),
        row(ops.ApplyProximalGradientDescent(), "P .1 3 2 G", proximal),
        row(ops.SparseApplyProximalGradientDescent(), "P .1 3 2 G I", proximal),
        row(ops.ApplyFtrl(), "P P P G .1 3 2 -.5", ftrl),
        row(ops.SparseApplyFtrl(*PENALTIES, -0.5), "P P P G I", ftrl),
        row(ops.FusedSparseFtrl(*PENALTIES, -0.5), "P P P G I", ftrl),
        row(ops.SparseApplyFtrlV2(*PENALTIES, 0.4, -0.5), "P P P G I", lambda *args: ftrl(*args, 0.4)),
        row(ops.ApplyAddSign(), "P P .1 2 .5 .9 G", signed(lambda agree: 2 + agree / 2)),
        row(ops.ApplyPowerSign(), "P P .1 2 .5 .9 G", signed(np.exp)),
        row(ops.ApplyRMSProp(), "P P P .1 G .9 .5 .01", rms),
        row(ops.SparseApplyRMSProp(0.9, 0.5, 0.01), "P P P .1 G I", rms),
        row(ops.ApplyCenteredRMSProp(), "P P P P G .1 .9 .5 .01", centred),
        row(ops.SparseApplyCenteredRMSProp(), "P P P P .1 .9 .5 .01 G I", centred),
        row(ops.ApplyMomentum(), "P P .1 G .9", momentum),
        row(ops.SparseApplyMomentum(), "P P .1 G I .9", momentum),
        row(ops.FusedWeightScaleApplyMomentum(), ".2 3 P P .1 G .9", lambda w, a, g: momentum(w, a, 3 * g + 0.6 * w)),
        row(ops.ApplyKerasMomentum(), "P P .1 G .9", lambda w, a, g: (w + 0.9 * a - 0.1 * g, 0.9 * a - 0.1 * g)),
        row(ops.SGD(weight_decay=0.2), "P G .1 P .9 P", lambda w, a, s, g: (0.98 * w - 0.1 * g, g + 0.2 * w, 0 * s)),
        case(
            "LARSUpdate", lambda w, g: ops.LARSUpdate()(w, g, ms.Tensor(4.0), ms.Tensor(9.0), 0.2, 0.1), lars, W, GRAD
        ),
        case("AdamNoUpdateParam", adam_step, lambda *args: adam(0, *args), *SLOTS[:2], GRAD, smooth=False),
        case(
            "FusedAdaFactor",
            fused_ada_factor,
            lambda *args: factored(*args, 0.8, 0.1),
            W,
            GRAD,
            SLOTS[0][:, 0],
            SLOTS[0][0],
            smooth=False,
        ),
    ]
)


@pytest.mark.parametrize("mode", [ms.PYNATIVE_MODE, pytest.param(ms.GRAPH_MODE, marks=pytest.mark.full)])
def test_adafactor_scales_its_rate_by_the_weight(mode):
    ms.set_context(mode=mode)
    weight, want, rows, columns = ms.Parameter(ms.Tensor(W), "w"), W, 0, 0
    optimizer = nn.AdaFactor([weight], beta1=None)
    for step in (1, 2, 3):
        optimizer((ms.Tensor(gradient := sample(W.shape, seed=step)),))
        want, rows, columns = factored(want, gradient, rows, columns, 1 - step**-0.8, (want**2).mean() ** 0.5 / 100)
    assert_same(weight, want)


@pytest.mark.parametrize(
    ("error", "grad", "rows"),
    [
        (IndexError, GRAD[:1], [4]),
        (ValueError, GRAD, [0, 1]),
        (TypeError, GRAD[:1], [0.0]),
        (ValueError, GRAD[:1], [[0]]),
    ],
)
def test_wrong_rows_change_nothing(error, grad, rows):
    weight = ms.Tensor(W)
    with pytest.raises(error):
        ops.SparseApplyAdagrad(0.1)(weight, ms.Tensor(SLOTS[0]), ms.Tensor(grad), ms.Tensor(rows))
    assert_same(weight, W, exact=True)
