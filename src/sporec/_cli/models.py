"""Finding what `file.py:Name` or `package.module:name` means."""

from __future__ import annotations

import difflib
import importlib
import importlib.util
import inspect
import os
import sys
import traceback
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from sporec._compat import alias


@contextmanager
def _running(what: str) -> Iterator[None]:
    """Around the user's code. An error in it is told with its line, in place of a traceback."""
    try:
        yield
    except (Exception, SystemExit) as error:  # the user's code can raise any
        ours = str(Path(__file__).parents[1])
        frames = [f for f in traceback.extract_tb(error.__traceback__) if not f.filename.startswith((ours, "<frozen"))]
        frames = [frame for frame in frames if f"{os.sep}importlib{os.sep}" not in frame.filename]
        place = f" at {frames[-1].filename}:{frames[-1].lineno}" if frames else ""
        raise RuntimeError(f"{what} failed{place}: {type(error).__name__}: {error}") from None


def _import(where: str) -> ModuleType:
    alias.install()
    path = Path(where).expanduser()
    if path.suffix.lower() != ".py" and os.sep not in where:
        sys.path.insert(0, os.getcwd())
        with _running(f"importing {where}"):
            return importlib.import_module(where)
    if not path.is_file():
        raise FileNotFoundError(f"there is no file {where}")
    sys.path.insert(0, str(path.resolve().parent))
    name = path.stem if path.stem not in sys.modules else "__model__"
    spec = importlib.util.spec_from_loader(name, SourceFileLoader(name, str(path)))
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    with _running(f"importing {where}"):
        spec.loader.exec_module(module)
    return module


def _is_factory(thing: Any) -> bool:
    if not inspect.isfunction(thing):
        return isinstance(thing, type)
    parameters = inspect.signature(thing).parameters.values()
    return all(p.default is not p.empty or p.kind is p.VAR_KEYWORD for p in parameters)


def find_model(reference: str) -> tuple[Callable[..., Any], Path | None]:
    """The cell or function, and the file that it comes from."""
    where, _, name = (part.strip() for part in reference.rpartition(":"))
    if not where or not name:
        raise ArgumentTypeError(f"write the model as file.py:Name or package.module:name, got {reference!r}")
    thing: Any = (module := _import(where))
    for part in name.split("."):
        if not hasattr(thing, part):
            near = difflib.get_close_matches(part, dir(thing), 1)
            raise LookupError(f"{where} has no {name!r}" + (f"; did you mean {near[0]!r}?" if near else ""))
        thing = getattr(thing, part)
    if _is_factory(thing):
        with _running(f"calling {name}()"):
            thing = thing()
    if not callable(thing):
        raise TypeError(f"{name} must be a Cell or a function, or make one; got {type(thing).__name__}")
    return thing, Path(module.__file__) if module.__file__ else None
