"""`mindspore.experimental`."""

from sporec.experimental import optim

__all__ = ["optim"]
