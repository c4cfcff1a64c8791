# Written by tools/generate_api.py. Do not edit.
from sporec.nn.optim.momentum import Momentum as Momentum

__all__ = [
    "Momentum"
]
