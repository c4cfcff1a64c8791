# Written by tools/generate_api.py. Do not edit.
from mindspore.experimental import optim as optim

__all__ = [
    "optim"
]
