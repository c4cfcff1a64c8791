"""`import mindspore.dtype`."""

import sys

from sporec.common import dtype
from sporec.common.dtype import *  # noqa: F403  (for type checkers)

sys.modules[__name__] = dtype
