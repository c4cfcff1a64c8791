# Written by tools/generate_api.py. Do not edit.
from sporec.nn.optim.adafactor import AdaFactor as AdaFactor

__all__ = [
    "AdaFactor"
]
