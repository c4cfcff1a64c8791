"""`mindspore.scipy`."""

from sporec._ops.registry import add_views
from sporec.scipy import fft, linalg

__all__ = ["fft", "linalg"]

add_views(__name__, "ops")
