"""`mindspore.common.seed`."""

from sporec._ops.random.streams import get_seed, set_seed

__all__ = ["get_seed", "set_seed"]
