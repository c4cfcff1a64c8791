"""`mindspore.dataset.transforms.transforms`."""

from sporec.dataset.transforms._columns import Compose, OneHot, PadEnd, RandomApply, RandomChoice, RandomOrder, TypeCast

__all__ = ["Compose", "OneHot", "PadEnd", "RandomApply", "RandomChoice", "RandomOrder", "TypeCast"]
