# Written by tools/generate_api.py. Do not edit.
from sporec.experimental.optim.optimizer import Optimizer as Optimizer

__all__ = [
    "Optimizer"
]
