# Written by tools/generate_api.py. Do not edit.
from sporec.nn.cell import Cell as Cell

__all__ = [
    "Cell"
]
