# Written by tools/generate_api.py. Do not edit.
from sporec.scipy.fft import dct as dct, dctn as dctn, idct as idct, idctn as idctn

__all__ = [
    "dct", "dctn", "idct", "idctn"
]
