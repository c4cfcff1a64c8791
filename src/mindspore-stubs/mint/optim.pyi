# Written by tools/generate_api.py. Do not edit.
from sporec.mint.optim import Adam as Adam, AdamW as AdamW, FusedAdamW as FusedAdamW, SGD as SGD

__all__ = [
    "Adam", "AdamW", "FusedAdamW", "SGD"
]
