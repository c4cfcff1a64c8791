"""`mindspore.ops.operations`: the operators as classes. MindSpore's modules of each family all show them all."""

from sporec._ops.registry import CLASSES, add_views, find

globals().update(CLASSES)
__all__ = list(CLASSES)
__getattr__ = find

_FAMILIES = "_grad _inner _rl_inner array comm control debug image inner linalg math nn other random rl sparse spectral"
add_views(__name__, *(f"{family}_ops" for family in _FAMILIES.split()))
