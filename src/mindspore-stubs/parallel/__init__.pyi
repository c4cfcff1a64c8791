# Written by tools/generate_api.py. Do not edit.
from sporec.parallel import (
    ParallelMode as ParallelMode,
    get_auto_parallel_context as get_auto_parallel_context,
    reset_auto_parallel_context as reset_auto_parallel_context,
    set_auto_parallel_context as set_auto_parallel_context,
)

__all__ = [
    "ParallelMode", "get_auto_parallel_context", "reset_auto_parallel_context", "set_auto_parallel_context"
]
