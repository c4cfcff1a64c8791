"""`mindspore.numpy.random`."""

from sporec.numpy._random import rand, randint, randn

__all__ = ["rand", "randint", "randn"]
