"""`mindspore.ops.operations._inner_ops`: the operators that MindSpore keeps for its own tests."""

from sporec.ops.registry import CLASSES

globals().update(CLASSES)
__all__ = list(CLASSES)
