"""`mindspore.mint.optim`."""

from sporec.mint._optim import SGD, Adam, AdamW, FusedAdamW

__all__ = ["SGD", "Adam", "AdamW", "FusedAdamW"]
