# Written by tools/generate_api.py. Do not edit.
from sporec.dataset.transforms.transforms import (
    Compose as Compose,
    OneHot as OneHot,
    PadEnd as PadEnd,
    RandomApply as RandomApply,
    RandomChoice as RandomChoice,
    RandomOrder as RandomOrder,
    TypeCast as TypeCast,
)

__all__ = [
    "Compose", "OneHot", "PadEnd", "RandomApply", "RandomChoice", "RandomOrder", "TypeCast"
]
