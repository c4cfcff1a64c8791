# Written by tools/generate_api.py. Do not edit.
from sporec.dataset.config import (
    get_num_parallel_workers as get_num_parallel_workers,
    get_prefetch_size as get_prefetch_size,
    get_seed as get_seed,
    set_num_parallel_workers as set_num_parallel_workers,
    set_prefetch_size as set_prefetch_size,
    set_seed as set_seed,
)

__all__ = [
    "get_num_parallel_workers", "get_prefetch_size", "get_seed", "set_num_parallel_workers", "set_prefetch_size",
    "set_seed"
]
