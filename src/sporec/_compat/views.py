"""Import paths of MindSpore's that hold nothing of their own here."""

import sys
from collections.abc import Callable
from functools import partial
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from types import ModuleType

VIEWS: dict[str, ModuleType] = {}


def add_view(path: str, find: Callable[[str], object], names: Callable[[], list[str]]) -> ModuleType:
    """Make a module that lists `names`, and has whatever `find` gives. It hides nothing in its parent."""
    view = module_from_spec(ModuleSpec(path, None, is_package=True))
    vars(view).update(__getattr__=find, __dir__=lambda: [*names(), *_children(path)])
    sys.modules[path] = VIEWS[path] = view
    parent, _, name = path.rpartition(".")
    vars(sys.modules[parent]).setdefault(name, view)
    return view


def _children(path: str) -> list[str]:
    return [child.rpartition(".")[2] for child in VIEWS if child.rpartition(".")[0] == path]


def _contents(module: ModuleType) -> list[str]:
    return [name for name in dir(module) if not isinstance(getattr(module, name), ModuleType)]


def add_submodules(parent: str, names: str) -> None:
    """Make a module under `parent` for each word. Each shows all of `parent`."""
    shown = sys.modules[parent]
    for name in names.split():
        add_view(f"{parent}.{name}", partial(getattr, shown), partial(_contents, shown))
