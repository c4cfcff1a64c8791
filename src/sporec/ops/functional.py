"""`mindspore.ops.functional`: the operators as functions."""

from sporec._ops.registry import FUNCTIONS, find

globals().update(FUNCTIONS)
__all__ = list(FUNCTIONS)
__getattr__ = find
