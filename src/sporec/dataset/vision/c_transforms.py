"""The image transforms under their 1.x path for arrays."""

from sporec.dataset.vision.transforms import *  # noqa: F403
