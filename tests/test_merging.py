"""Kernels of one form are merged, and pass the numbers in which they differ."""

import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import assert_compiles_like_eager, assert_same, sample, tensors

import sporec as ms
from sporec import ops
from sporec._cli import main
from sporec.codegen.cpu import merging
from sporec.codegen.cpu.reciprocals import NUMERATOR_BITS, reciprocal
from sporec.codegen.schedule import light_kernels
from sporec.runtime.cpu.loader import defined

pytestmark = pytest.mark.cpu_only

QUOTIENT = """\
from numba import njit
from sporec.codegen.cpu.intrinsics import quotient

@njit
def divide(numerator, packed):
    return quotient(numerator, packed)
"""


@pytest.fixture(scope="module")
def divide():
    function = defined("divide", QUOTIENT)
    function(1, reciprocal(1))
    return function


@given(divisor=st.integers(1, 1 << 62) | st.integers(1, 4096), numerator=st.integers(0, (1 << NUMERATOR_BITS) - 1))
def test_a_reciprocal_divides_exactly(divide, divisor, numerator):
    largest, multiple = (1 << NUMERATOR_BITS) - 1, numerator // divisor * divisor
    for n in (numerator, multiple, max(multiple - 1, 0), largest, max(largest // divisor * divisor - 1, 0)):
        assert divide(n, reciprocal(divisor)) == n // divisor


def scaled(a, b):
    return a * 0.3 + 1e-5, b * -7.25 + 1e-3


def normalized(a, b):
    return [(x - x.mean(-1, True)) for x in (a, b)]


def permuted(a, b):
    return ops.exp(a.transpose(1, 0, 2)), ops.exp(b.transpose(2, 1, 0, 3))


def products(a, b, c, d):
    return ops.relu(a @ b), ops.tanh(c @ d) + 2


def column_sums(a, b):
    return a.mean(0), ops.sqrt(ops.abs(b.sum(0)))


def convolutions(x, v, y, w):
    return ops.conv2d(x, v, stride=2), ops.conv2d(y, w, stride=2)


CASES = [
    (scaled, [(512,), (40, 64)], "", 1),
    (normalized, [(50, 256), (70, 416)], "", 1),
    (permuted, [(9, 11, 320), (3, 5, 7, 256)], "", 1),
    (products, [(96, 40), (40, 192), (192, 70), (70, 384)], "_tile(", 1),
    (column_sums, [(40, 64), (50, 128)], "", 1),
    (convolutions, [(2, 8, 25, 25), (48, 8, 3, 3), (1, 12, 49, 49), (96, 12, 3, 3)], "_tile(", 1),
]


@pytest.mark.parametrize(("function", "shapes", "counted", "count"), CASES)
def test_merged_kernels_give_the_same_bits(function, shapes, counted, count, monkeypatch):
    args = [sample(shape) for shape in shapes]

    def kernels_and_results():
        compiled = ms.jit(lambda *xs: function(*xs))
        sources = ms.explain(compiled, *tensors(args)).source.split("@njit")[1:]
        return sum(counted in source for source in sources), [x.asnumpy() for x in compiled(*tensors(args))]

    assert_compiles_like_eager(function, tuple(args))
    merged_count, merged = kernels_and_results()
    monkeypatch.setattr(merging, "mergeable", lambda templates: [[at] for at in range(len(templates))])
    monkeypatch.setattr("sporec._core.jit.plan_cache.FEWEST_NODES", 1 << 30)
    apart_count, apart = kernels_and_results()
    assert (merged_count, apart_count) == (count, 2 * count)
    assert [x.tobytes() for x in merged] == [x.tobytes() for x in apart]


def test_what_speed_depends_on_stays_a_literal():
    def function(a, b, c, d):
        return a[::2] + 3, b[::3] + 3, c / 2, d / 4

    args = tensors([sample((size,)) for size in (1024, 3072, 2048, 4096)])
    assert len(ms.explain(function, *args).kernels) == 4


def test_borders_of_different_values_share_a_kernel():
    def function(a, b):
        return ops.pad(a, (1, 2), value=-np.inf), ops.pad(b, (20, 3, 1, 1), value=0.1)

    args = [sample((5, 7)), sample((3, 9))]
    compiled = assert_compiles_like_eager(function, tuple(args))
    assert sum(name.startswith("fill") for name in ms.explain(compiled, *tensors(args)).kernels) == 1


def test_each_launch_of_a_merged_kernel_raises_its_own_error():
    def function(a, i, b, j):
        first = ops.gather(a, i, 0)
        second = ops.gather(b, j, 0)
        return first, second

    a, b, good = np.arange(50, dtype="float32"), np.arange(70, dtype="float32"), np.arange(512) % 50
    compiled, longer = ms.jit(function), np.tile(good, 2)
    assert_same(compiled(*tensors([a, good, b, longer + 20])), (a[good], b[longer + 20]), exact=True)
    with pytest.raises(IndexError, match="first = "):
        compiled(*tensors([a, good + 1, b, longer]))
    with pytest.raises(IndexError, match="second = "):
        compiled(*tensors([a, good, b, longer + 21]))


def test_a_kernel_holds_only_so_many_epilogues(monkeypatch):
    def function(x, w):
        for activation in (ops.relu, ops.tanh, ops.abs, ops.sin, ops.neg):
            x = activation(x @ w)
        return x

    monkeypatch.setattr(merging, "MOST_VARIANTS", 2)
    assert ms.explain(function, *tensors([sample((48, 48))] * 2)).source.count("_tile(") == 3


def test_compact_kernels_give_the_same_bits(monkeypatch):
    def function(x, rows):
        totals = x.sum(0), x.sum(1), x.mean(), x.max(axis=1), x[:5].mean(0), x.half().sum(1)
        spread = ops.tensor_scatter_add(x, rows[:, None], x[:9]), ops.gather(x, rows, 1), x[::2, ::3]
        return *totals, *spread, ops.softmax(x), ops.cumsum(x, 0), ops.cumsum(x, 1), x.T * 2

    def source_and_bits():
        compiled = ms.jit(lambda *xs: function(*xs))
        return ms.explain(compiled, *args).source, [x.asnumpy().tobytes() for x in compiled(*args)]

    args = tensors([sample((70, 301)), np.array([3, 3, 69, 0, 5, 3, 8, 0, 1])])
    monkeypatch.setattr("sporec._core.jit.plan_cache.FEWEST_NODES", 1 << 30)
    usual_source, usual = source_and_bits()
    monkeypatch.setattr(light_kernels, "LIGHT_SHARE", np.inf)
    compact_source, compact = source_and_bits()
    assert "transpose_square(" in usual_source and "transpose_square(" not in compact_source
    assert compact == usual


def test_only_light_kernels_are_compact():
    def function(x, small):
        return ops.exp(x), ops.sin(small)

    def copies_of_sin(size):
        return ms.explain(function, ops.ones(size), ops.ones(100)).source.count("= sin(")

    assert copies_of_sin(1024) == 2  # whole vectors, and the rest
    assert copies_of_sin(1 << 20) == 1


STORED = """\
import sporec as ms

def twins(x):
    halves = x[:9, :, :5].transpose(2, 0, 1, 3) * 0.3, x[9:, :7].transpose(1, 2, 0, 3) * -7.25
    return ms.ops.cat([half.reshape(-1) for half in halves])
"""
CALL_LIBRARY = """
    import ctypes, numpy
    library, x, outputs = ctypes.CDLL("./libtwins.so"), numpy.load("x.npy"), (ctypes.c_int64 * 16)()
    library.twins_create.restype = ctypes.c_void_p
    assert library.twins_run(ctypes.c_void_p(library.twins_create()), ctypes.c_void_p(x.ctypes.data), outputs) == 0
    numpy.save("y.npy", numpy.ctypeslib.as_array((ctypes.c_float * {size}).from_address(outputs[0])))
"""


@pytest.mark.parametrize("kind", ["bundle", "python", "shared"])
def test_a_merged_kernel_can_be_stored(kind, tmp_path, monkeypatch, run_python):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("twins.py").write_text(STORED)
    np.save("x.npy", x := sample((20, 10, 12, 256)))
    halves = x[:9, :, :5].transpose(2, 0, 1, 3) * np.float32(0.3), x[9:, :7].transpose(1, 2, 0, 3) * np.float32(-7.25)
    want = np.concatenate([half.ravel() for half in halves])
    command = ["compile", "twins.py:twins", "-i", "f32[20,10,12,256]"]
    main([*command, "--emit", "python", "-o", "emitted.py"])
    assert "= quotient(" in Path("emitted.py").read_text() and "= float_from_bits(" in Path("emitted.py").read_text()
    if kind == "bundle":
        main([*command, "-o", "twins.spx"])
        main(["run", "twins.spx", "x.npy", "-o", "y.npy"])
    elif kind == "python":
        run_python("import emitted, numpy; numpy.save('y.npy', emitted.run(numpy.load('x.npy')))")
    elif shutil.which("cc"):
        main([*command, "--emit", "shared", "-o", "libtwins.so"])
        run_python(CALL_LIBRARY.format(size=want.size))
    else:
        pytest.skip("needs a C compiler")
    np.testing.assert_array_equal(np.load("y.npy"), want)
