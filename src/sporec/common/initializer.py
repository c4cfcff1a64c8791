"""`mindspore.common.initializer`."""

from sporec.tensors.initializers import Constant, Initializer, One, Zero, initializer

__all__ = ["Constant", "Initializer", "One", "Zero", "initializer"]
