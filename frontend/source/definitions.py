"""Finds the source of a function, and makes sure that it is the code which Python loaded."""

from __future__ import annotations
import __future__

import ast
import dis
import inspect
import io
import linecache
import re
import sys
import sysconfig
import warnings
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

from sporec._core.ir.graph import Origin
from sporec.frontend.source.syntax import Node, parse

MOST_UNINDENTED_LINES = 32  # in one statement at the prompt: decorators, closing brackets, lines of a string
MOST_KEPT_FILES = 256
_INSTALLED = tuple(f"{sysconfig.get_path(name)}/" for name in ("stdlib", "purelib"))

_kept: deque[tuple[str, list[str]]] = deque(maxlen=MOST_KEPT_FILES)  # files, as they were when code was defined


@dataclass(frozen=True)
class Source:
    file: str  # or a notebook's "Cell In[3]"
    lines: list[str]  # of the whole file
    shift: int  # from a line number in the tree to that in the file

    def origin(self, node: Node, function: str, caller: Origin | None) -> Origin:
        line, start, last_line, stop = node.span
        text = self.lines[line + self.shift - 1].rstrip()
        return Origin(
            self.file, function, line + self.shift, start, stop if last_line == line else len(text), text, caller
        )


def nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


@lru_cache(maxsize=64)
def _code_in(text: str, future: int = 0) -> list[CodeType]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Python gave them when it loaded the file
            return list(nested_code(compile(text, "", "exec", future | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, True)))
    except (SyntaxError, ValueError):
        return []


def _meaning(code: CodeType) -> list[Any]:
    """The instructions, without what depends on the rest of the file: lines, and how method calls are spelled."""
    bytecode = dis.Bytecode(code)
    steps = [step for step in bytecode if step.opname not in ("PUSH_NULL", "EXTENDED_ARG", "NOP")]
    position = partial(bisect_left, [step.offset for step in steps])
    meaning: list[Any] = [code.co_varnames, code.co_argcount, code.co_kwonlyargcount]
    for step in steps:
        operand = position(step.argval) if step.opcode in dis.hasjrel + dis.hasjabs else step.argval
        name = step.opname.replace("LOAD_METHOD", "LOAD_ATTR")
        meaning.append((name, _meaning(operand) if isinstance(operand, CodeType) else repr(operand)))
    handlers = getattr(bytecode, "exception_entries", ())
    return [*meaning, *(tuple(map(position, (each.start, each.end, each.target))) for each in handlers)]


def _loaded_among(candidates: list[CodeType], loaded: CodeType) -> CodeType | None:
    """The one that does what `loaded` does. An edit elsewhere in the file may have moved it."""
    named = [code for code in candidates if code.co_name == loaded.co_name]
    in_place = [code for code in named if code.co_firstlineno == loaded.co_firstlineno]
    rewritten_by_pytest = any(name.startswith("@py") for code in nested_code(loaded) for name in code.co_names)
    if in_place and (rewritten_by_pytest or loaded in in_place):
        return loaded
    meaning = _meaning(loaded)
    return next((code for code in in_place + named if _meaning(code) == meaning), None)


def keep_source(function: Any) -> None:
    """Read the files of a function and of the helpers that it names now, before anyone edits them."""
    if not isinstance(function, FunctionType):
        return
    named = (function.__globals__.get(name) for code in nested_code(function.__code__) for name in code.co_names)
    for thing in (function, *named):
        file = vars(thing).get("__file__") if isinstance(thing, ModuleType) else None
        file = thing.__code__.co_filename if isinstance(thing, FunctionType) else file
        if isinstance(file, str) and file.endswith(".py") and not file.startswith(_INSTALLED):
            linecache.checkcache(file)
            if (found := (file, linecache.getlines(file))) not in tuple(_kept):
                _kept.append(found)


def _shell() -> Any:
    """The running IPython, if there is one."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def _typed_statements(code: CodeType) -> Iterator[list[str]]:
    """The statements in the prompt's history that may have defined `code`, newest first."""
    if not (readline := sys.modules.get("readline")):
        return
    items = (readline.get_history_item(at + 1) for at in range(readline.get_current_history_length()))
    history = [f"{item}\n" for item in items]
    starts = [at for at, line in enumerate(history) if not line[0].isspace()]
    for start in reversed(starts):
        first = start + code.co_firstlineno - 1
        if first < len(history) and re.search(r"^\s*(@|def\b)|\blambda\b", history[first]):
            stops = [*(stop for stop in starts if stop > first), len(history)][:MOST_UNINDENTED_LINES]
            whole = (history[start:stop] for stop in stops if _code_in("".join(history[start:stop])))
            yield next(whole, [])


def _texts(function: FunctionType) -> Iterator[tuple[str, list[str]]]:
    """Each text that may hold the function, with the name by which the user knows it."""
    code, shell = function.__code__, _shell()
    file = code.co_filename
    label = shell and shell.compile.format_code_name(file)
    name = " ".join(label) if label else file
    yield from ((name, lines) for kept, lines in reversed(tuple(_kept)) if kept == file)
    yield name, linecache.getlines(file, function.__globals__)
    linecache.checkcache(file)  # the module may have been reloaded
    yield name, linecache.getlines(file, function.__globals__)
    if not file.startswith("<"):
        return
    with suppress(OSError):  # from 3.13 on, Python keeps what was typed
        yield name, inspect.findsource(code)[0]
    if "-c" in sys.argv[:1]:
        yield name, io.StringIO(sys.orig_argv[-len(sys.argv)]).readlines()
    for number, cell in reversed(list(enumerate(shell.history_manager.input_hist_raw if shell else ()))):
        if cell.lstrip().startswith("%%"):  # such as %%time, which compiles the rest of the cell itself
            body = shell.transform_cell(cell.lstrip().partition("\n")[2])
            yield f"Cell In[{number}]", io.StringIO(body).readlines()
    yield from ((name, lines) for lines in _typed_statements(code))


def definition_of(function: FunctionType) -> tuple[Node, Source] | None:
    """The function's `def` or `lambda`. None if no text is at hand that gives the code which Python loaded."""
    code = function.__code__
    future = code.co_flags & __future__.annotations.compiler_flag  # an earlier cell may have asked for it
    for name, lines in _texts(function):
        if found := _loaded_among(_code_in("".join(lines), future), code):
            with suppress(SyntaxError):  # libcst knows less than Python
                return _locate(found, name, lines)
    return None


def _spans(body: Node, code: CodeType, lines: list[str]) -> bool:
    """Whether all of the code lies in `body`. Python 3.10 does not say where in a line code lies."""
    first_line, start, last_line, stop = body.span
    first, last = ((n, len(lines[n - 1][:column].encode())) for n, column in ((first_line, start), (last_line, stop)))
    steps = (step for step in dis.get_instructions(code) if not step.opname.startswith("RETURN_V"))
    places = [place for step in steps if (place := getattr(step, "positions", None)) and place.end_col_offset]
    return bool(places) and all(
        first <= (p.lineno, p.col_offset) and (p.end_lineno, p.end_col_offset) <= last for p in places
    )


def _locate(code: CodeType, name: str, lines: list[str]) -> tuple[Node, Source] | None:
    first = code.co_firstlineno
    if code.co_name == "<lambda>":
        found = [node for node in parse("".join(lines)).walk() if node.kind == "Lambda" and node.span[0] == first]
        found = found if len(found) == 1 else [node for node in found if _spans(node.body, code, lines)][-1:]
        return (found[0], Source(name, lines, 0)) if found else None
    first = next(at for at in range(first, len(lines) + 1) if re.match(r"\s*def\b", lines[at - 1]))  # past decorators
    head = re.sub(r"^\s*\f", "", lines[first - 1])  # Python counts indentation from the last form feed
    block = inspect.getblock([head, *lines[first:]])  # parsing only this keeps a long file cheap
    opening = ["if True:\n"] if block[0][0].isspace() else []
    definition = next(node for node in parse("".join(opening + block)).walk() if node.kind == "FunctionDef")
    return definition, Source(name, lines, first - 1 - len(opening))
