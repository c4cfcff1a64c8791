import numpy as np
import pytest

import sporec as ms
from sporec import codegen, nn, ops
from sporec._core.jit import plan_cache


@pytest.fixture
def schedules(monkeypatch, tmp_path, private_cache, default_context):
    """How often a graph has been scheduled."""
    ms.set_context(promotion="never")  # or the eager calls that results are compared with would count
    count, generate = [], codegen.generate
    monkeypatch.setattr(plan_cache, "FEWEST_NODES", 0)
    monkeypatch.setattr(plan_cache.disk, "source_digest", lambda: str(tmp_path))
    monkeypatch.setattr(codegen, "generate", lambda *args: count.append(1) or generate(*args))
    return count


def test_a_second_network_takes_the_plan_and_its_own_weights(schedules):
    x = ops.randn(3, 8)
    for _ in range(2):
        net = nn.SequentialCell(nn.Dense(8, 16), nn.ReLU(), nn.Dense(16, 4))
        np.testing.assert_allclose(ms.jit(net)(x).asnumpy(), net(x).asnumpy(), atol=1e-5)
    assert len(schedules) == 1


def test_whatever_differs_in_the_graph_gives_another_plan(schedules):
    x = ms.Tensor(np.arange(6.0).reshape(2, 3), ms.float32)
    variants = [(2.0, 0, x), (3.0, 0, x), (-0.0, 0, x), (0.0, 0, x), (2.0, 1, x), (2.0, 0, x.T), (2.0, 0, x.half())]
    for scale, axis, given in variants * 2:

        def f(x, scale=scale, axis=axis):
            return 1 / ((x + 1).cumsum(axis) * scale)

        np.testing.assert_allclose(ms.jit(f)(given).asnumpy(), f(given).asnumpy(), rtol=1e-3)
    assert len(schedules) <= len(variants)


def test_a_stored_plan_has_sizes_checks_loops_and_late_results(schedules):
    def f(x, y):
        x = x * 2 + y
        while x.sum() < 100:
            x = x * 2
        return x.masked_select(x > 30), x.T

    declared = ms.Tensor(shape=[None, 2], dtype=ms.float32)
    for rows in (2, 3):
        compiled, x = ms.jit(f, input_signature=[declared, declared]), ms.Tensor(np.eye(rows, 2), ms.float32)
        for got, wanted in zip(compiled(x, x), f(x, x), strict=True):
            np.testing.assert_array_equal(got.asnumpy(), wanted.asnumpy())
        with pytest.raises(ValueError, match=rf"(?s)\[{rows}, 2\].*\[5, 2\].*x = x \* 2 \+ y"):
            compiled(x, ops.ones((5, 2)))
    assert len(schedules) == 1


def test_a_stored_plan_calls_the_host_steps_of_its_own_function(schedules):
    logs = [], []
    for log in logs:

        def f(x):
            log.append(x + 1)  # noqa: B023

        ms.jit(f)(ms.Tensor(1.0))
    assert list(map(len, logs)) == [1, 1]
    assert len(schedules) == 1


def test_an_error_names_the_line_of_its_own_function(schedules):
    def first(x, index):
        return x[index]

    def second(x, index):
        return x[index]

    for function in (first, second):
        with pytest.raises(IndexError, match=f"in .*{function.__name__}"):
            ms.jit(function)(ops.ones(3), ms.Tensor(7))


def test_the_setting_for_winograd_is_part_of_the_key(schedules, monkeypatch):
    for setting in ("1", "0"):
        monkeypatch.setenv("SPOREC_WINOGRAD", setting)
        ms.jit(nn.Conv2d(16, 16, 3)).compile((ops.ones((1, 16, 8, 8)),), {})
    assert len(schedules) == 2


def test_a_plan_serves_another_process(run_python, tmp_path):
    script = """
        import sporec as ms
        from sporec import codegen
        from sporec._core.jit import plan_cache
        plan_cache.FEWEST_NODES = 0
        generate = codegen.generate
        codegen.generate = lambda *args: print("scheduled") or generate(*args)

        @ms.jit(input_signature=ms.Tensor(shape=[None], dtype=ms.int32))
        def f(x):
            for _ in range(12):
                x = ms.ops.cat([x[1:], x[:1] + 1])
            return x[::2]

        print(f(ms.ops.zeros(5, ms.int32)).tolist())
    """
    printed = [run_python(script, PYTHONHASHSEED=seed) for seed in "123"]
    assert printed == ["scheduled\n[2, 2, 3]", "[2, 2, 3]", "[2, 2, 3]"]


def test_source_that_was_replaced_after_it_was_loaded_has_no_digest(monkeypatch):
    digest = plan_cache.disk.source_digest.__wrapped__
    assert digest()
    monkeypatch.setattr(plan_cache.disk, "_loaded_at", 0.0)
    assert not digest()


def test_no_plan_is_stored_without_a_digest(schedules, monkeypatch):
    monkeypatch.setattr(plan_cache.disk, "source_digest", lambda: "")
    for _ in range(2):
        ms.jit(ops.relu)(ops.ones(3))
    assert len(schedules) == 2
