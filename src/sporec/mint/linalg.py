"""`mindspore.mint.linalg`."""

from sporec.mint.spellings import respelled
from sporec.ops.registry import FUNCTIONS

inv = respelled(FUNCTIONS["inverse"])
matrix_norm = respelled(FUNCTIONS["matrix_norm"])
norm = FUNCTIONS["norm"]
qr = respelled(FUNCTIONS["qr"], input="A")
vector_norm = respelled(FUNCTIONS["vector_norm"], x="x")
