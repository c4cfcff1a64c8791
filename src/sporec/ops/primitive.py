"""`mindspore.ops.primitive`: what users define operators with."""

from sporec.ops.compile_time import constexpr
from sporec.ops.registry import Primitive, find

__all__ = ["Primitive", "constexpr"]
__getattr__ = find
