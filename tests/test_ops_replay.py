"""Replay buffers, against a deque and against the chances that priorities give."""

from collections import deque

import numpy as np
import pytest

import sporec as ms
from sporec import Tensor, ops

LAYOUT = [(2,)], [ms.int32]


@pytest.fixture(params=["eager", *(pytest.param(target, marks=pytest.mark.full) for target in ("CPU", "GPU"))])
def run(request):
    ms.set_seed(1)
    if request.param == "eager":
        return lambda function: function
    ms.set_context(device_target=request.param)
    return ms.jit


def pairs(*values):
    return Tensor([[value, -value] for value in values], ms.int32)


def test_a_ring_keeps_the_newest(run):
    ring, count, head, model = [ops.zeros((4, 2), ms.int32)], Tensor(0, ms.int32), Tensor(0, ms.int32), deque(maxlen=4)
    append = run(lambda rows: ops.BufferAppend(4, *LAYOUT)(ring, [rows], count, head))
    get = run(lambda index: ops.BufferGetItem(4, *LAYOUT)(ring, count, head, index)[0])
    for values in [1], [2, 3], [4, 5], [6], [7, 8]:
        append(pairs(*values).squeeze())
        model.extend(values)
        assert [get(Tensor(at)).tolist()[0] for at in range(-len(model), len(model))] == [*model] * 2
    with pytest.raises(ValueError, match="beyond"):
        get(Tensor(4))


@pytest.mark.parametrize(("size", "unique"), [(3, True), (60, False)])
def test_samples_cover_just_what_is_held(run, size, unique):
    sampler = ops.BufferSample(5, size, *LAYOUT, unique=unique)
    sample = run(lambda count: sampler([pairs(1, 2, 3, 4, 5)], count, Tensor(0))[0])
    assert set(sample(Tensor(3))[:, 0].tolist()) == {1, 2, 3}
    with pytest.raises(ValueError, match="too few"):
        sample(Tensor(0))


def test_priorities_set_chances_and_weights(run):
    handle = ops.PriorityReplayBufferCreate(3, 0.5, 2.0, *LAYOUT, 0, 1)().item()
    push = run(lambda row: ops.PriorityReplayBufferPush(handle)((row,)))
    sample = run(lambda: ops.PriorityReplayBufferSample(handle, 4000, *LAYOUT)())
    for row in pairs(1, 2, 3):
        push(row)
    run(lambda *args: ops.PriorityReplayBufferUpdate(handle)(*args))(Tensor([1, 2]), Tensor([4.0, 16.0]))
    push(pairs(4)[0])  # replaces the first, at the highest priority
    places, weights, rows = (x.asnumpy() for x in sample())
    np.testing.assert_allclose(np.bincount(places) / 4000, [0.4, 0.2, 0.4], atol=0.03)
    np.testing.assert_allclose(weights, np.array([0.25, 1, 0.25])[places])
    np.testing.assert_array_equal(rows[:, 0], np.array([4, 2, 3])[places])
    ops.PriorityReplayBufferDestroy(handle)()
    with pytest.raises(ValueError, match="no replay buffer"):
        sample()
