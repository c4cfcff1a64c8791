# Written by tools/generate_api.py. Do not edit.
from sporec.nn.optim.rprop import Rprop as Rprop

__all__ = [
    "Rprop"
]
