"""`import mindspore.dtype`."""

import sys as _sys

from sporec.common import dtype as _dtype

_sys.modules[__name__] = _dtype
