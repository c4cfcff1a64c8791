"""Import paths of MindSpore's that hold nothing of their own here."""

import sys
from functools import partial
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec


def add_submodules(parent: str, names: str) -> None:
    """Make a module under `parent` for each word. Each shows all of `parent`, and hides nothing in it."""
    for name in names.split():
        view = module_from_spec(ModuleSpec(f"{parent}.{name}", None))
        vars(view)["__getattr__"] = partial(getattr, sys.modules[parent])
        sys.modules[view.__name__] = view
        vars(sys.modules[parent]).setdefault(name, view)
