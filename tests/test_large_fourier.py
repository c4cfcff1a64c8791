"""The Fourier transform is a single node until a back end takes it apart."""

import numpy as np
import pytest
from large_primitives import assert_decomposes, large_nodes
from support import assert_same, open_sizes, sample, weighed

import sporec as ms
from sporec import ops


def power(x):
    return ops.fft(x).abs() ** 2


def test_one_node_through_gradients_and_vmap():
    x = sample((2, 300))
    assert large_nodes(power, x) == large_nodes(ms.vmap(power), x) == {"fourier_transform": 1}
    assert large_nodes(lambda x: ms.grad(weighed(power))(x), x) == {"fourier_transform": 2}


@pytest.mark.parametrize("length", [1, 2, 12, 61, 128, 134, 257, 2 * 263])
def test_the_decomposition_agrees_with_numpy(length):
    x = sample((6, length), "float64")
    x[1, length // 2] = np.nan
    x[2, 0] = np.inf
    x[3, -1] = -np.inf
    x[4, length // 3 :: 5] = np.inf

    def parts(x):
        return ops.view_as_real(ops.fft(x)), ops.view_as_real(ops.ifft(ops.complex(x, x * x)))

    assert_decomposes(parts, x)


def test_its_loops_can_stand_within_a_loop():
    def repeated(x, rounds):
        while rounds > 0:
            x = ops.fft(x, norm="ortho").real()
            rounds = rounds - 1
        return x

    compiled = ms.jit(repeated, input_signature=[*open_sizes([sample((1, 1))]), None])
    for length in (12, 67):
        args = ms.Tensor(sample((2, length))), ms.Tensor(2)
        assert_same(compiled(*args), repeated(*args))


@pytest.mark.cpu_only
def test_a_bundle_stores_it(tmp_path):
    x = ms.Tensor(sample((2, 12)))
    ms.export(power, x, file_name=tmp_path / "net", file_format="SPX")
    assert_same(ms.load(tmp_path / "net.spx")(x), power(x))
