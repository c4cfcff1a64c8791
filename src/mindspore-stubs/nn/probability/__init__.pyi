# Written by tools/generate_api.py. Do not edit.
from mindspore.nn.probability import distribution as distribution

__all__ = [
    "distribution"
]
