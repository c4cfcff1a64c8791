"""`mindspore.ops`: every operator as a function, and as a class where MindSpore has one."""

from sporec._ops.registry import CLASSES, FROM_ABOVE, FUNCTIONS, Primitive, add_views, find
from sporec.ops import _primitive_cache, composite, functional, operations  # noqa: F401

globals().update(FUNCTIONS, **CLASSES)
__all__ = ["Primitive", *FUNCTIONS, *CLASSES, *FROM_ABOVE]
__getattr__ = find

_FAMILIES = "array clip debug fft image linalg math nn other parameter random sparse spectral vmap"
add_views(__name__, "auto_generate", "function", "primitive")
add_views(f"{__name__}.function", *(f"{family}_func" for family in _FAMILIES.split()))
add_views(f"{__name__}.composite", "base", "math_ops", "multitype_ops")
