"""Ctrl-C arrives as KeyboardInterrupt, wherever it lands."""

import gc
import inspect
import itertools
import sys

import pytest

import sporec as ms
from sporec import nn, ops
from sporec._core.tensors.trace import current
from sporec.runtime.interrupts import interruptible


def interrupted_at_call(count, function):
    """Python looks for signals as each function starts, so that is where this interrupts. False if it came too late."""
    calls = itertools.count()

    def interrupt(frame, event, argument):
        is_generator = frame.f_code.co_flags & inspect.CO_GENERATOR  # one is also entered to be closed, with no look
        if not is_generator and next(calls) == count:
            raise KeyboardInterrupt

    before = sys.gettrace()
    try:
        sys.settrace(interrupt)
        function()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(before)
    assert next(calls) <= count, "the interrupt was lost"
    return False


@pytest.fixture
def no_old_garbage():
    """Python drops an interrupt that lands in a weak reference's callback, such as those of other tests' garbage."""
    while gc.collect():  # a callback can let go of more
        pass


@pytest.mark.cpu_only
def test_at_every_call_within_an_eager_gradient(no_old_garbage):
    weight, x = ms.Parameter(ops.ones(2)), ops.ones(2)
    gradient = ms.grad(lambda x: x * weight, None, [weight])
    gradient(x)
    for count in itertools.count():
        if not interrupted_at_call(count, lambda: gradient(x)):
            break
        assert current() is None
    assert count > 100
    assert gradient(x)[0].tolist() == [1, 1]


@pytest.mark.cpu_only
def test_throughout_an_eager_training_step(no_old_garbage):
    net, x = nn.Dense(2, 2), ops.ones((3, 2))
    step = nn.TrainOneStepCell(nn.WithLossCell(net, nn.MSELoss()), nn.SGD(net.trainable_params()))
    step(x, x)
    for count in itertools.count(0, 53):
        if not interrupted_at_call(count, lambda: step(x, x)):
            break
        assert current() is None
    assert count > 1000


def test_behind_an_error_of_a_librarys_clean_up():
    with pytest.raises(KeyboardInterrupt), interruptible():
        try:
            raise KeyboardInterrupt
        finally:
            raise KeyError("half-built state")


def test_within_a_finaliser():
    class Handle:
        def __del__(self):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), interruptible():
        Handle()


def test_an_error_while_an_earlier_interrupt_is_handled_stays_what_it_is():
    try:
        raise KeyboardInterrupt
    except KeyboardInterrupt:
        with pytest.raises(ValueError, match="inner sizes"):
            ms.jit(ops.matmul)(ops.ones((2, 3)), ops.ones((4, 5)))
