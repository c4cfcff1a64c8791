"""`mindspore.train.amp`."""

from sporec.amp import *  # noqa: F403
