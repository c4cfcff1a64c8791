"""`mindspore.common.mutable`."""

from sporec._core.jit.mutable import mutable

__all__ = ["mutable"]
