"""What repeats is compiled once: the update of many Parameters, and the blocks of a network."""

import tracemalloc
from collections import Counter
from functools import partial

import numpy as np
import pytest
from support import sample

import sporec as ms
from sporec import mint, nn, ops
from sporec._core.jit.function import as_compiled
from sporec._core.tensors.routines import FEWEST_CALLS, LARGEST_SHARING
from sporec._core.tensors.trace import Trace
from sporec.codegen.cpu import kernels
from sporec.codegen.schedule import loops
from sporec.experimental import optim


def centred(weights, **settings):
    groups = [{"params": weights[::2], "grad_centralization": True}, {"params": weights[1::2], "lr": 0.2}]
    return nn.Momentum(groups, 0.1, 0.9, **settings)


OPTIMIZERS = {
    "Adadelta": nn.Adadelta,
    "AdaFactor": partial(nn.AdaFactor, weight_decay=0.1),
    "Adagrad": nn.Adagrad,
    "AdaMax": nn.AdaMax,
    "Adam": partial(nn.Adam, weight_decay=0.1, loss_scale=4.0, use_amsgrad=True),
    "AdamWeightDecay": partial(nn.AdamWeightDecay, weight_decay=nn.CosineDecayLR(0.1, 0.2, 4)),
    "ASGD": nn.ASGD,
    "FTRL": nn.FTRL,
    "Lamb": partial(nn.Lamb, learning_rate=0.1, weight_decay=0.1),
    "LARS": lambda weights: nn.LARS(nn.Momentum(weights, 0.1, 0.9, weight_decay=0.1), coefficient=0.5),
    "Momentum": partial(centred, weight_decay=0.1),
    "ProximalAdagrad": nn.ProximalAdagrad,
    "RMSProp": partial(nn.RMSProp, centered=True),
    "Rprop": nn.Rprop,
    "SGD": partial(nn.SGD, momentum=0.9, dampening=0.1),
    **{f"optim.{name}": partial(getattr(optim, name), lr=0.1) for name in optim.__all__[:-1] if name != "Optimizer"},
    "mint.SGD": partial(mint.optim.SGD, lr=0.1, momentum=0.9, weight_decay=0.1),
    "mint.Adam": partial(mint.optim.Adam, lr=0.1, amsgrad=True, maximize=True),
    "mint.AdamW": mint.optim.AdamW,
}
RUN_BY_DEFAULT = "AdaFactor", "Adam", "ASGD", "LARS", "mint.Adam"


def differing_shapes(count):
    return [(at + 2, at + 3) if at % 4 < 2 else (at + 2,) for at in range(count)]


def weights_of(shapes, dtype=ms.float32):
    return [ms.Parameter(ms.Tensor(sample(shape, seed=at), dtype), f"p{at}") for at, shape in enumerate(shapes)]


def gradients_for(optimizer, seed=1):
    return tuple(ms.Tensor(sample(p.shape, seed=seed + at), p.dtype) for at, p in enumerate(optimizer.parameters, 1))


@pytest.fixture
def work_of(monkeypatch):
    """Schedules a call, and counts its nodes, its stages and the kernels that are printed. Nothing is built."""
    counts = Counter()

    def count(owner, name, title):
        original = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args, **kwargs: counts.update([title]) or original(*args, **kwargs))

    count(Trace, "add", "nodes")
    count(loops.Stage, "__post_init__", "stages")
    count(kernels, "_print_kernel", "printed")

    def measure(function, *args):
        counts.clear()
        as_compiled(function).compile(args, {}, keeps_work=True)
        return counts.copy()

    return measure


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_a_further_parameter_costs_only_its_call(name, work_of):
    few, many = (OPTIMIZERS[name](weights_of(differing_shapes(n * FEWEST_CALLS))) for n in (4, 8))
    added = work_of(many, gradients_for(many)) - work_of(few, gradients_for(few))
    assert added.keys() == {"nodes"}
    assert added["nodes"] <= 3 * 4 * FEWEST_CALLS


def assert_steps_like_eager(make, shapes, dtype=ms.float32, step=lambda optimizer, gradients: optimizer(gradients)):
    eager, compiled = (make(weights_of(shapes, dtype)) for _ in range(2))
    compiled_step = ms.jit(partial(step, compiled))
    for seed in (100, 200, 300):
        step(eager, gradients_for(eager, seed))
        compiled_step(gradients_for(eager, seed))
    tolerance = 1e-4 if dtype is ms.float32 else 1e-2
    for got, wanted in zip(compiled.get_parameters(), eager.get_parameters(), strict=True):
        np.testing.assert_allclose(got.asnumpy(), wanted.asnumpy(), tolerance, tolerance / 10, err_msg=got.name)


@pytest.mark.parametrize(
    "name", [name if name in RUN_BY_DEFAULT else pytest.param(name, marks=pytest.mark.full) for name in OPTIMIZERS]
)
def test_a_shared_update_gives_what_eager_mode_does(name):
    assert_steps_like_eager(OPTIMIZERS[name], differing_shapes(4 * FEWEST_CALLS))


def test_shapes_and_dtypes_that_need_updates_of_their_own():
    shapes = [(), (0, 3), (1, 5), (4, 4), (4, 5)] * FEWEST_CALLS + [(LARGEST_SHARING + 1,)]
    assert_steps_like_eager(partial(nn.Momentum, learning_rate=0.1, momentum=0.9), shapes, ms.float16)


def test_old_values_outlive_a_shared_update():
    def twice(optimizer, gradients):
        before = optimizer.parameters[0].copy()
        optimizer(gradients)
        optimizer((before, *optimizer.parameters[1:]))

    assert_steps_like_eager(
        partial(nn.Momentum, learning_rate=0.1, momentum=0.9), [(3,)] * 2 * FEWEST_CALLS, step=twice
    )


def test_a_subclass_adjusts_the_gradients_itself():
    class Frozen(nn.SGD):
        def scale_grad(self, gradients):
            return [gradient * 0 for gradient in gradients]

    optimizer = Frozen(weights_of([(3,)] * FEWEST_CALLS))
    ms.jit(optimizer)(gradients_for(optimizer))
    np.testing.assert_array_equal(optimizer.parameters[2].asnumpy(), sample((3,), seed=2))


def test_shared_updates_are_explained_profiled_and_exported(tmp_path):
    optimizer = nn.SGD(weights_of([(at + 2,) for at in range(FEWEST_CALLS)]))
    gradients = gradients_for(optimizer)
    explanation = ms.explain(optimizer, gradients)
    assert explanation.graph.count("routine_call(") == FEWEST_CALLS and "\nroutine0(" in explanation.graph
    assert "subtract" in explanation._repr_html_()
    (update,) = [kernel for kernel in ms.profile(optimizer, gradients).kernels if kernel.launches == FEWEST_CALLS]
    assert update.flops == 2 * sum(gradient.size for gradient in gradients)

    class Step(nn.Cell):
        def __init__(self):
            super().__init__()
            self.optimizer = optimizer

        def construct(self, *gradients):
            self.optimizer(gradients)
            return self.optimizer.parameters[0] + 0

    ms.export(Step(), *gradients, file_name=str(tmp_path / "step"), file_format="MINDIR")
    stored = nn.GraphCell(ms.load(str(tmp_path / "step.mindir")))
    wanted = optimizer.parameters[0] - 0.1 * gradients[0]
    np.testing.assert_allclose(stored(*gradients).asnumpy(), wanted.asnumpy(), rtol=1e-6)


def test_a_training_step_keeps_each_update_in_its_gradients_product():
    net = nn.SequentialCell([nn.Dense(16, 16, has_bias=False) for _ in range(FEWEST_CALLS)])
    optimizer = nn.SGD(net.trainable_params())
    gradients_of = ms.grad(lambda x: net(x).sum(), None, optimizer.parameters)
    compiled = ms.jit(lambda x: optimizer(gradients_of(x))).compile((ops.ones((4, 16)),), {}, keeps_work=True)
    products = [step for step, _ in compiled.work.places if isinstance(step, loops.Kernel) and step.stages[0].matmul]
    assert sum(bool(kernel.in_place) for kernel in products) == FEWEST_CALLS


def test_memory_to_compile_grows_no_faster_than_the_parameters():
    def peak(count):
        optimizer = nn.Adam(weights_of([(4,)] * count))
        gradients = gradients_for(optimizer)
        tracemalloc.start()
        try:
            as_compiled(optimizer).compile((gradients,), {}, keeps_work=True)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(200) < 5 * peak(50)


def test_a_block_that_repeats_is_printed_once(work_of):
    shallow, deep = (nn.SequentialCell([nn.Dense(16, 16, activation="relu") for _ in range(n)]) for n in (3, 30))
    x = ops.ones((4, 16))
    assert work_of(deep, x)["printed"] == work_of(shallow, x)["printed"] > 0
