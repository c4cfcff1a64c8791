"""`mindspore.nn.layer` and the modules in it: the paths that code imports layers from. Each shows them all."""

import sys
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from typing import Any

__path__: list[str] = []
_MODULES = """activation basic channel_shuffle combined container conv dense embedding image math normalization padding
pooling rnn_cells rnns timedistributed transformer"""


def __getattr__(name: str) -> Any:
    """Also finds the layers' private bases, such as `_BatchNorm`."""
    if name in (public := sys.modules["sporec.nn"]).__dict__.get("__all__", ()) or name == "__all__":
        return getattr(public, name)
    layers = (thing for thing in vars(public).values() if isinstance(thing, type))
    if found := next((base for layer in layers for base in layer.__mro__ if base.__name__ == name), None):
        return found
    raise AttributeError(f"sporec has no layer {name!r}")


for _name in _MODULES.split():
    _view = module_from_spec(ModuleSpec(f"{__name__}.{_name}", None))
    vars(_view)["__getattr__"] = __getattr__
    sys.modules[_view.__name__] = globals()[_name] = _view
