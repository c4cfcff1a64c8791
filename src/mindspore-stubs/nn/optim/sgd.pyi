# Written by tools/generate_api.py. Do not edit.
from sporec.nn.optim.sgd import ASGD as ASGD, SGD as SGD

__all__ = [
    "ASGD", "SGD"
]
