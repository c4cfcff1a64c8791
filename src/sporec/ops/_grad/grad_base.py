"""`mindspore.ops._grad.grad_base`: where gradients of users' operators are registered."""

from sporec._ops.registry import find

__getattr__ = find
