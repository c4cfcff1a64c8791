"""A promoted call does what the eager one does. Each program runs on NumPy, and then with every compile forced."""

import os
import signal
import sys
import traceback
from functools import partial

import numpy as np
import pytest

import sporec as ms
from sporec import Parameter, Tensor, nn, ops
from sporec._core.sites import outcomes
from sporec._core.tensors.meter import meters

pytestmark = pytest.mark.cpu_only
SCALE = 2.0


def ramp(*shape):
    return Tensor(np.arange(1, np.prod(shape) + 1, dtype=np.float32).reshape(shape))


def plain(value):
    if isinstance(value, tuple | list):
        return list(map(plain, value))
    return pytest.approx(value.asnumpy().copy(), rel=1e-5, abs=1e-6) if isinstance(value, Tensor) else value


@pytest.fixture
def same(monkeypatch, capsys):
    """Takes a generator function, and compares what it yields and prints. Returns what was promoted, as text."""
    monkeypatch.setattr(outcomes, "_outcomes", {})

    def unwrapped(value):
        return list(map(unwrapped, value)) if isinstance(value, list) else getattr(value, "expected", value)

    def compare(program):
        seen = []
        for setting in ("never", "always"):
            ms.set_context(promotion=setting)
            ms.set_seed(0)
            seen.append([[plain(value) for value in program()], capsys.readouterr()])
        assert unwrapped(seen[1]) == seen[0]
        return str(ms.explain())

    return compare


def cell_of(construct, **members):
    cell = type("Made", (nn.Cell,), {"construct": construct})()
    for name, member in members.items():
        setattr(cell, name, member)
    return cell


def test_prints_and_hooks_run_at_every_call(same):
    def construct(self, x):
        print("in", x.shape)
        return self.inner(x) * 2

    def program():
        seen, net = [], cell_of(construct, inner=nn.Dense(2, 2))
        yield net(ramp(1, 2))
        handle = net.inner.register_forward_hook(lambda cell, inputs, output: seen.append(output))
        yield net(ramp(1, 2)), net(ramp(1, 2))
        handle.remove()
        yield net(ramp(1, 2)), seen

    assert "print has to run in Python" in same(program)


def test_effects_that_only_the_library_reaches_run_at_every_call(same):
    def program():
        calls = []

        class Counting(nn.SGD):
            def get_lr(self):
                calls.append(len(calls))
                return super().get_lr()

        @ops.constexpr
        def width():
            calls.append("width")
            return 3

        weight = Parameter(ramp(2), "w")
        optimizer, net = Counting([weight], 0.5), cell_of(lambda self, x: x * width())
        for _ in range(3):
            optimizer((ramp(2),))
            yield weight, net(ramp(2)), [*calls]

    assert "it calls get_lr" in same(program)


def switches_mode(self, x):
    self.inner.set_train(False)
    return x + 1


def makes_weights(self, x):
    return nn.Dense(2, 2)(x)


def seeds(self, x):
    ms.set_seed(5)
    return x + ops.rand(2)


def counts(self, x):
    self.count += 1
    return x * self.count


def draws(self, x):
    return x * float(np.random.rand()) + ops.rand(2)


def shares(self, x):
    Tensor.from_numpy(self.array).add_(1)
    return x + 1


@pytest.mark.parametrize("construct", [switches_mode, makes_weights, seeds, counts, draws, shares])
def test_changes_to_state_happen_at_every_call(same, construct):
    def program():
        net = cell_of(construct, inner=nn.ReLU(), count=0, array=np.zeros(2, np.float32))
        for _ in range(3):
            net.inner.set_train()
            yield net(ramp(1, 2)), net.inner.training, net.count, net.array.tolist(), np.random.rand(), ops.rand(1)

    assert "Made(float32[1, 2]): eager" in same(program)


def test_a_cell_may_make_operators_of_its_own(same):
    def program():
        net = cell_of(lambda self, x: ops.ReduceSum(keep_dims=True)(nn.ReLU()(x), 0))
        yield net(ramp(2, 2)), net(ramp(2, 2))

    assert "Made(float32[2, 2]): compiled" in same(program)


def test_every_change_from_outside_is_seen(same, monkeypatch):
    class Doubling(nn.Cell):
        def part(self, x):
            return x * 2

    class Tripling(nn.Cell):
        def part(self, x):
            return x * 3

    def program():
        class Net(Doubling):
            def construct(self, x):
                return self.inner(ops.tanh(self.part(x * SCALE * self.gain / 100))).sin()

        def first_calls():
            net.inner, net.gain = nn.Sigmoid(), 1
            vars(net).pop("_sporec_sites", None)
            return net(ramp(3))

        net = Net()
        for change in (
            lambda patch: patch.setitem(globals(), "SCALE", 3.0),
            lambda patch: object.__setattr__(net, "gain", 5),
            lambda patch: patch.setattr(ops, "tanh", ops.exp),
            lambda patch: patch.setattr(nn.Sigmoid, "construct", lambda self, x: x),
            lambda patch: patch.setattr(Tensor, "sin", Tensor.cos),
            lambda patch: setattr(Net, "__bases__", (Tripling,)),
        ):
            yield first_calls()
            with monkeypatch.context() as patch:
                change(patch)
                yield net(ramp(3))

    assert "Net(float32[3]): compiled" in same(program)


def test_a_failed_check_raises_from_the_users_line_after_just_the_writes_before_it(same):
    def construct(self, index):
        try:
            self.before += 1
            picked = self.table[index] + ops.rand(1)
            self.after += 1
        finally:
            self.last += 1
        return picked

    def program():
        counters = {name: Parameter(ramp(1), name) for name in ("before", "after", "last")}
        net = cell_of(construct, table=ramp(4), **counters)
        for index in (1, 9, 2):
            try:
                yield net(Tensor([index]))
            except IndexError as error:
                frames = traceback.extract_tb(error.__traceback__)
                yield str(error), [frame.line for frame in frames if frame.name == "construct"]
            yield list(counters.values())

    assert "Made(int64[1]): compiled" in same(program)


@pytest.mark.parametrize(
    "construct",
    [
        lambda self, x: (x + 1).T,
        lambda self, x: (x, x[0], x * 2),
        lambda self, x: (y := x * 2, y[1:], y),
        lambda self, x: x if x.sum() > 0 else x * 2,
        lambda self, x: (self.weight, self.weight.T, x.add_(1)),
    ],
)
def test_results_alias_what_they_do_eagerly(same, construct):
    def program():
        net = cell_of(construct, weight=Parameter(ramp(2, 3), "w"))
        for _ in range(2):
            results = net(x := ramp(2, 3))
            every = [x, net.weight, *(results if isinstance(results, tuple) else [results])]
            yield every, [(type(y), y.strides) for y in every]
            yield [(a is b, np.shares_memory(a.asnumpy(), b.asnumpy())) for a in every for b in every]

    same(program)


def test_arguments_that_overlap_and_lists_that_come_back(same):
    def program():
        x, items = ramp(4), [ramp(2)]
        shift, keep = cell_of(lambda self, a, b: a.add_(b)), cell_of(lambda self, items: (items, items[0] + 1))
        yield shift(ramp(3), ramp(3)), shift(x[1:], x[:3]), x
        yield keep(items)[0] is items

    same(program)


def test_a_debugger_sees_every_line(same):
    def construct(self, x):
        y = x + 1
        return y * 2

    def program():
        net, lines = cell_of(construct), []
        yield net(ramp(2))

        def tracer(frame, event, _):
            lines.extend([frame.f_lineno] * (frame.f_code is construct.__code__))
            return tracer

        before = sys.gettrace()
        sys.settrace(tracer)
        try:
            result = net(ramp(2))
        finally:
            sys.settrace(before)
        yield result, lines

    assert "a debugger or tracer is active" in same(program)


def test_a_signal_that_arrives_during_the_trial_is_handled():
    from sporec._core.promotion.watchdog import Watchdog

    handled = []
    before = signal.signal(signal.SIGUSR1, lambda *_: handled.append(True))
    try:
        Watchdog().watching(partial(signal.raise_signal, signal.SIGUSR1))
    finally:
        signal.signal(signal.SIGUSR1, before)
    assert handled


def looking(function):
    """The same function, which the front end has to refuse."""
    return lambda *args: os.getpid() and function(*args)


def test_an_unselected_arm_gives_no_nan_across_compiled_operators(same):
    def program():
        root = looking(lambda x: ops.where(x > 0, ops.log(ops.sqrt(x)), x))
        yield ms.grad(root)(Tensor([0.0, 4.0, -1.0]))

    assert "sqrt(float32[3]) under grad: compiled" in same(program)


def test_gradients_stop_and_nest_as_they_do_eagerly(same):
    def construct(self, x):
        with ms._no_grad():
            frozen = x * x
        return ops.stop_gradient(x * 3), (x * frozen).sin()

    def program():
        net = cell_of(construct)

        def function(x):
            stopped, moving = net(x)
            with ms._no_grad():
                paused = net(x)[1]
            return ops.det(stopped.diag()) + ops.eigvals(stopped.diag()).abs().sum() + moving * paused

        yield ms.grad(looking(function))(ramp(2) / 4)
        yield ms.grad(looking(ms.grad(looking(function))))(ramp(2) / 4)
        yield ms.jvp(looking(function), ramp(2) / 4, ramp(2))

    assert "Made(float32[2]) under grad: compiled" in same(program)


def test_a_bprop_runs_in_every_backward_pass(same):
    class Noisy(nn.Cell):
        def construct(self, x):
            return x * 2

        def bprop(self, x, output, cotangent):
            print("backward", cotangent.asnumpy())
            return (cotangent * 5,)

    def program():
        gradient = ms.grad(looking(Noisy()))
        yield gradient(ramp(2)), gradient(ramp(2))

    assert "calls a hook or a bprop" in same(program)


def test_a_tensor_that_reaches_a_cell_by_an_attribute_keeps_its_gradient(same):
    def program():
        net = cell_of(lambda self, x: x * self.gate)

        def function(x):
            net.gate = x + 1
            return net(x)

        yield ms.grad(function)(ramp(2)), ms.grad(function)(ramp(2) * 2)

    same(program)


def test_a_lone_convolution_keeps_the_signs_of_its_result():
    ms.set_context(promotion="always")
    image = np.zeros((4, 64, 24, 24), np.float32)
    image[:, :, ::7, ::7] = 1000
    layer = nn.Conv2d(64, 64, 3, weight_init=Tensor(np.random.default_rng(0).random((64, 64, 3, 3), np.float32)))
    x, before = Tensor(image), meters.own.primitives
    result = layer(x).asnumpy()
    assert meters.own.primitives == before and result.min() == 0


@pytest.mark.parametrize("order", [(0, 2, 1), (2, 0, 1), (1, 2, 0)])
def test_transposed_inputs_and_cotangents(same, order):
    def program():
        def function(x):
            moved = x.transpose(order)
            return (moved.cumsum(1).transpose(order) * ramp(2, 3, 4).reshape(moved.transpose(order).shape)).sum()

        moved = ramp(2, 3, 4).transpose(order)
        yield moved.contiguous(), moved + moved[::-1], moved.add_(1) is moved, moved
        yield ms.grad(looking(function))(ramp(2, 3, 4))

    assert "contiguous(float32" in same(program)


@pytest.mark.parametrize("promotion", ["never", "always"])
@pytest.mark.parametrize("function", [ops.add, ops.mul, lambda x, y: ops.relu(x + y), lambda x, y: (x + x).T + y.T])
def test_results_and_gradients_share_memory_with_nothing(function, promotion):
    ms.set_context(promotion=promotion)
    x, weight, seed, kept = ramp(2, 2), Parameter(ramp(2, 2), "w"), ramp(2, 2), []

    def twice(x):
        kept[:] = [y := function(x, weight), ops.stop_gradient(y)]
        return y

    by_x, by_weight = ops.GradOperation(get_all=True, get_by_list=True, sens_param=True)(twice, [weight, weight])(
        x, seed
    )
    arrays = [tensor.asnumpy() for tensor in (x, weight, seed, *kept, *by_x, *by_weight)]
    assert sum(np.shares_memory(a, b) for a in arrays for b in arrays) == len(arrays)
