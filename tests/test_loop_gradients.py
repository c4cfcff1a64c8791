"""The gradient of a loop is right, and costs in proportion to the loop's length. Work is counted, never timed."""

import tracemalloc

import numpy as np
import pytest
from sequence_loops import LOOPS, ROLLED, reads_rows, reads_what_it_wrote, reads_windows_of_what_it_wrote
from support import assert_same, assert_slopes, open_sizes, sample, tensors, weighed

import sporec as ms
from sporec import ops
from sporec._core.autodiff import in_place
from sporec._core.autodiff.recording import Recording
from sporec._core.ir.text import verify
from sporec._core.jit.optimize import optimize
from sporec._core.tensors import tensor
from sporec.codegen import generate
from sporec.codegen.backend import backend_for
from sporec.codegen.schedule import loops
from sporec.codegen.schedule.memory import share_memory
from sporec.frontend import trace_call
from sporec.runtime.target import current_target
from sporec.typeinfer import sizes

pytestmark = pytest.mark.cpu_only

MOST_GROWTH = 5  # for four times the length; a square would give up to 16
QUICK = {"reads_a_reshaped_part", "reads_windows_of_what_it_wrote", "scatters", "writes_in_a_branch", "fills_a_table"}


def arguments(length, batch=2, width=12):
    return [sample((length, batch, width), "float64"), sample((width,), "float64") / 2]


def gradient(name, args):
    return ms.grad(weighed(LOOPS[name](args[0].shape)), (0, 1))


def some_quick(names):
    return [pytest.param(name, marks=() if name in QUICK else pytest.mark.full) for name in names]


@pytest.mark.parametrize("name", LOOPS)
def test_the_eager_gradient_has_the_right_slopes(name):
    args = arguments(18)
    total = weighed(LOOPS[name](args[0].shape))
    assert_slopes(total, ms.grad(total, (0, 1))(*tensors(args)), args, (0, 1))


@pytest.mark.parametrize("name", some_quick(LOOPS))
def test_the_compiled_gradient_is_the_eager_one(name):
    args = arguments(18)
    function = gradient(name, args)
    assert_same(ms.jit(function)(*tensors(args)), function(*tensors(args)))


@pytest.mark.parametrize("name", [pytest.param(loop.__name__, marks=pytest.mark.full) for loop in ROLLED])
def test_so_it_is_with_open_sizes(name):
    function = gradient(name, arguments(1))
    compiled = ms.jit(function, input_signature=open_sizes(arguments(1)))
    for args in arguments(18), arguments(2, 3, 4):
        assert_same(compiled(*tensors(args)), function(*tensors(args)))


def eager_bytes(function, args, monkeypatch):
    """How many bytes all the primitives of a call write."""
    ms.set_context(promotion="never")
    written, evaluate = [0], tensor.evaluate

    def counting(primitive, inputs, attrs):
        result = evaluate(primitive, inputs, attrs)
        written[0] += 0 if any(np.may_share_memory(result, x) for x in inputs) else result.nbytes
        return result

    with monkeypatch.context() as patch:
        patch.setattr(tensor, "evaluate", counting)
        patch.setattr(in_place, "evaluate", counting)
        function(*tensors(args))
    return written[0]


@pytest.mark.parametrize("name", LOOPS)
def test_eager_work_is_linear(name, monkeypatch):
    short, long = (
        eager_bytes(gradient(name, args), args, monkeypatch) for args in (arguments(17, 8), arguments(68, 8))
    )
    assert long < MOST_GROWTH * short


def test_eager_memory_is_a_few_times_the_sequence():
    ms.set_context(promotion="never")
    args = tensors(arguments(100, 32, 64))
    function = ms.grad(lambda xs, w: reads_what_it_wrote(xs, w).sum(), (0, 1))
    tracemalloc.start()
    try:
        function(*args)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 20 * args[0].nbytes


def planned_elements(function, args, is_open=False):
    """How many elements the plan's kernels and copies go over, and how many its buffers hold. Nothing is compiled."""
    length = args[0].shape[0]
    signature = [ms.Tensor(shape=[None, *args[0].shape[1:]], dtype=ms.float64), None] if is_open else None
    traced = trace_call(function, tuple(tensors(args)), {}, signature)
    verify(traced.graph)
    optimize(traced.graph, backend_for(current_target()), ())
    plan = generate(traced.graph, traced.arguments.symbols, traced.results.written_back, (), current_target())
    schedule = plan.work.schedule
    homes = share_memory(schedule, {*schedule.inputs, *schedule.outputs})

    def number(size):
        """A loop's index counts as 1, and any other symbol as the length."""
        return sizes.substitute(size, {s: length if s.extent is None else 1 for s in sizes.symbols_in(size)})

    def work(step):
        if isinstance(step, loops.Loop):
            return (length if step.count is None else number(step.count)) * sum(map(work, step.blocks[0]))
        if isinstance(step, loops.Branch):
            return sum(work(inner) for block in step.blocks for inner in block)
        if isinstance(step, loops.Kernel):
            return number(loops.volume(step.axes) * sum(loops.volume(part.axes) for part in step.passes))
        if isinstance(step, loops.Copy) and homes.get(step.source) is not homes.get(step.target):
            return number(step.source.size)
        return number(step.count * step.length) if isinstance(step, loops.Fill) else 0

    return sum(map(work, schedule.steps)), max(number(buffer.size) for buffer in homes)


def assert_linear(short, long):
    assert long[0] < MOST_GROWTH * short[0] and long[1] < MOST_GROWTH * short[1], (short, long)


@pytest.mark.parametrize("name", LOOPS)
def test_compiled_work_and_memory_are_linear(name):
    assert_linear(*(planned_elements(gradient(name, args), args) for args in (arguments(17, 8), arguments(68, 8))))


@pytest.mark.parametrize("name", [loop.__name__ for loop in ROLLED])
def test_so_they_are_with_an_open_length(name):
    assert_linear(*(planned_elements(gradient(name, args), args, True) for args in (arguments(100), arguments(400))))


def second_order(loop):
    first = ms.grad(weighed(loop))
    return lambda xs, w: (first(xs, w) ** 2).sum()


@pytest.mark.parametrize(
    "loop", [reads_what_it_wrote, pytest.param(reads_windows_of_what_it_wrote, marks=pytest.mark.full)]
)
def test_a_second_derivative_is_right_and_linear(loop, monkeypatch):
    args, total = arguments(12), second_order(loop)
    function = ms.grad(total, (0, 1))
    assert_slopes(total, wanted := function(*tensors(args)), args, (0, 1))
    assert_same(ms.jit(function)(*tensors(args)), wanted)
    assert eager_bytes(function, arguments(68), monkeypatch) < MOST_GROWTH * eager_bytes(
        function, arguments(17), monkeypatch
    )
    assert_linear(planned_elements(function, arguments(100)), planned_elements(function, arguments(400)))


def test_an_earlier_state_of_a_buffer_keeps_its_values():
    kept = []

    def total(xs, w):
        out = xs.copy()
        for t in range(1, len(xs)):
            out[t] = out[t - 1] * w
            kept.append(out.copy())
            out[t] = out[t] + 1
        return (kept[-5] * kept[-3] * kept[-4]).sum()

    args = arguments(6)
    total(*tensors(args))
    gradients = ms.grad(total, (0, 1))(*tensors(args))
    assert_same(kept[5:], kept[:5])
    assert_slopes(total, gradients, args, (0, 1))


def test_a_pullback_can_be_called_twice_and_leaves_its_cotangent_alone():
    args, seed = tensors(arguments(6)), ms.Tensor(sample((6, 2, 12), "float64", 3))
    _, pullback = ms.vjp(LOOPS["writes_rows"](None), *args)
    assert_same(pullback(seed), pullback(seed), exact=True)
    assert_same(seed, sample((6, 2, 12), "float64", 3), exact=True)


@pytest.mark.parametrize("compiles", [False, True])
def test_a_recomputed_loop_has_the_same_gradient(compiles):
    args = tensors(arguments(12))
    function = ms.grad(weighed(lambda xs, w: ms.recompute(reads_what_it_wrote, xs, w)), (0, 1))
    wanted = ms.grad(weighed(reads_what_it_wrote), (0, 1))(*args)
    assert_same((ms.jit(function) if compiles else function)(*args), wanted)


def test_a_batch_of_gradients_is_each_of_them():
    function, (xs, w) = ms.grad(weighed(reads_what_it_wrote)), tensors(arguments(12))
    wanted = ops.stack([function(xs, w), function(-xs, w)])
    assert_same(ms.jit(ms.vmap(function, (0, None)))(ops.stack([xs, -xs]), w), wanted)


def test_ctrl_c_in_a_backward_pass_stays_what_it_is():
    def interrupt(gradient):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ms.grad(lambda xs, w: reads_rows(ops.InsertGradientOf(interrupt)(xs), w).sum())(*tensors(arguments(3)))


@pytest.mark.parametrize("step", ["input", "note", "release", "_keep"])
def test_ctrl_c_halfway_through_recording_stays_what_it_is(step, monkeypatch):
    ms.set_context(promotion="never")
    args, function = tensors(arguments(4)), ms.grad(weighed(reads_what_it_wrote))
    wanted = function(*args)

    def interrupt(*_):
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr(Recording, step, interrupt)
    with pytest.raises(KeyboardInterrupt):
        function(*args)
    assert_same(function(*args), wanted, exact=True)
