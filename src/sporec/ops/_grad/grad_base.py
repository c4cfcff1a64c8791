"""`mindspore.ops._grad.grad_base`: where gradients of users' operators are registered."""

from sporec._ops import listing as _listing

__dir__ = ["bprop_getters"].copy
__getattr__ = _listing.find
