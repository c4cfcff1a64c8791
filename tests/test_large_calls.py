"""A call of a `no_inline` function is one node with a subgraph, and means what the inlined code means."""

import json
import zipfile

import numpy as np
import onnxruntime
import pytest
from support import assert_compiles_like_eager, assert_differentiates, assert_same, sample

import sporec as ms
from sporec import nn, ops

X, W = sample((3, 4)), ms.Parameter(sample((4, 4)), "w")


@ms.no_inline
def block(x, scale=2):
    return ops.tanh(x @ W) * scale + x


def stack(x):
    return block(block(x), scale=3).sum(-1)


def calls_in(function, *args):
    stages = ms.explain(function, *map(ms.Tensor, args)).stages
    assert "call(" not in stages["decompose"]
    lines = [line for line in stages["merge_duplicates"].splitlines() if " = call(" in line]
    return [line.split("name='")[1].split("'")[0] for line in lines]


def test_one_node_through_gradients_and_vmap():
    assert calls_in(stack, X) == ["block"] * 2
    assert calls_in(ms.grad(stack), X) == ["block"] * 2 + ["block_backward"] * 2
    assert calls_in(ms.vmap(stack), np.stack([X, X])) == ["block"] * 2
    assert_differentiates(stack, X)


def test_it_costs_no_kernel():
    def inlined(x):
        return block.__wrapped__(block.__wrapped__(x), scale=3).sum(-1)

    assert ms.explain(ms.grad(stack), ms.Tensor(X)).kernels == ms.explain(ms.grad(inlined), ms.Tensor(X)).kernels


def test_writes_views_control_flow_and_sizes_from_data():
    @ms.no_inline
    def rough(x):
        x[0] = 1
        y = x * 1
        while y.sum() < 20:
            y = abs(block(y)) * 2
        return x[1:], y[y > 1], "text"

    def function(x):
        view, picked, text = rough(x)
        view[0] = 5
        return (block(x) if x.sum() > 0 else x), picked * 2, text

    assert_compiles_like_eager(function, X, -X)


def test_a_guard_sees_what_the_function_reads():
    settings = {"scale": 2}
    compiled = ms.jit(ms.no_inline(lambda x: x * settings["scale"]))
    assert compiled(ms.Tensor(1)) == 2
    settings["scale"] = 3
    assert compiled(ms.Tensor(1)) == 3


@pytest.mark.cpu_only
def test_a_bundle_stores_the_calls_and_onnx_inlines_them(tmp_path):
    x = ms.Tensor(X)
    for file_format in ("SPX", "ONNX"):
        ms.export(stack, x, file_name=str(tmp_path / "net"), file_format=file_format)
    nodes = json.loads(zipfile.ZipFile(tmp_path / "net.spx").read("graph.json"))["nodes"]
    assert [node["operation"] for node in nodes].count("call") == 2
    bundle = ms.load(tmp_path / "net.spx")
    assert_same(bundle(x), stack(x))
    assert_same(ms.grad(nn.GraphCell(bundle))(x), ms.grad(stack)(x))
    assert_same(stack(x), onnxruntime.InferenceSession(tmp_path / "net.onnx").run(None, {"x": X})[0])
