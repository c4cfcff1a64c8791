"""`mindspore.dataset.transforms`."""

from sporec.dataset.transforms import c_transforms, py_transforms  # noqa: F401
from sporec.dataset.transforms.transforms import *  # noqa: F403
