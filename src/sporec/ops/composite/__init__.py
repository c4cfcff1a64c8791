"""`mindspore.ops.composite`: the operators that MindSpore builds from others."""

from sporec._ops import listing as _listing

_MODULES = "base", "math_ops", "multitype_ops"

globals().update(_listing.LISTED_FUNCTIONS, **_listing.LISTED_CLASSES)
__all__ = [*_listing.LISTED_FUNCTIONS, *_listing.LISTED_CLASSES]
__dir__ = [*_listing.ALL_NAMES, *_MODULES].copy
__getattr__ = _listing.find

_listing.add_views(__name__, *_MODULES)
