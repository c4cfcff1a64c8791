# Written by tools/generate_api.py. Do not edit.
from sporec.numpy.random import rand as rand, randint as randint, randn as randn

__all__ = [
    "rand", "randint", "randn"
]
