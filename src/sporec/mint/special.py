"""`mindspore.mint.special`."""

from sporec.mint._spellings import operators
from sporec.mint.nn.functional import log_softmax as log_softmax

globals().update(operators("erfc exp2 expm1 log1p round sinc"))
