# Written by tools/generate_api.py. Do not edit.
from sporec.experimental.optim.adam import (
    Adam as Adam,
    AdamW as AdamW,
    Adamax as Adamax,
    NAdam as NAdam,
    RAdam as RAdam,
)

__all__ = [
    "Adam", "AdamW", "Adamax", "NAdam", "RAdam"
]
