"""The transforms under their other 1.x path."""

from sporec.dataset.transforms.transforms import *  # noqa: F403
from sporec.dataset.transforms.transforms import OneHot

OneHotOp = OneHot
