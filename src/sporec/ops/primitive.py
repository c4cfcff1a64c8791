"""`mindspore.ops.primitive`: what users define operators with."""

from sporec._ops.program.compile_time import constexpr
from sporec._ops.registry import Primitive, find

__all__ = ["Primitive", "constexpr"]
__getattr__ = find
