# Written by tools/generate_api.py. Do not edit.
from sporec.common.seed import get_seed as get_seed, set_seed as set_seed

__all__ = [
    "get_seed", "set_seed"
]
