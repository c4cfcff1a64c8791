import numpy as np
import pytest
from support import assert_compiles_like_eager, assert_same, sample

import sporec as ms
from sporec import nn
from sporec.errors import CompileError


def test_results_alias_as_in_eager_mode():
    x = ms.Tensor(np.zeros((2, 3), "float32"))
    itself, view, fresh, row = ms.jit(lambda x: (x, x.T, (y := x + 1), y[1]))(x)
    view[2, 0], row[0] = 5, 7
    assert itself is x
    assert x.tolist() == [[0, 0, 5], [0, 0, 0]]
    assert fresh.tolist() == [[1, 1, 1], [7, 1, 1]]


def test_equal_results_and_constants_have_their_own_memory():
    function = ms.jit(lambda x: (x + 1, x + 1, ms.Tensor([1, 2]), x.copy()))
    x = ms.Tensor([0, 1])
    for result in function(x):
        assert result.tolist() in ([1, 2], [0, 1])
        result[:] = 9
    assert [result.tolist() for result in function(x)] == [[1, 2], [1, 2], [1, 2], [0, 1]]


def test_a_result_outlives_later_calls_through_any_view():
    function, x = ms.jit(lambda x: x + 1), ms.Tensor(np.zeros(100_000, "float32"))
    view = function(x).asnumpy()[5:10]
    for _ in range(40):
        x = function(x)
    assert view.tolist() == [1] * 5


def bump_then_read(a, b):
    a[0] += 1
    return b * 1


def test_one_tensor_passed_twice():
    compiled, x, y = ms.jit(bump_then_read), ms.Tensor([0, 0]), ms.Tensor([5, 5])
    assert [compiled(*pair).tolist() for pair in [(x, y), (x, x), (x, y), (y, y)]] == [[5, 5], [2, 0], [5, 5], [6, 5]]


def test_partly_overlapping_arguments_are_refused():
    x = ms.Tensor([0, 0, 0])
    with pytest.raises(CompileError, match="overlaps"):
        ms.jit(bump_then_read)(x[1:], x)
    assert x.tolist() == [0, 0, 0]


def test_a_strided_argument_is_read_and_written():
    data = sample((4, 5))
    x = ms.Tensor(data)
    assert_same(ms.jit(bump_then_read)(x.T, ms.Tensor(data)[::2, ::-1]), data[::2, ::-1])
    data[:, 0] += 1
    assert_same(x, data)


def test_read_only_memory_is_not_written():
    data = np.zeros(3)
    data.flags.writeable = False
    with pytest.raises(ValueError, match="read-only"):
        ms.jit(bump_then_read)(ms.from_numpy(data), ms.Tensor(0))


def test_a_write_that_may_reach_an_argument_is_refused():
    def function(x):
        y = x if x[0] > 0 else x + 1
        y[0] = 5
        return y

    with pytest.raises(CompileError, match=r"(?s)\.copy\(\).*y\[0\] = 5"):
        ms.jit(function, fullgraph=True)(ms.Tensor([1]))


def test_a_loop_writes_to_a_tensor_that_it_then_replaces():
    def function(x):
        x = x + 0
        while x.sum() < 40:
            x[1:] += 2
            if x[0] > 0:
                x = x + 1
            x = x * 2
        return x

    assert_compiles_like_eager(function, np.array([1, 2, 3]), np.array([-1, 0, 0]))


def test_a_failed_index_check_writes_nothing():
    @ms.jit
    def function(x, table, index):
        x[...] = table[index]

    x = ms.Tensor([1, 2])
    with pytest.raises(IndexError):
        function(x, ms.Tensor([7, 8]), ms.Tensor([0, 2]))
    assert x.tolist() == [1, 2]


@pytest.mark.parametrize("mode", [ms.GRAPH_MODE, ms.PYNATIVE_MODE])
def test_parameters_change_in_place(mode):
    class Counter(nn.Cell):
        def __init__(self):
            super().__init__()
            self.total = ms.Parameter(ms.Tensor([0.0, 0.0]))

        def construct(self, x):
            before = self.total * 1
            self.total += x
            return before

    ms.set_context(mode=mode)
    net, x = Counter(), ms.Tensor([1.0, 2.0])
    assert [net(x).tolist() for _ in range(2)] == [[0, 0], [1, 2]]
    net.total.set_data(ms.Tensor([10, 10]))
    net.total.asnumpy()[1] = 20
    assert net(x).tolist() == [10, 20]
    assert net(net.total).tolist() == [11, 22]
    assert net.total.tolist() == [22, 44]


def _writes_the_reshape(x):
    y = x * 1
    y[:, :2].reshape(-1)[0] = 7
    return y


def _writes_the_base(x):
    y = x * 1
    flat = y.T.reshape(-1)
    y[0, 0] = 7
    return flat + 0


def _writes_an_argument(x):
    x[:, 1:].contiguous().fill_(7)
    return x.sum()


def _drops_an_axis_of_one(x):
    y = x * 1
    y[:, ::2].reshape(-1).fill_(7)
    return y


def _writes_in_a_loop(x):
    y, total = x * 1, x.sum()
    flat = y[:, :2].reshape(-1)
    while total < 3:
        total = total + y.sum() + 1
        flat[0] = 7
    return total


def _asks_for_the_layout(x):
    return x + (1 if x[:, :2].is_contiguous() else 2)


@pytest.mark.parametrize(
    "function",
    [
        _writes_the_reshape,
        _writes_the_base,
        _writes_an_argument,
        _drops_an_axis_of_one,
        _writes_in_a_loop,
        _asks_for_the_layout,
    ],
)
@pytest.mark.parametrize("rows", [(2, 3, 1, 4), (3, 1, 2)])
def test_a_view_at_one_size_is_a_view_whatever_sizes_came_before(function, rows):
    assert_compiles_like_eager(function, *(np.zeros((n, 4), "float32") for n in rows))


def test_a_result_is_a_view_whatever_sizes_came_before():
    compiled = ms.jit(lambda x: x[:, :2].reshape(-1))
    for rows in (2, 3, 1):
        x = ms.ops.zeros((rows, 4))
        compiled(x)[0] = 7
        assert x.sum() == (7 if rows == 1 else 0)


def test_a_write_through_an_argument_with_gaps_whatever_sizes_came_before():
    @ms.jit
    def function(x):
        x.T.reshape(-1)[0] = 7

    for rows in (2, 3, 4):
        function((base := ms.ops.zeros((rows, 5))).T)
        assert base.sum() == 7


def test_a_declared_size_that_decides_between_view_and_copy_is_checked():
    compiled = ms.jit(_writes_the_reshape, ms.Tensor(shape=[None, 4], dtype=ms.float32))
    assert compiled(ms.ops.zeros((3, 4))).sum() == 0
    with pytest.raises(RuntimeError, match="a view or a copy"):
        compiled(ms.ops.zeros((1, 4)))


def test_a_copy_that_nobody_can_tell_from_a_view_serves_every_size():
    def function(x):
        flat = (x * 1).T.reshape(-1)
        flat[0] = 7
        return flat

    compiled = assert_compiles_like_eager(function, *(np.ones((n, 4), "float32") for n in (2, 3, 1)))
    assert len(compiled.entries) == 2
