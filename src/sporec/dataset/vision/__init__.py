"""`mindspore.dataset.vision`."""

from sporec.dataset.vision import c_transforms, py_transforms, transforms  # noqa: F401
from sporec.dataset.vision.transforms import *  # noqa: F403
from sporec.views import add_submodules

add_submodules(__name__, "utils")
