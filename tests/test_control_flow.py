"""Compiled code gives what the same Python gives eagerly."""

import numpy as np
import pytest
from support import assert_compiles_like_eager, open_sizes, sample

import sporec as ms
from sporec import ops

POSITIVE, MIXED = np.array([1, 2.5, 4], "float32"), np.array([-1.5, 3, -7], "float32")
PROGRAMS = []


def program(function):
    PROGRAMS.append(function)
    return function


@program
def branches(x):
    if x.min() > 0:
        y = x * 2
    elif x.max() > 100:
        y = x - 1
    else:
        y = -x
    return y + 1


@program
def arms_return_different_types(x):
    if x[0] < 0:
        return x.astype(ms.int32), "negative"
    if x[1] > 100:
        return None
    return x.sum()


@program
def variable_has_two_types(x):
    y = x[:2] if x[0] < 0 else x.astype(ms.int8)
    z = y * 2
    return z, z.shape


@program
def python_numbers_join(x):
    scale, count = 0.5, 1
    if x[0] < 0:
        scale, count = 2.0, count + 2
    return x * scale, count // 2, scale


@program
def boolean_operators(x):
    if (x[0] > 0 and not x[1] > 9) or 0 < x[2] < 3:
        x = x + 1
    return x, x[0] > 0 and x[1]


@program
def while_on_a_tensor(x):
    steps = 0
    while ops.abs(x).max() > 0.01:
        x = x / 2
        steps += 1
    return x, steps


@program
def break_continue_and_else(x):
    total = x[0] * 0
    for i in range(50):
        total = total + x[i % 3]
        if total < -20:
            break
        if i % 2 == 0:
            continue
        total = total + 1
    else:
        total = total * 1000
    return total, i


@program
def return_inside_nested_loops(x):
    for i in range(20):
        for j in range(30):
            x = x + 0.01 * j
            if x.sum() > 40:
                return x, i, j
    return x, -1, -1


@program
def endless_loop_with_a_break(x):
    while True:
        x = x * 2
        if ops.abs(x).sum() > 1000:
            break
    return x


@program
def break_in_an_unrolled_loop(x):
    for name, factor in {"a": 2, "b": 3, "c": 4}.items():
        if x[0] * factor < -4:
            break
        x = x * factor
        last = name
    return x, last


@program
def accumulator_starts_as_an_int(x):
    total = 0
    for i, row in enumerate(ops.tile(x, (20, 1))):
        total += row * i
    return total


@program
def loop_variables_swap(x):
    a, b = x, x + 1
    for _ in range(21):
        a, b = b, a + 0.5
    return a, b


@program
def loop_needs_its_index(x):
    parts, weights = [], list(range(12))
    for i in range(12):
        parts.append(x * weights[i])
    return ops.stack(parts)


@program
def counter_is_needed_after_the_loop(x):
    n = 0
    for _ in range(20):
        x, n = x + 1, n + 1
    return x, "ab"[n % 2]


@program
def python_while(x):
    i = 0
    while i < 300:
        x, i = x + i, i + 3
    return x, i


@program
def trip_count_from_a_tensor(x):
    for i in range(ops.abs(x[2]).astype(ms.int32)):
        x = x + i
    return x


@program
def slice_grows_with_the_index(x):
    table, total = ops.tile(x, (10,)), x[0]
    for i in range(30):
        total = total + table[:i].sum()
    return total


@program
def result_size_from_a_tensor(x):
    return x[: ops.abs(x[1]).astype(ms.int64)] * 2


@program
def loop_writes_rows(x):
    table = ops.zeros((40, 3))
    for i in range(1, 40):
        table[i] = table[i - 1] * 0.5 + x
    return table


@program
def writes_in_a_branch(x):
    state = [x + 1, {"n": 0}]
    if x[0] < 0:
        x[1:] = 0
        state[0] = state[0] * 3
        state[1]["n"] += 1
    return state


@program
def views_follow_writes(x):
    grid = ops.tile(x, (2, 1))
    column, flat = grid.T[1], grid.reshape(-1)
    column[...] = 9
    flat[0] += 1
    copied = grid.T.reshape(-1)
    copied[0] = -1
    return grid, column, flat, copied


@program
def right_side_is_read_first(x):
    x[1:] = x[:-1]
    x[...] = x[::-1]
    before = x * 2
    x[0] = 100
    return before


@program
def augmented_assignment_makes_a_new_tensor(x):
    y = x
    y += 1
    return x, y


@program
def closures_and_containers(x):
    calls = 0

    def scaled(y, *rest, by=2, **more):
        nonlocal calls
        calls += 1
        return y * by + sum(rest) + len(more)

    first, *others = [scaled(x, k, 1, by=k, extra=0) for k in range(1, 5) if k != 2]
    table = {f"k{at:02}": (lambda v: v + 1)(value) for at, value in enumerate(others)}
    return first, table, calls, max(x[0], x[1]), float(x[0]) * 2


def absolute_or_early(x):
    if x[0] < 0:
        return -x
    return x


@program
def early_return_in_a_callee(x):
    return absolute_or_early(x) + absolute_or_early(-x)


@pytest.mark.parametrize("function", PROGRAMS, ids=lambda function: function.__name__)
def test_program(function):
    compiled = assert_compiles_like_eager(function, POSITIVE, MIXED)
    assert len(compiled.entries) == 1
    assert ms.explain(compiled, ms.Tensor(MIXED)).fallbacks == []


def test_a_long_for_stays_a_loop():
    def graph_of(steps):
        def relax(x):
            for i in range(steps):
                x = x * 0.5 + i
            return x

        return ms.explain(relax, ms.Tensor(POSITIVE)).graph

    assert "loop(" in graph_of(10**6)
    assert len(graph_of(10**6).splitlines()) == len(graph_of(20).splitlines())


def test_python_decisions_on_symbolic_sizes():
    def function(x):
        total = x.sum(0)
        for row in x:
            total = total + row * len(x)
        if x.shape[0] > 2 and x.shape != (5, 2):
            return total / x.shape[0], x.shape
        return total[: min(x.shape[1], 2)], x.size

    calls = [sample(shape) for shape in [(4, 3), (1, 7), (0, 2), (5, 2)]]
    assert len(assert_compiles_like_eager(function, *calls, signature=open_sizes(calls[:1])).entries) == 1


def test_raise_and_assert_happen_at_run_time():
    @ms.jit
    def checked(x):
        assert x.max() < 100, "too large"
        if x.min() < 0:
            raise ValueError("negative {input}")
        return ops.sqrt(x)

    assert checked(ms.Tensor([4.0])).tolist() == [2]
    with pytest.raises(ValueError, match=r"negative \{input\}"):
        checked(ms.Tensor([-4.0]))
    with pytest.raises(AssertionError, match="too large"):
        checked(ms.Tensor([400.0]))


def test_a_variable_that_one_arm_leaves_unset():
    @ms.jit
    def function(x):
        if x > 0:
            y = x + 1
        return y

    assert function(ms.Tensor(1)).item() == 2
    with pytest.raises(UnboundLocalError, match="'y'"):
        function(ms.Tensor(-1))


def test_run_time_numbers_fail_as_pythons_do():
    with pytest.raises(ZeroDivisionError):
        ms.jit(lambda x: 1 / int(x))(ms.Tensor(0))
    with pytest.raises(OverflowError):
        ms.jit(lambda x: int(x) * int(x))(ms.Tensor(2**40))


def test_print_runs_at_each_call_and_is_listed(capsys):
    @ms.jit
    def function(x):
        for i in range(10):
            if x[0] + i > 8:
                print("at", i, x + i)
        return x

    for _ in range(2):
        function(ms.Tensor([0, 1]))
    assert capsys.readouterr().out == "at 9 [ 9 10]\n" * 2
    assert [step.split()[0] for step in ms.explain(function, ms.Tensor([0, 1])).fallbacks] == ["print"]


def test_what_the_file_of_a_print_holds_does_not_compile_again():
    class Log:
        def __init__(self):
            self.parts = []

        def write(self, text):
            self.parts.append(text)

    @ms.jit
    def function(x):
        print(x, file=log)

    first = log = Log()
    for value in range(3):
        function(ms.Tensor(value))
    assert len(function.entries) == 1
    log = Log()
    function(ms.Tensor(3))
    assert ("".join(first.parts), "".join(log.parts)) == ("0\n1\n2\n", "3\n")
