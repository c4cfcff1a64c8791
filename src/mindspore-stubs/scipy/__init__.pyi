# Written by tools/generate_api.py. Do not edit.
from mindspore.scipy import fft as fft, linalg as linalg, ops as ops

__all__ = [
    "fft", "linalg"
]
