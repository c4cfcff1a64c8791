"""`mindspore.mint.special`."""

from sporec.mint.nn.functional import log_softmax as log_softmax
from sporec.mint.spellings import operators

globals().update(operators("erfc exp2 expm1 log1p round sinc"))
