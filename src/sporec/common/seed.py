"""`mindspore.common.seed`."""

from sporec.ops.random import get_seed, set_seed

__all__ = ["get_seed", "set_seed"]
