"""`mindspore.ops.operations`: the operators as classes."""

from sporec.ops.registry import CLASSES

globals().update(CLASSES)
__all__ = list(CLASSES)
