"""`mindspore.scipy`."""

from sporec._ops import listing as _listing
from sporec.scipy import fft, linalg

__all__ = ["fft", "linalg"]

_listing.add_views(__name__, "ops")
