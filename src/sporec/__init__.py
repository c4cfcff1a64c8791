"""sporec compiles MindSpore programs into Numba kernels. `import sporec as ms` gives MindSpore's API."""

import builtins
import sys as _sys
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

__version__ = _release = "0.1.0"  # `import mindspore` makes the first that of the API; see alias.py

if TYPE_CHECKING:
    from sporec._api import *  # noqa: F403


class _OldPathFinder:
    """Serves the modules that old pickles name. It is asked last, so a module that exists always wins."""

    def find_spec(self, name: str, path: object, target: object = None) -> Any:
        if name.startswith("sporec.") and not name.startswith("sporec._"):
            return import_module("sporec._compat.moved").find_spec(name)
        return None


_sys.meta_path.append(_OldPathFinder())


def _load_api() -> dict[str, Any]:
    names = {name: value for name, value in vars(import_module("sporec._api")).items() if not name.startswith("_")}
    globals().update(names, __all__=[name for name in names if name not in vars(builtins)])  # or they hide those
    return globals()


def __dir__() -> list[str]:
    return sorted(_load_api())


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """The API loads when it is first used, so that running a bundle pays for neither operators nor compiler."""
        if name == "load":
            return import_module("sporec._core.aot.bundle").load
        if name.isidentifier() and not name.startswith("_") and find_spec(f"sporec.{name}"):
            return import_module(f"sporec.{name}")
        if name == "_no_grad":
            name = "no_grad"
        if (name.startswith("_") and name != "__all__") or name not in _load_api():
            raise AttributeError(f"sporec has no {name!r}", name=name, obj=import_module("sporec"))
        return globals()[name]
