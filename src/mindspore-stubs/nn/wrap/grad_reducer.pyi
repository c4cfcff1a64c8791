# Written by tools/generate_api.py. Do not edit.
from sporec.nn.wrap.grad_reducer import DistributedGradReducer as DistributedGradReducer

__all__ = [
    "DistributedGradReducer"
]
