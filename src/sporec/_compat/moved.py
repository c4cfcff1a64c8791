"""Keeps old pickles loading. A pickle names the module that defined each class or function in it."""

from __future__ import annotations

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

from sporec._compat.old_paths import DEFINITIONS, MODULES


class _OldModule(ModuleType):
    """Shows what a module held, wherever that is now."""

    def __getattr__(self, name: str) -> object:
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


class _Loader:
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        parent = sys.modules[module.__name__.rpartition(".")[0]]
        if type(parent) is ModuleType:
            parent.__class__ = _Parent


def find_spec(name: str) -> ModuleSpec | None:
    if name.removeprefix("sporec.") not in MODULES:
        return None
    return ModuleSpec(name, _Loader(), is_package=True)  # type: ignore[arg-type]  # importlib.abc is slow to import
