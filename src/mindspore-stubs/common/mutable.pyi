# Written by tools/generate_api.py. Do not edit.
from sporec.common.mutable import mutable as mutable

__all__ = [
    "mutable"
]
