"""A promoted call does what the eager one does. Each program runs on NumPy, and then with every compile forced."""

import collections
import gc
import operator
import signal
import sys
import traceback
import weakref
from functools import lru_cache, partial

import numpy as np
import pytest
from promoted import cell_of, ramp, same

import sporec as ms
from sporec import Parameter, Tensor, mint, nn, ops
from sporec._core.tensors.meter import meters
from sporec.experimental import optim

pytestmark = pytest.mark.cpu_only
SCALE = 2.0


def test_prints_and_hooks_run_at_every_call():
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


def test_effects_that_only_the_library_reaches_run_at_every_call():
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
def test_changes_to_state_happen_at_every_call(construct):
    def program():
        net = cell_of(construct, inner=nn.ReLU(), count=0, array=np.zeros(2, np.float32))
        for _ in range(3):
            net.inner.set_train()
            yield net(ramp(1, 2)), net.inner.training, net.count, net.array.tolist(), np.random.rand(), ops.rand(1)

    assert "Made(float32[1, 2]): eager" in same(program)


def test_a_cell_may_make_operators_of_its_own():
    def program():
        net = cell_of(lambda self, x: ops.ReduceSum(keep_dims=True)(nn.ReLU()(x), 0))
        yield net(ramp(2, 2)), net(ramp(2, 2))

    assert "Made(float32[2, 2]): compiled" in same(program)


def test_every_change_from_outside_is_seen(monkeypatch):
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


def test_a_failed_check_raises_from_the_users_line_after_just_the_writes_before_it():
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
def test_results_alias_what_they_do_eagerly(construct):
    def program():
        net = cell_of(construct, weight=Parameter(ramp(2, 3), "w"))
        for _ in range(2):
            results = net(x := ramp(2, 3))
            every = [x, net.weight, *(results if isinstance(results, tuple) else [results])]
            yield every, [(type(y), y.strides) for y in every]
            yield [(a is b, np.shares_memory(a.asnumpy(), b.asnumpy())) for a in every for b in every]

    same(program)


def test_arguments_that_overlap_and_lists_that_come_back():
    def program():
        x, items = ramp(4), [ramp(2)]
        shift, keep = cell_of(lambda self, a, b: a.add_(b)), cell_of(lambda self, items: (items, items[0] + 1))
        yield shift(ramp(3), ramp(3)), shift(x[1:], x[:3]), x
        yield keep(items)[0] is items

    same(program)


def test_a_debugger_sees_every_line():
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


def adds_to_a_row(self):
    row = self.array[0]
    row += 1


def writes_to_its_dict(self):
    self.__dict__["count"] += 1


@pytest.mark.parametrize(
    "change",
    [
        lambda self: self.counter.update("a"),
        lambda self: self.counter.subtract("a"),
        lambda self: list.append(self.items, 1),
        lambda self: operator.iadd(self.items, [1]),
        lambda self: np.add(self.array[0], 1, out=self.array[0]),
        lambda self: object.__setattr__(self, "count", self.count + 1),
        lambda self: self.metric.update(Tensor(float(self.counter["a"] + len(self.items)))),
        adds_to_a_row,
        writes_to_its_dict,
    ],
)
def test_the_trial_makes_no_change_of_its_own(change):
    def program():
        members = {"counter": collections.Counter(), "items": [], "array": np.zeros((2, 2)), "metric": nn.Loss()}
        net = cell_of(lambda self, x: (change(self), x + 1)[1], count=0, **members)
        for _ in range(2):
            yield net(ramp(2)), dict(net.counter), net.items, net.array.tolist(), net.count, repr(vars(net.metric))

    assert "Made(float32[2]): eager" in same(program)


def test_a_cache_gets_no_tensor_of_the_trial():
    def program():
        ones = lru_cache(ops.ones)
        yield cell_of(lambda self, x: x * ones(2))(ramp(2)), ones(2)

    same(program)


@pytest.mark.parametrize(
    "draw",
    [
        lambda: mint.rand(2, generator=ms.Generator()),
        lambda: nn.probability.distribution.Normal(0.0, 1.0, seed=3).sample((2,)),
    ],
)
def test_a_stream_that_the_call_makes_starts_again_at_every_call(draw):
    def program():
        net = cell_of(lambda self, x: x + draw())
        yield net(ramp(2)), net(ramp(2))

    same(program)


def test_a_warning_is_given_at_every_call():
    def program():
        net = cell_of(lambda self, x: x + float(np.exp(np.log(0.0))))
        yield net(ramp(2)), net(ramp(2))

    assert "it gives a warning" in same(program)


def outcome_of(function, *args):
    try:
        return function(*args)
    except (ValueError, OverflowError) as error:
        return repr(error)


def test_the_declared_inputs_of_a_jit_function_are_checked():
    class Declared(nn.Cell):
        @ms.jit
        def construct(self, x):
            return x + 1

    def program():
        declared, cell = Tensor(shape=[None, 2], dtype=ms.float32), Declared()
        cell.set_inputs(declared)
        for inner in (ms.jit(lambda x: x + 1, input_signature=declared), cell):
            net = cell_of(lambda self, x: self.inner(x) * 2, inner=inner)
            yield net(ramp(2, 2)), outcome_of(net, ramp(2, 3))

    assert "declared inputs" in same(program)


def test_numbers_from_tensors_have_pythons_range():
    def program():
        whole, power = cell_of(lambda self, x: (x + 1).item()), cell_of(lambda self, x: (x + 1).item() ** 400)
        yield whole(Tensor(5, ms.uint64)), whole(Tensor(2**63 + 5, ms.uint64))
        yield power(Tensor(0.0)), outcome_of(power, Tensor(100.0))

    assert "Made(uint64[]): compiled" in same(program)


def test_a_cell_can_be_called_in_a_loop_over_its_parameters():
    def program():
        net = nn.Dense(2, 2)
        for _ in net.get_parameters():
            yield net(ramp(1, 2))

    same(program)


@pytest.mark.parametrize(
    "read",
    [
        lambda self: self.weight.sliced,
        lambda self: "weight" in self.parameters_dict(),
        lambda self: operator.attrgetter("requires_grad")(self.weight),
        lambda self: ms.get_auto_parallel_context("gradients_mean"),
        eval("lambda self: self.weight.requires_grad"),  # it has no source
    ],
)
def test_settings_that_are_read_unseen_may_change_too(read):
    def program():
        net = cell_of(lambda self, x: x * (2 if read(self) else 3), weight=Parameter(ramp(2), "weight"))
        yield net(ramp(2))
        net.weight.sliced, net.weight.name, net.weight.requires_grad = True, "other", False
        ms.set_auto_parallel_context(gradients_mean=True)
        try:
            yield net(ramp(2))
        finally:
            ms.reset_auto_parallel_context()

    same(program)


def test_a_scheduler_within_the_step_takes_over_from_a_rate_that_was_set_by_hand():
    def construct(self, gradient):
        self.optimizer((gradient,))
        self.scheduler.step()

    def program():
        optimizer = optim.SGD([weight := Parameter(ramp(2), "w")], lr=0.1)
        step = cell_of(construct, optimizer=optimizer, scheduler=optim.lr_scheduler.StepLR(optimizer, 1, 0.5))
        optimizer.param_groups[0]["lr"] = 3.0
        for _ in range(2):
            yield step(ramp(2)), weight

    same(program)


def test_a_view_of_an_array_comes_back_as_a_view():
    def program():
        net = cell_of(lambda self, x: (x + 1, self.array[0]), array=np.zeros((2, 2)))
        yield np.shares_memory(net(ramp(2))[1], net.array)

    same(program)


def test_compiled_code_keeps_no_argument_alive():
    def program():
        optimizer, gradient = nn.SGD([Parameter(ramp(2), "w")]), ramp(2)
        optimizer([gradient])
        reference = weakref.ref(gradient)
        del gradient
        gc.collect()
        yield reference() is None

    assert "SGD(a list of 1): compiled" in same(program)


def test_a_lone_convolution_keeps_the_signs_of_its_result():
    ms.set_context(promotion="always")
    image = np.zeros((4, 64, 24, 24), np.float32)
    image[:, :, ::7, ::7] = 1000
    layer = nn.Conv2d(64, 64, 3, weight_init=Tensor(np.random.default_rng(0).random((64, 64, 3, 3), np.float32)))
    x, before = Tensor(image), meters.own.primitives
    result = layer(x).asnumpy()
    assert meters.own.primitives == before and result.min() == 0


@pytest.mark.parametrize("moment", ["on_Name", "compile_traced", "hold_despite_counter", "_run"])
def test_the_error_of_a_signal_handler_is_not_taken_for_a_refusal(moment):
    def time_is_up(*_):
        raise TimeoutError

    def interrupt(frame, event, _):
        if event == "call" and frame.f_code.co_name == moment:
            sys.setprofile(None)
            time_is_up(signal.SIGALRM, sys._getframe())  # as Python calls a handler

    ms.set_context(promotion="always")
    net, index = cell_of(lambda self, index: self.table[index], table=ramp(4)), Tensor([1])
    with pytest.raises(TimeoutError):
        try:
            sys.setprofile(interrupt)
            net(index)
        finally:
            sys.setprofile(None)


def test_a_function_lets_go_of_the_models_that_it_has_trained_before():
    def program():
        def loss(x):
            return model(x).sum()

        weights = []
        for _ in range(3):
            model = nn.Dense(2, 2)
            weights.append(weakref.ref(model.weight))
            yield ms.grad(loss, None, model.trainable_params())(ramp(1, 2))
        gc.collect()
        yield [weight() is None for weight in weights]

    assert "loss(float32[1, 2]): compiled" in same(program)
