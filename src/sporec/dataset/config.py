"""`mindspore.dataset.config`."""

from sporec.dataset._config import (
    get_num_parallel_workers,
    get_prefetch_size,
    get_seed,
    set_num_parallel_workers,
    set_prefetch_size,
    set_seed,
)

__all__ = [
    "get_num_parallel_workers",
    "get_prefetch_size",
    "get_seed",
    "set_num_parallel_workers",
    "set_prefetch_size",
    "set_seed",
]
