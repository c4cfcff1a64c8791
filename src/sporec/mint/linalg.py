"""`mindspore.mint.linalg`."""

from sporec._ops.registry import FUNCTIONS as _FUNCTIONS
from sporec.mint._spellings import respelled as _respelled

inv = _respelled(_FUNCTIONS["inverse"])
matrix_norm = _respelled(_FUNCTIONS["matrix_norm"])
norm = _FUNCTIONS["norm"]
qr = _respelled(_FUNCTIONS["qr"], input="A")
vector_norm = _respelled(_FUNCTIONS["vector_norm"], x="x")
__all__ = [name for name in globals() if not name.startswith("_")]
__dir__ = __all__.copy
