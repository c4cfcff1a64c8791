import numpy as np
import pytest
from support import assert_compiles_like_eager, assert_same, sample

import sporec as ms
from sporec import amp, nn, ops

X, Y, START = sample((6, 3)), sample((6, 2), seed=1), sample((2, 3), seed=2)
BATCH = ms.Tensor(X), ms.Tensor(Y)


@pytest.fixture(params=[ms.PYNATIVE_MODE, ms.GRAPH_MODE], ids=["eager", "compiled"])
def each_mode(request):
    ms.set_context(mode=request.param)


def regression():
    layer = nn.Dense(3, 2, ms.Tensor(START), has_bias=False)
    return layer, nn.WithLossCell(layer, nn.MSELoss()), nn.SGD(layer.trainable_params(), 0.1)


def loss_at(weight):
    return np.mean((X @ weight.T - Y) ** 2)


def gradient_at(weight):
    return 2 * (X @ weight.T - Y).T @ X / Y.size


def assert_descends(step, layer, gain=1.0):
    weight = START
    for _ in range(3):
        assert_same(step(*BATCH), loss_at(weight))
        weight = weight - 0.1 * gain * gradient_at(weight)
    assert_same(layer.weight, weight)


@pytest.mark.parametrize("sens", [None, 0.5])
def test_a_step_descends(each_mode, sens):
    layer, network, optimizer = regression()
    assert_descends(nn.TrainOneStepCell(network, optimizer, sens), layer, sens or 1.0)
    assert layer.weight.name == "weight"


def test_a_step_on_the_gpu(gpu, graph_mode):
    layer, network, optimizer = regression()
    assert_descends(nn.TrainOneStepCell(network, optimizer), layer)


def test_a_step_returns_gradients_that_passed_the_reducer(each_mode):
    step = nn.TrainOneStepCell(*regression()[1:], return_grad=True)
    step.grad_reducer = lambda gradients: tuple(g / 4 for g in gradients)
    assert_same(step(*BATCH), (loss_at(START), {"weight": gradient_at(START) / 4}))
    assert ms.explain(step, *BATCH).fallbacks == []


def test_compiling_a_step_checks_it_and_changes_nothing():
    layer, network, optimizer = regression()
    step = nn.TrainOneStepCell(network, optimizer)
    step.compile(*BATCH)
    assert_same(layer.weight, START)
    with pytest.raises(ValueError, match="inner sizes"):
        step.compile(BATCH[1], BATCH[1])


def test_a_gradient_may_be_the_memory_of_a_weight(graph_mode):
    first, second = (ms.Parameter(ms.Tensor(START), name) for name in "ab")
    optimizer, zeros = nn.SGD([first, second], 0.5), ms.Tensor(0 * START)
    optimizer((zeros, ms.Tensor(0 * START)))
    optimizer((zeros, first.value()))
    optimizer((second.value(), zeros))
    assert_same([first, second], [0.75 * START, 0.5 * START])


times = ops.MultitypeFuncGraph("times")


@times.register("Number", "Tensor")
def _number_times(factor, x):
    return factor * x


@times.register("Bool", "Tensor")
def _flag_times(flag, x):
    if x.sum() > 0 and flag:
        return x
    return -x


class HalvedStep(nn.TrainOneStepCell):
    def __init__(self, network, optimizer):
        super().__init__(network, optimizer)
        self.hyper_map = ops.composite.HyperMap()

    def construct(self, *inputs):
        loss = self.network(*inputs)
        gradients = self.grad(self.network, self.weights)(*inputs, ops.fill(loss.dtype, loss.shape, self.sens))
        gradients = self.grad_reducer(self.hyper_map(ops.functional.partial(times, 0.5), gradients))
        return ops.depend(loss, self.optimizer(gradients))


def test_a_subclass_writes_its_own_step(each_mode):
    layer, network, optimizer = regression()
    assert_descends(HalvedStep(network, optimizer), layer, 0.5)


def test_maps_and_versions_by_type():
    def mapped(x):
        deep = ops.HyperMap(times)((2, [True, 0.5]), (x, [x, x]))
        return deep, ops.Map(reverse=True)(len, [(x, x), ()]), ops.Depend()(ops.Partial()(times, 3)(x), None)

    x = np.float32([-1, -2])
    assert_same(mapped(ms.Tensor(x)), ((2 * x, [-x, x / 2]), [2, 0], 3 * x))
    assert_compiles_like_eager(mapped, x, -x)
    with pytest.raises(ValueError, match="no version"):
        times("a", ms.Tensor(x))
    with pytest.raises(ValueError, match="one length"):
        ops.HyperMap()(times, (1, 2), (ms.Tensor(x),))


def test_the_other_wrappers(each_mode):
    layer, network, _ = regression()
    loss, gradients = loss_at(START), (gradient_at(START),)
    assert_same(nn.WithEvalCell(layer, nn.MSELoss(), True)(*BATCH), (loss, X @ START.T, Y))
    assert_same(nn.WithGradCell(layer, nn.MSELoss(), ms.Tensor(2.0))(*BATCH), (2 * gradients[0],))
    weights = ms.ParameterTuple(layer.trainable_params())
    assert_same(nn.ForwardValueAndGrad(network, weights, get_by_list=True)(*BATCH), (loss, gradients))
    nn.ParameterUpdate(layer.weight)(ms.Tensor(2 * START))
    assert_same(layer.weight, 2 * START)


OVERFLOWS, SCALES = [False, False, False, True, False, False, False], [8, 8, 16, 16, 8, 8, 16]


def test_an_overflow_skips_the_step_and_lowers_the_scale(each_mode):
    layer, network, optimizer = regression()
    step = nn.TrainOneStepWithLossScaleCell(network, optimizer, nn.DynamicLossScaleUpdateCell(8.0, 2, 2))
    weight = START
    for overflow, scale in zip(OVERFLOWS, SCALES, strict=True):
        _, *status = step(BATCH[0] * (np.inf if overflow else 1.0), BATCH[1])
        assert [part.item() for part in status] == [overflow, scale]
        weight = weight if overflow else weight - 0.1 * gradient_at(weight)
    assert_same(layer.weight, weight)
    assert optimizer.global_step.item() == OVERFLOWS.count(False)


@pytest.mark.parametrize("wrap", [lambda f: f, ms.jit], ids=["eager", "compiled"])
def test_a_dynamic_scaler(wrap):
    scaler = amp.DynamicLossScaler(8, 2, 2)

    @wrap
    def step(x):
        up = scaler.scale(x)
        down = scaler.unscale((up,))
        scaler.adjust(amp.all_finite(down))
        return up, down

    for overflow, scale in zip(OVERFLOWS, SCALES, strict=True):
        x = np.float32([np.inf if overflow else 1])
        assert_same(step(ms.Tensor(x)), (x * scale, (x,)))


class Normalised(nn.Cell):
    def __init__(self):
        super().__init__()
        self.dense, self.norm = nn.Dense(3, 2, ms.Tensor(START), "zeros"), nn.BatchNorm1d(2)

    def construct(self, x):
        hidden = self.dense(x)
        return self.norm(hidden), hidden.itemsize


@pytest.mark.parametrize(("level", "itemsize"), [("O0", 4), ("O1", 4), ("O2", 2), ("O3", 2)])
def test_levels_of_mixed_precision(each_mode, level, itemsize):
    network = amp.auto_mixed_precision(Normalised(), level)
    result, seen = network(BATCH[0])
    assert (result.dtype, network.dense.weight.dtype, seen) == (ms.float32, ms.float32, itemsize)
    error = np.abs(result.asnumpy() - X @ START.T / np.sqrt(1 + 1e-5)).max()
    assert error < 2e-6 if level == "O0" else 1e-5 < error < 1e-2


@pytest.mark.parametrize("drops", [True, False])
def test_a_network_trains_in_float16(each_mode, drops):
    layer = regression()[0]
    optimizer = nn.SGD(layer.trainable_params(), 0.1, loss_scale=1.0 if drops else 64.0)
    manager = amp.FixedLossScaleManager(64.0, drops)
    amp.build_train_network(layer, optimizer, nn.MSELoss(), "O2", loss_scale_manager=manager)(*BATCH)
    np.testing.assert_allclose(layer.weight.asnumpy(), START - 0.1 * gradient_at(START), atol=1e-3)


def test_the_last_to_float_wins():
    layer = regression()[0]
    assert layer.to_float(ms.float16)(x=BATCH[0]).dtype is ms.float16
    assert_same(layer.to_float(ms.float32)(BATCH[0]), X @ START.T)
    with pytest.raises(ValueError, match="float16 or float32"):
        layer.to_float(ms.int8)
