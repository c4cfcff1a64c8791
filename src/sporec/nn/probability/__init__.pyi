# Written by tools/generate_api.py. Do not edit.
from sporec.nn.probability import distribution as distribution

__all__ = [
    "distribution"
]
