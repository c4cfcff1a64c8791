"""`mindspore.nn.probability`."""

from sporec.nn.probability import distribution

__all__ = ["distribution"]
