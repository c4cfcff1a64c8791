"""Python's own constructs: compiled code gives what eager code gives."""

import contextlib
import functools
import itertools
import sys
from dataclasses import dataclass

import numpy as np
import pytest
from support import assert_compiles_like_eager, assert_same

import sporec as ms
from sporec import nn, ops
from sporec.errors import CompileError

UP, DOWN = np.float32([1, 2]), np.float32([-3, 1])
PROGRAMS = []


def program(function):
    """A function of one tensor, which is tried on both sides of `x.sum() > 0`."""
    PROGRAMS.append(function)
    return function


@dataclass
class Pair:
    low: object
    high: object = 2

    @property
    def width(self):
        return self.high - self.low

    def __neg__(self):
        return Pair(self.high, self.low) if self.low.sum() > 0 else self

    def __iter__(self):
        yield self.low if self.low.sum() > 0 else -self.low
        yield self.high


class Noting:
    def __init__(self, notes, swallows=False):
        self.notes, self.swallows = notes, swallows

    def __enter__(self):
        self.notes["depth"] += 1
        return self

    def __exit__(self, kind, error, traceback):
        self.notes["depth"] -= 1
        self.notes["failed"] = kind is not None
        return self.swallows


@contextlib.contextmanager
def doubled(x):
    x[:] = x * 2
    try:
        yield x + 1
    finally:
        x[0] = 7


@program
def comprehensions(x):
    rows = [last := x * i + j for i in range(3) if i for j in range(i)]
    return rows, last, {k: x + k for k in {n % 2 for n in range(4)}}, sum(r for r in rows), f"{len(rows):02}{x.shape!r}"


@program
def generator_expressions_are_lazy(x):
    scale = 1
    scaled = (x * scale + i for i in itertools.count())
    scale = 3
    return next(scaled), next(scaled)


@program
def generators(x):
    def powers(y, count):
        for _ in range(count):
            y = y * 2 if y.sum() > 0 else y + 1
            sent = yield y
            y = y if sent is None else sent
        return "done"

    def both():
        word = yield from powers(x, 2)
        yield word

    echo = powers(x, 2)
    return list(both()), next(echo), echo.send(x * 5), list(Pair(x))


@program
def a_generator_stops_where_a_tensor_breaks(x):
    count = ops.zeros(1)

    def counted():
        for i in range(4):
            count[0] += 1
            yield x + i

    for y in counted():
        if y.sum() > 1:
            break
    return y, count


@program
def counting_until_a_tensor_says_stop(x):
    for i in itertools.count(3, 2):
        x = x + i
        if x.sum() > 40:
            break
    return x, i


@program
def any_and_all(x):
    lazily = any(x[i] > 0 for i in (0, 1)), all(x[i] > 0 for i in (0, 1))
    return lazily, any([x[0] > 0, False]), all([x[0] > 0, 1]), all(x > 0), any(x > 1)


@program
def closures_and_decorators(x):
    def twice(function):
        @functools.wraps(function)
        def wrapper(*args, **kwargs):
            return function(function(*args, **kwargs), **kwargs)

        return wrapper

    calls = 0

    @twice
    def step(y, /, *, by=1):
        nonlocal calls
        calls += 1 if y.sum() > 0 else 10
        return y + by

    first, *rest = step(x, **{"by": 2}), 1, 2
    return first, rest, calls, step.__name__


@program
def objects(x):
    pair = -(Pair(x + 1, x * 3) if x.sum() > 0 else Pair(x * x, x))
    other = Pair(x)
    del other.low
    return pair.width, hasattr(other, "low")


@program
def imports(x):
    import math
    import os.path as paths
    from math import e, floor as down  # isort: skip  # fmt: skip

    return x * math.pi + down(e), paths.sep


@program
def matching(x):
    results = []
    for subject in [(x, 1, 2), {"w": x, "b": 1}, Pair(x, 5), "text", None, 2.5, int(x[0])]:
        match subject:
            case (head, *rest):
                found = head * len(rest)
            case {"w": w, **others} if w.sum() > 0:
                found = w + len(others)
            case Pair(low, high=5):
                found = low - 5
            case str() | None:
                found = x * 0
            case float(scale):
                found = x * scale
            case 1 | 2:
                found = x + 100
            case _:
                found = -x
        results.append(found)
    return results


@program
def errors_known_while_compiling(x):
    notes = []
    for attempt in (lambda: {}["k"], lambda: x + ops.ones(3), lambda: x):
        try:
            attempt()
        except KeyError as error:
            notes.append(error.args)
            continue
        except (TypeError, ValueError):
            notes.append("shape")
        else:
            notes.append("fine")
        finally:
            notes.append("always")
    return notes


@program
def errors_that_depend_on_a_tensor(x):
    y = x
    try:
        try:
            if x.sum() > 0:
                raise KeyError("up")
            y = y + 1
            assert x[0] > 0
        except KeyError:
            y = y * 5
            raise
        finally:
            y = y - 2
    except LookupError as error:
        return y, error.args
    except AssertionError:
        return y * 3


@program
def an_error_ends_a_loop_on_a_tensor(x):
    try:
        while x.sum() < 20:
            x = x + 2
            if x[1] - x[0] > 3:
                raise ValueError("too far apart")
    except ValueError:
        x = -x
    return x


@program
def finally_follows_a_return(x):
    y = x + 1
    try:
        if x.sum() > 0:
            return x
    finally:
        x[0] = y[1]
    return y


@program
def context_managers(x):
    notes, x = {"depth": 0, "failed": False}, x * 1
    with Noting(notes, swallows=True), contextlib.nullcontext(3) as three:
        if x.sum() > 0:
            raise ValueError("up")
        x = x + notes["depth"] * three
    with contextlib.suppress(KeyError), doubled(x) as y:
        y = y + notes["missing"]
    return x, y, notes


@program
def different_types_within_an_expression(x):
    def either():
        return x[:1].astype(ms.int32) if x.sum() > 0 else x

    total = x * 1
    total += either()
    return either() * 2, either().sum(), ops.abs(either()), [either()[0] > 0], total


@program
def picking_by_a_tensor(x):
    at = x[0].astype(ms.int32)
    return (ops.relu, ops.neg, lambda y: y[:1])[at](x), [x, x * 2, x * 3][at], [10, 20, 30][int(at)]


@program
def containers_that_grow_alike_in_both_arms(x):
    rows, named = [x], {}
    if x.sum() > 0:
        rows.append(x * 2)
        named["y"] = x
    else:
        rows.insert(0, x * 3)
        named["y"] = -x
    return rows, named


@program
def tail_recursion(x):
    def climb(y, steps=0):
        if y.sum() > 900:
            return y, steps
        return climb(y + 1, steps=steps + 1)

    return climb(x)


@program
def deep_recursion_on_python_values(x):
    def depth(n):
        return 1 + depth(n - 1) if n else 0

    return x + depth(150)


@program
def run_time_integers(x):
    n = int(x[0])
    return n << 3, n >> 1, 1 << abs(n), ~n, divmod(n, 2), divmod(7, n)


@pytest.mark.parametrize("function", PROGRAMS, ids=lambda function: function.__name__)
def test_compiled_code_agrees_with_eager_code(function):
    limit = sys.getrecursionlimit()
    compiled = assert_compiles_like_eager(function, UP, DOWN)
    assert ms.explain(compiled, ms.Tensor(UP)).fallbacks == []
    assert sys.getrecursionlimit() == limit


def test_a_tensor_picks_a_cell_and_gradients_follow():
    class Switch(nn.Cell):
        def __init__(self):
            super().__init__()
            self.layers = nn.CellList([nn.ReLU(), nn.Tanh(), nn.Dense(2, 2)])

        def construct(self, x, at):
            return self.layers[at](x).sum()

    both, x = ms.value_and_grad(Switch()), ms.Tensor(DOWN[None])
    compiled = assert_compiles_like_eager(both, *[(x, ms.Tensor(at)) for at in (0, 1, -1)])
    with pytest.raises(IndexError, match="3 items"):
        compiled(x, ms.Tensor(3))


def test_gradients_pass_through_recursion():
    def power(x, n):
        return x if n <= 1 else x * power(x, n - 1)

    def halve(x):
        return halve(x / 2) if x > 1 else x * x

    assert_same(ms.jit(ms.grad(power), fullgraph=True)(ms.Tensor(2.0), ms.Tensor(4)), np.float32(32))
    assert_same(ms.jit(ms.grad(halve), fullgraph=True)(ms.Tensor(6.0)), np.float32(2 * 6 / 64))


def test_recursion_with_work_left_is_right_at_any_depth():
    def total(n):
        return n if n < 1 else n + total(n - 1)

    assert_compiles_like_eager(total, np.array(3), np.array(100))
    whole = ms.jit(total, fullgraph=True)
    assert_same(whole(ms.Tensor(30)), np.int64(465))
    with pytest.raises(RecursionError, match="32 levels"):
        whole(ms.Tensor(100))


def looks_up(x):
    try:
        return x[x[0].astype(ms.int32)]
    except IndexError:
        return x[0]


def calls_what_may_fail(x):
    def callee():
        return {}["k"] if x.sum() > 0 else x

    try:
        return callee()
    except KeyError:
        return x * 0


def calls_what_may_raise(x):
    def callee():
        assert x.sum() > 0
        return x

    with contextlib.suppress(AssertionError):
        x = callee() + 1
    return x


@pytest.mark.parametrize("function", [looks_up, calls_what_may_fail, calls_what_may_raise])
def test_an_error_that_kernels_cannot_catch_is_left_to_python(function):
    assert_compiles_like_eager(function, UP, DOWN)
    with pytest.raises(CompileError, match=r"(?s)cannot catch the \w+Error.*test_language.py"):
        ms.jit(function, fullgraph=True)(ms.Tensor(UP))


def names_a_list_twice(x):
    if x.sum() > 0:
        first = second = [x]
    else:
        first = second = [x * 2]
    first.append(x)
    return second


def names_an_object_twice(x):
    while x.sum() < 5:
        first = second = Pair(x := x + 1)
    first.high = 7
    return second.high


def drops_a_generator(x):
    notes = []

    def noted():
        try:
            yield 1
        finally:
            notes.append(x)

    next(noted())
    return notes


def raises_a_tensor(x):
    try:
        if x.sum() > 0:
            raise ValueError(x * 2)
    except ValueError as error:
        return error.args[0]
    return x


@pytest.mark.parametrize("function", [names_a_list_twice, names_an_object_twice, drops_a_generator, raises_a_tensor])
def test_what_a_graph_would_get_wrong_is_left_to_python(function):
    assert_compiles_like_eager(function, UP, DOWN)
    with pytest.raises(CompileError):
        ms.jit(function, fullgraph=True)(ms.Tensor(UP))


def test_constexpr_runs_once_and_its_tensors_are_fresh():
    runs = itertools.count()
    count = runs.__next__

    @ops.constexpr
    def ramp(size):
        count()
        return ms.Tensor(np.arange(size, dtype="float32"))

    def shifted(x):
        steps = ramp(x.shape[0])
        steps[0] += 1
        return x + steps

    compiled = ms.jit(shifted)
    for _ in range(2):
        assert_same(compiled(ms.Tensor(UP)), np.float32([2, 3]))
    assert next(runs) == 1


def test_jit_class_and_super():
    @ms.jit_class
    class Base:
        def __init__(self, scale):
            self.scale = scale

        def __call__(self, x):
            return x * self.scale

    @ms.ms_class
    class Shifted(Base):
        def __call__(self, x):
            return super().__call__(x) + 1 if x.sum() > 0 else x

    outside = Shifted(2)
    assert_compiles_like_eager(lambda x: outside(x) + Shifted(3)(x), UP, DOWN)
    with pytest.raises(TypeError, match="class"):
        ms.jit_class(len)
