"""Programs that never end, or whose iterators depend on a tensor, get an error."""

import itertools

import numpy as np
import pytest

import sporec as ms
from sporec.errors import CompileError

UP = np.float32([1, 2])


def counts(x):
    for _ in itertools.count():
        x = x + 1


def spins(x):
    while True:
        x = x + 1


def dives(x):
    return dives(x + 1)


def circles(x):
    return circles(x - 1) if x.sum() > 0 else circles(x + 1)


def yields_sometimes(x):
    def some():
        if x.sum() > 0:
            yield x

    return list(some())


def reads_on(x):
    items = iter([x, x + 1, x + 2])
    for y in items:
        if y.sum() > 0:
            break
    return list(items)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (spins, "never ends"),
        (counts, "never ends"),
        (circles, "never ends"),
        (dives, "nest too deeply"),
        (yields_sometimes, "generator"),
        (reads_on, "iterator"),
    ],
)
def test_what_cannot_compile_is_refused_at_its_line(function, words):
    with pytest.raises(CompileError, match=rf"(?s){words}.*test_refused_programs.py:\d+"):
        ms.jit(function, fullgraph=True)(ms.Tensor(UP))


def test_a_recursion_that_never_ends_at_run_time_is_an_error():
    def sink(x):
        return sink(x - 1) if x.sum() < 100 else x

    with pytest.raises(RecursionError, match="100,000 calls"):
        ms.jit(sink)(ms.Tensor(UP))
