"""`mindspore.ops.functional`: the operators as functions."""

from sporec.ops.registry import FUNCTIONS

globals().update(FUNCTIONS)
__all__ = list(FUNCTIONS)
