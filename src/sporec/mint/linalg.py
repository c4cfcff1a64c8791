"""`mindspore.mint.linalg`."""

from sporec._ops.registry import FUNCTIONS
from sporec.mint._spellings import respelled

inv = respelled(FUNCTIONS["inverse"])
matrix_norm = respelled(FUNCTIONS["matrix_norm"])
norm = FUNCTIONS["norm"]
qr = respelled(FUNCTIONS["qr"], input="A")
vector_norm = respelled(FUNCTIONS["vector_norm"], x="x")
