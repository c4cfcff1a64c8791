# Written by tools/generate_api.py. Do not edit.
from sporec.nn.grad import Jvp as Jvp, Vjp as Vjp

__all__ = [
    "Jvp", "Vjp"
]
