# Written by tools/generate_api.py. Do not edit.
from sporec.nn.optim.lamb import Lamb as Lamb

__all__ = [
    "Lamb"
]
