"""`mindspore.ops._primitive_cache`."""

from sporec._ops.registry import Primitive

__dir__ = ["_get_cache_prim"].copy


def _get_cache_prim(cls: type[Primitive]) -> type[Primitive]:
    """What makes operators of this class. They are cheap to make, so that is the class itself."""
    return cls
