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
