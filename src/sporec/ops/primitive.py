"""`mindspore.ops.primitive`: what users define operators with."""

from sporec._ops import listing as _listing

__all__ = [*_listing.LISTED_FUNCTIONS, *_listing.LISTED_CLASSES, "Primitive"]  # noqa: F822
__dir__ = _listing.ALL_NAMES.copy
__getattr__ = _listing.find
