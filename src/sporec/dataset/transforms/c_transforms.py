"""The transforms under their 1.x path."""

from sporec.dataset.transforms.transforms import *  # noqa: F403
