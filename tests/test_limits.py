"""Sizes that no machine can hold, and arguments without an end, are errors and never crashes."""

import numpy as np
import pytest

import sporec as ms
from sporec import nn, ops
from sporec.errors import ShapeError
from sporec.runtime import memory
from sporec.runtime.cpu import executor, loader

X = ms.Tensor(np.ones((2, 3), np.float32))
FUNCTIONS = {
    "stored": lambda n: ops.ones((n, n, n)),
    "fused away": lambda n: ops.ones((n, n)).sum(),
    "product": lambda n: (ops.ones((n, 1)) @ ops.ones((1, n))).max(),
    "tile": lambda n: ops.tile(X, (n, n))[-1, -1],
}


def in_every_mode(function):
    from_data = ms.jit(lambda n: function(n.item()))
    opened = ms.jit(function)
    opened(2), opened(3)
    return function, ms.jit(function), opened, lambda n: from_data(ms.Tensor(n))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_sizes_beyond_memory(name):
    for run in in_every_mode(FUNCTIONS[name]):
        for size in (10**7, 2**40, 2**63 - 1):  # the square of the second is 0 in 64 bits
            with pytest.raises(MemoryError, match="too large"):
                run(size)
        with pytest.raises(ShapeError):
            run(-4)


@pytest.mark.cpu_only
def test_memory_that_others_hold(monkeypatch):
    monkeypatch.setattr(memory, "available", lambda: 1 << 28)
    for run in (ops.ones, ms.jit(ops.ones)):
        with pytest.raises(MemoryError, match=r"0\.2 GiB of memory that is free"):
            run((9000, 9000))


def test_a_layer_beyond_memory():
    with pytest.raises(MemoryError, match=r"float32\[10000000, 10000000\] is too large"):
        nn.Dense(10**7, 10**7)


@pytest.mark.cpu_only
def test_the_runner_asks_for_no_more_than_there_is():
    compiled = ms.jit(lambda n: ops.softmax(ops.arange(n.item()).astype("float32"), 0)[:2])
    assert compiled(ms.Tensor(2)).shape == (2,)
    pool = executor._runner(loader.runner_code()).pool
    pool[executor.abi.MOST_BYTES] = 1 << 20
    try:
        with pytest.raises(MemoryError, match="too large"):
            compiled(ms.Tensor(1 << 22))
    finally:
        pool[executor.abi.MOST_BYTES] = memory.capacity()


def test_arguments_without_an_end():
    circle, deep = [X], [X]
    circle.append(circle)
    for _ in range(50_000):
        deep = [deep]
    for argument in (circle, deep):
        with pytest.raises(ValueError, match="contains itself, or nests"):
            ms.jit(lambda items: X * len(items))(argument)
