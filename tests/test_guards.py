"""A change to anything that compiled code has read is never ignored."""

import functools
import importlib
import random
import sys
import types
from dataclasses import dataclass

import numpy as np
import pytest

import sporec as ms
from sporec import nn, ops
from sporec.errors import CompileError

GAIN = 2
ONE = ms.Tensor(1)


def results(function, change):
    compiled = ms.jit(function)
    before = compiled(ONE).item()
    change()
    return before, compiled(ONE).item()


def test_global(monkeypatch):
    assert results(lambda x: x * GAIN, functools.partial(monkeypatch.setitem, globals(), "GAIN", 2.5)) == (2, 2.5)


def test_closure_variable():
    offset = 1

    def change():
        nonlocal offset
        offset = ms.Tensor(5)

    assert results(lambda x: x + offset, change) == (2, 6)


@dataclass
class Settings:
    scale: int = 2

    @property
    def twice(self):
        return self.scale * 2

    def __radd__(self, other):
        return other + self.scale


class Slotted:
    __slots__ = ("scale",)


@pytest.mark.parametrize(
    ("make", "read", "change"),
    [
        (lambda: [1, [2]], lambda x, s: x * s[1][0], lambda s: s[1].insert(0, 3)),
        (lambda: {"k": 2}, lambda x, s: x * s.get("k"), lambda s: s.update(k=3)),
        (lambda: np.array([1, 1]), lambda x, s: x * s.sum(), lambda s: s.put(0, 2)),
        (Settings, lambda x, s: x * s.twice // 2, lambda s: setattr(s, "scale", 3)),
        (Settings, lambda x, s: x * (0 + s), lambda s: setattr(s, "scale", 3)),
        (Slotted, lambda x, s: x * getattr(s, "scale", 2), lambda s: setattr(s, "scale", 3)),
        (lambda: type("C", (), {"scale": 2})(), lambda x, s: x * s.scale, lambda s: setattr(type(s), "scale", 3)),
        (lambda: types.ModuleType("settings"), lambda x, s: x * getattr(s, "n", 2), lambda s: setattr(s, "n", 3)),
        (lambda: types.SimpleNamespace(n=2), lambda x, s: x * s.n, lambda s: setattr(s, "n", 3)),
        (nn.Cell, lambda x, s: x * getattr(s, "n", 2), lambda s: vars(s).update(n=3)),
        (lambda: ms.Tensor(2), lambda x, s: x * s, lambda s: ops.assign(s, 3)),
    ],
)
def test_state(make, read, change):
    state = make()

    def function(x):
        return read(x, state)

    assert results(function, lambda: change(state)) == (2, 3)


def test_function_without_source():
    scope = {"gain": 2}
    exec("def scaled(x):\n    return x * gain", scope)
    assert results(scope["scaled"], lambda: scope.update(gain=3)) == (2, 3)


class Scale(nn.Cell):
    def __init__(self):
        super().__init__()
        self.factor, self.total = 2, ops.ReduceSum()

    def construct(self, x):
        return self.total(x * self.factor)


class Outer(Scale):
    def __init__(self):
        super().__init__()
        self.inner, self.__shift = Scale(), 0

    def construct(self, x):
        return super().construct(self.inner(x)) + self.__shift + self.training


def test_attributes_of_cells_and_operators(graph_mode):
    net, x = Outer(), ms.Tensor([1])
    assert net(x).tolist() == 4
    net.inner.factor = 5
    assert net(x).tolist() == 10
    net.total.keep_dims = net.inner.total.keep_dims = True
    assert net(x).tolist() == [10]
    net.inner = nn.ReLU()
    assert net.set_train()(x).tolist() == [3]


def test_an_unread_attribute_causes_no_compile(graph_mode):
    net = Outer()
    for step in range(3):
        net.step = step
        net(ONE)
    assert len(net._compiled().entries) == 1


def test_arguments_are_told_apart_by_type_and_sign():
    function = ms.jit(lambda x, n: x / n if n == 0 else x * n)
    got = [function(ONE, n) for n in (1, 1.0, 0.0, -0.0)]
    assert [(t.dtype, t.item()) for t in got] == [(ms.int64, 1), *((ms.float32, v) for v in (1, np.inf, -np.inf))]


def test_nested_and_keyword_arguments():
    function = ms.jit(lambda pair, *, by: pair[0] * by["a"] + pair[1][0])
    assert function((ONE, [ONE]), by={"a": 2}).item() == 3
    assert function((ONE + 1, [ONE * 7]), by={"a": 2}).item() == 11
    assert function((ONE, [4]), by={"a": ONE}).item() == 5


def test_an_edited_file_does_not_change_what_compiles(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    path = tmp_path / "edited.py"
    path.write_text("def shift(x):\n    return x + 1\n")
    module = importlib.import_module("edited")
    monkeypatch.delitem(sys.modules, "edited")
    path.write_text("def shift(x):\n    return x + 500\n")
    assert ms.jit(module.shift)(ONE).item() == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1"])
def test_files_as_users_save_them(tmp_path, monkeypatch, encoding):
    text = (
        f"# coding: {encoding.removesuffix('-sig')}\r\ndef größe(x):\r\n\tif x > 0:\r\n\t\treturn x + 1\r\n\treturn -x"
    )
    (tmp_path / "saved.py").write_bytes(text.encode(encoding))
    monkeypatch.syspath_prepend(tmp_path)
    module = importlib.import_module("saved")
    monkeypatch.delitem(sys.modules, "saved")
    assert [ms.jit(module.größe)(ms.Tensor(n)).item() for n in (1, -5)] == [2, 5]


def test_what_would_go_stale_is_refused():
    log, net = [], Scale()

    def appends(x):
        log.append(x)

    def sets(x):
        net.factor = 7

    def draws(x):
        return x * random.random()

    def draws_with_numpy(x):
        return x * np.random.rand()

    def reads(x):
        return x.asnumpy()

    for function in (appends, sets, draws, draws_with_numpy, reads):
        with pytest.raises(CompileError):
            ms.jit(function, fullgraph=True)(ONE)
    assert (log, net.factor) == ([], 2)
