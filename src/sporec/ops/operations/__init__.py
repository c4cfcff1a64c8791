"""`mindspore.ops.operations`: the operators as classes."""

from sporec.ops.registry import CLASSES, find

globals().update(CLASSES)
__all__ = list(CLASSES)
__getattr__ = find
