"""`mindspore.nn.layer` and the modules in it: the paths that code imports layers from. Each shows them all."""

import sys
from typing import Any

from sporec._compat.views import add_submodules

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


add_submodules(__name__, _MODULES)
