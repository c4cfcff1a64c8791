"""`mindspore.train.metrics`."""

from sporec.nn.metrics import *  # noqa: F403
