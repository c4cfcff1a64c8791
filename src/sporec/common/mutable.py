"""`mindspore.common.mutable`."""

from sporec.compiler.mutable import mutable

__all__ = ["mutable"]
