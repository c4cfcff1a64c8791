"""`mindspore.scipy`."""

from sporec.scipy import linalg

__all__ = ["linalg"]
