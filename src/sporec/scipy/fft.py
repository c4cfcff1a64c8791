"""`mindspore.scipy.fft`."""

from sporec.scipy._fft import dct, dctn, idct, idctn

__all__ = ["dct", "dctn", "idct", "idctn"]
