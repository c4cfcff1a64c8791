# Written by tools/generate_api.py. Do not edit.
from sporec.nn.optim.adam import (
    AdaMax as AdaMax,
    Adam as Adam,
    AdamOffload as AdamOffload,
    AdamWeightDecay as AdamWeightDecay,
    LazyAdam as LazyAdam,
)

__all__ = [
    "AdaMax", "Adam", "AdamOffload", "AdamWeightDecay", "LazyAdam"
]
