"""Keeps old pickles loading. A pickle names the module that defined each class or function in it."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType


class _OldModule(ModuleType):
    """Shows what a module held, wherever that is now."""

    def __getattr__(self, name: str) -> object:
        from sporec._compat.old_paths import DEFINITIONS, MODULES

        if name.startswith("__"):  # tools probe every loaded module for those
            raise AttributeError(name)
        path = self.__name__.removeprefix("sporec.")
        home, _, new_name = DEFINITIONS.get(f"{path}:{name}", MODULES[path]).partition(":")
        return getattr(import_module(f"sporec.{home}"), new_name or name)


class _Parent(ModuleType):
    """A package with an old module under it.

    Python binds a submodule on its package. That would put it in `dir()`, and over a function such as `ops.embedding`.
    """

    def __setattr__(self, name: str, value: object) -> None:
        if not isinstance(value, _OldModule):
            super().__setattr__(name, value)


class _Finder:
    """The last finder to be asked, so a module that exists always wins."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if not name.startswith("sporec."):
            return None
        from sporec._compat.old_paths import MODULES  # most programs never get here

        if name.removeprefix("sporec.") not in MODULES:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]  # importlib.abc is slow to import

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        parent = sys.modules[module.__name__.rpartition(".")[0]]
        if type(parent) is ModuleType:
            parent.__class__ = _Parent


def install() -> None:
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.append(_Finder())
