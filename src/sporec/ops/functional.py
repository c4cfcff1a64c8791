"""`mindspore.ops.functional`: the operators as functions."""

from sporec._ops import listing as _listing

globals().update(_listing.LISTED_FUNCTIONS)
__all__ = list(_listing.LISTED_FUNCTIONS)
__dir__ = [*__all__, *filter(str.islower, _listing.FROM_ABOVE)].copy
__getattr__ = _listing.find
