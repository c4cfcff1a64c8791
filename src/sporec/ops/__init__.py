"""`mindspore.ops`: every operator as a function, and as a class where MindSpore has one."""

import pkgutil
from importlib import import_module

from sporec.ops.registry import CLASSES, FROM_ABOVE, FUNCTIONS, Primitive, add_views, find

for _module in pkgutil.iter_modules(__path__):
    if not _module.ispkg and _module.name != "functional":
        import_module(f"{__name__}.{_module.name}")

from sporec.ops import composite, functional, operations  # noqa: E402, F401  (views of the finished registry)

globals().update(FUNCTIONS, **CLASSES)
__all__ = ["Primitive", *FUNCTIONS, *CLASSES, *FROM_ABOVE]
__getattr__ = find

_FAMILIES = "array clip debug fft image linalg math nn other parameter random sparse spectral vmap"
add_views(__name__, "auto_generate", "function", "primitive")
add_views(f"{__name__}.function", *(f"{family}_func" for family in _FAMILIES.split()))
add_views(f"{__name__}.composite", "base", "math_ops", "multitype_ops")
