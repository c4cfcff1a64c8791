"""`mindspore.nn.layer` and the modules in it: the paths that code imports layers from. Each shows them all."""

import sys as _sys

from sporec._compat import views as _views

_MODULES = """activation basic channel_shuffle combined container conv dense embedding image math normalization padding
pooling rnn_cells rnns timedistributed transformer"""
_NN = _sys.modules["sporec.nn"]  # still loading, so it is read at each use


def __dir__() -> list[str]:
    return [*_NN.__all__, *_MODULES.split(), "_BatchNorm"]


def __getattr__(name: str) -> object:
    """Also finds the layers' private bases, such as `_BatchNorm`."""
    if name in vars(_NN).get("__all__", ()) or name == "__all__":
        return getattr(_NN, name)
    layers = (thing for thing in vars(_NN).values() if isinstance(thing, type))
    if found := next((base for layer in layers for base in layer.__mro__ if base.__name__ == name), None):
        return found
    raise AttributeError(f"sporec has no layer {name!r}")


_views.add_submodules(__name__, _MODULES)
