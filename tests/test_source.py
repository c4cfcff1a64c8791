"""What compiles is the code that Python loaded, however its file was saved, and whatever has become of it."""

import importlib.util

import pytest

import sporec as ms
from sporec.errors import CompileError

TEXT = """\
import functools

import sporec as ms


def größe(x):
    if x > 0:  # größer
        x = x + 1
        x = x * \\
            2
    return x


def doubled(function):
    @functools.wraps(function)
    def inner(x):
        return function(x) * 2 if x > 0 else function(x)

    return inner


@doubled
def wrapped(x):
    return größe(x)


class Net(ms.nn.Cell):
    def construct(self, x):
        return größe(x) if x < 9 else x
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "saved.py"


def load(path, content):
    path.write_bytes(content)
    spec = importlib.util.spec_from_file_location("saved", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def results(function):
    compiled = ms.jit(function, fullgraph=True)
    return [compiled(ms.Tensor(n)).item() for n in (1, -5)]


SAVED = {
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "bom": TEXT.encode("utf-8-sig"),
    "latin-1": f"# coding: latin-1\n{TEXT}".encode("latin-1"),
    "gb18030": f"# -*- coding: gb18030 -*-\n{TEXT}".encode("gb18030"),
    "tabs": TEXT.replace("    ", "\t").encode(),
    "form feeds": TEXT.replace("\ndef", "\n\f\n\fdef").replace("\n    def", "\n\f    def").encode(),
    "separators in a comment": TEXT.replace("größer", "a\u2028b\x85c").encode(),
    "no last newline": TEXT.rstrip().encode(),
    "a decorator over lines": TEXT.replace("@doubled", "@(\nlambda f: doubled(f))").encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_files_as_users_save_them(path, how):
    module = load(path, SAVED[how])
    assert results(module.Net()) == [4, -5]
    assert results(module.wrapped) == [8, -5]


@pytest.mark.parametrize("content", [TEXT.replace("x + 1", "x + 500").encode(), b"def broken(", None])
def test_a_file_that_has_changed_or_gone(path, content):
    module = load(path, TEXT.encode())
    path.write_bytes(content) if content else path.unlink()
    assert results(module.Net()) == [4, -5]


def test_a_module_that_was_loaded_twice(path):
    old, new = load(path, TEXT.encode()), load(path, TEXT.replace("x + 1", "x + 500").encode())
    assert (results(new.Net()), results(old.Net())) == ([1002, -5], [4, -5])


BARE = TEXT[: TEXT.index("def doubled")]  # nothing in it makes us read the file while it loads


def test_an_edit_elsewhere_in_the_file(path):
    module = load(path, BARE.encode())
    path.write_text(f"LIMIT = 3\n\n{BARE}", encoding="utf-8")
    assert results(module.größe) == [4, -5]


def test_an_edit_of_indentation_alone_is_noticed(path):
    module = load(path, BARE.encode())
    path.write_text(BARE.replace("        x = x * ", "    x = x * "), encoding="utf-8")
    assert ms.jit(module.größe)(ms.Tensor(-5)).item() == -5


def test_a_branch_without_source_says_so():
    scope = {}
    exec(BARE, scope)
    with pytest.raises(CompileError, match="the source of größe is missing"):
        results(scope["größe"])
