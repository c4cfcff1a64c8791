# Written by tools/generate_api.py. Do not edit.
from sporec.nn.optim.lars import LARS as LARS

__all__ = [
    "LARS"
]
