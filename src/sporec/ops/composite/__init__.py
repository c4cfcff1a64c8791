"""`mindspore.ops.composite`: the operators that MindSpore builds from others."""

from sporec._ops.registry import CLASSES, FUNCTIONS, find

globals().update(FUNCTIONS, **CLASSES)
__getattr__ = find
