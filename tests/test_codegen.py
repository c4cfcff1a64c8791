import importlib.util
import re

import numpy as np
import pytest
from support import assert_compiles_like_eager, assert_same, open_sizes, sample, tensors

import sporec as ms
from sporec import nn, ops
from sporec._core.ir.graph import Primitive
from sporec._core.primitives import arrays, control, scalar, views

X, CUBE = sample((40, 70)), sample((20, 30, 50))


def group_norm(x):
    groups = x.reshape(20, 5, -1)
    return (groups - groups.mean(-1, True)).reshape(x.shape) * x[0, :, :1]


@pytest.mark.parametrize(
    ("function", "args", "launches"),
    [
        (lambda x, y: (x + y).reshape(70, 40) + y.reshape(70, 40), (X, X), 1),
        (lambda x: x.T[1:].T, (X,), 0),
        (lambda x: ops.softmax(x * 2), (X,), 1),
        (lambda x, y: ((z := x + y), ops.layer_norm(z, 70, y[0], y[1])), (X, X), 1),
        (lambda x: (x.sum(0), x.max(axis=0), x.mean(0)), (CUBE,), 1),
        (lambda x: (x.sum(2), x.min(axis=2), (x * x).mean(2)), (CUBE,), 1),
        (lambda x: (x.half(), x.int(), ops.exp(x)), (X,), 1),
        (group_norm, (CUBE,), 1),
        (nn.MaxPool2d(2, 2), (CUBE,), 1),
    ],
)
@pytest.mark.cpu_only
def test_fusion(function, args, launches):
    compiled = assert_compiles_like_eager(function, args)
    explanation = ms.explain(compiled, *tensors(args))
    assert len(explanation.kernels) == launches
    assert "gather(" not in explanation.source


@pytest.mark.parametrize("shape", [(37, 61, 83), (3, 1100, 70), (2100, 3, 35), (5, 2, 30011)])
@pytest.mark.parametrize("symbolic", [False, True])
def test_work_that_is_cut_into_tasks(shape, symbolic):
    def function(x):
        sums = [x.mean(axis) for axis in (0, 1, 2, (0, 1), (0, 2), None)]
        return sums, x.max(axis=0), x.min(), ops.softmax(x), ops.softmax(x, 1), x.T * 2

    x = sample(shape)
    assert_compiles_like_eager(function, x, signature=open_sizes([x]) if symbolic else None)


@pytest.mark.cpu_only
def test_long_float32_sums_do_not_drift():
    def totals(x):
        return x.sum(), x.mean(), x.reshape(-1, 2).sum(0)[1]

    for run in (totals, ms.jit(totals)):
        got = [total.item() for total in run(ms.Tensor(np.full(4_000_000, 0.7, "float32")))]
        np.testing.assert_allclose(got, [2.8e6, 0.7, 1.4e6], rtol=1e-6)


def test_numbers_do_not_widen_float16():
    compiled = ms.jit(lambda x, scale: (x * scale + 1, (x * scale).sum()))
    for scale in (0.5, 0.25, 2.0):  # fixed, and then a run-time value
        want = np.full(4096, scale + 1, "float16"), np.float16(4096 * scale)
        assert_same(compiled(ms.Tensor(np.ones(4096, "float16")), scale), want, exact=True)


def test_no_rows_give_empty_or_neutral_results():
    compiled = ms.jit(lambda x: (x + 1, x.sum(0), x.T @ x))
    for rows in (0, 2, 0, 3):
        x = np.ones((rows, 3), "float32")
        assert_same(compiled(ms.Tensor(x)), (x + 1, x.sum(0), x.T @ x), exact=True)


def test_one_compile_serves_every_size_and_broadcast():
    def function(x, y):
        return ops.softmax(x * y).reshape(-1)

    shapes = [((3, 5), (3, 5)), ((1, 40), (9, 40)), ((7, 1), (1, 33)), ((0, 4), (1, 4)), ((300, 700), (300, 1))]
    calls = [(sample(a), sample(b)) for a, b in shapes]
    assert len(assert_compiles_like_eager(function, *calls, signature=open_sizes(calls[0])).entries) == 1


def plan_of(function, *args):
    return ms.jit(function).compile(tuple(tensors(args)), {}).plan


def test_buffers_are_reused_and_repeated_kernels_compile_once():
    def function(x):
        for _ in [None] * 30:
            x = x - x.mean(0, True) - x.mean(1, True)
        return x

    plan = plan_of(function, X)
    assert sum(plan.workspace.values()) < 3 * X.nbytes
    assert len(plan.kernels) <= 6


def test_writes_and_loop_state_are_in_place():
    def function(x):
        for i in range(40):
            x[i] = x[i] + 1
        for _ in range(40):
            x[...] = x * 0.5

    assert sum(plan_of(function, X).workspace.values()) < X.nbytes / 10


def test_every_primitive_has_its_rules():
    from sporec.codegen.cpu import intrinsics
    from sporec.codegen.schedule import lowering

    found = [
        p for module in (scalar, views, arrays, control) for p in vars(module).values() if isinstance(p, Primitive)
    ]
    gone_before_lowering = (control.custom_vjp, control.call, control.compiled_call)
    for primitive in found:
        assert primitive in vars(control).values() or (primitive.infer and primitive.evaluate)
        if isinstance(primitive, scalar.Elementwise):
            assert set(re.findall(r"[a-z]\w+", primitive.expression)) <= set(intrinsics.__all__)
        elif not isinstance(primitive, views.View) and primitive not in gone_before_lowering:
            assert (
                primitive in lowering._RULES or primitive.name in "gather constant iota size_value complex part".split()
            )


@pytest.mark.cpu_only
def test_saved_source_runs_with_plain_numba(tmp_path):
    def function(x):
        return ops.softmax(x * 2)

    ms.set_context(save_graphs=True, save_graphs_path=tmp_path)
    want = ms.jit(function)(ms.Tensor(X[:4])).asnumpy()
    (folder,) = tmp_path.iterdir()
    saved = sorted(path.name for path in folder.iterdir())
    stages = ms.explain(function, ms.Tensor(X[:4])).stages
    assert saved == [*(f"{at:02}_{stage}.ir" for at, stage in enumerate(stages)), "kernels.py"]
    assert saved[0] == "00_frontend.ir" and saved[-2].endswith("_seal_sizes.ir")
    spec = importlib.util.spec_from_file_location("kernels", folder / "kernels.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    (name,) = ms.explain(function, ms.Tensor(X[:4])).kernels
    got, scratch = np.zeros_like(want), np.zeros(4096, "uint8")
    args = np.array([X.ctypes.data, got.ctypes.data])
    assert getattr(module, name)(args.ctypes.data, 0, scratch.ctypes.data) == 0
    np.testing.assert_array_equal(got, want)


def test_source_names_the_users_line_and_keeps_it_a_comment(tmp_path):
    path = tmp_path / "model.py"
    path.write_text("def f(x):\n    return x + 1  # \x0c\u2028raise SystemExit \\\n", encoding="utf-8")
    spec = importlib.util.spec_from_file_location("model", path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    lines = [line.strip() for line in ms.explain(module.f, ms.Tensor(X)).source.splitlines() if "SystemExit" in line]
    assert lines and all(line.startswith("# model.py:2: return x + 1") for line in lines)
    assert ms.jit(module.f)(ms.Tensor(1)).item() == 2
