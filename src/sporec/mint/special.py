"""`mindspore.mint.special`."""

from sporec.mint import _spellings
from sporec.mint.nn.functional import log_softmax as log_softmax

globals().update(_spellings.operators("erfc exp2 expm1 log1p round sinc"))
__all__ = [name for name in globals() if not name.startswith("_")]
__dir__ = __all__.copy
