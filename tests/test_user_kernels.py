"""A kernel that the compiler did not write is one node, and runs inside the plan."""

from dataclasses import replace

import numpy as np
import pytest
from support import assert_compiles_like_eager, assert_same, open_sizes, sample, tensors

import sporec as ms
from sporec import nn
from sporec._ops.program.user_kernels import UserKernel
from sporec.errors import CompileError

STORE = "store(y, i, load(x0, i, 1) * load(x1, n0 - 1 - i, 1), 1)"
TIMES_REVERSED = UserKernel(
    "times_reversed",
    reference="y[:] = x0 * x1[::-1]",
    bodies={
        "cpu": f"for i in range(task * 4, minimum(task * 4 + 4, n0)):\n    {STORE}",
        "cuda": f"i = block * 256 + thread\nif i < n0:\n    {STORE}",
    },
    plan=lambda a, b: (a, [a.size], {"cpu": (a.size + 3) // 4, "cuda": (a.size + 255) // 256}),
    bprop=lambda a, b, result, g: (TIMES_REVERSED(g, b), TIMES_REVERSED(g[::-1], a)),
)
A, B = sample((11,)), sample((11,), seed=1)


def function(a, b):
    return TIMES_REVERSED(a + 1, b) * 2


def test_it_runs_between_generated_kernels():
    assert_same(function(*tensors([A, B])), (A + 1) * B[::-1] * 2)
    assert_compiles_like_eager(function, (A, B), (A[:3], B[:3]), signature=open_sizes([A, B]))
    explanation = ms.explain(function, *tensors([A, B]))
    assert explanation.graph.count("kernel_call(") == 1 and not explanation.fallbacks
    assert "times_reversed" in explanation._repr_html_()


def test_on_the_gpu(gpu):
    for run in (function, ms.jit(function)):
        assert_same(run(*tensors([A, B])), (A + 1) * B[::-1] * 2)


def test_gradients_and_vmap():
    gradient = ms.grad(function, (0, 1))
    for run in (gradient, ms.jit(gradient)):
        assert_same(run(*tensors([A, B])), (2 * B[::-1], 2 * (A + 1)[::-1]))
    batched, rows = ms.vmap(function, (0, None)), np.stack([A, -A])
    for run in (batched, ms.jit(batched)):
        assert_same(run(*tensors([rows, B])), (rows + 1) * B[::-1] * 2)
    with pytest.raises(NotImplementedError, match="no gradient"):
        ms.grad(replace(TIMES_REVERSED, bprop=None))(*tensors([A, B]))


@pytest.mark.cpu_only
def test_a_bundle_stores_it_and_onnx_names_it(tmp_path):
    args = tensors([A, B])
    ms.export(function, *args, file_name=str(tmp_path / "net"), file_format="SPX")
    bundle = ms.load(tmp_path / "net.spx")
    for run in (bundle, nn.GraphCell(bundle)):
        assert_same(run(*args), function(*args))
    with pytest.raises(CompileError, match="kernel_call"):
        ms.export(function, *args, file_name=str(tmp_path / "net"), file_format="ONNX")


@pytest.mark.cpu_only
def test_a_back_end_without_a_body_is_an_error():
    elsewhere = replace(TIMES_REVERSED, bodies={"cuda": TIMES_REVERSED.bodies["cuda"]})
    with pytest.raises(CompileError, match="written for cuda, and not for cpu"):
        ms.jit(lambda a, b: elsewhere(a, b))(*tensors([A, B]))
