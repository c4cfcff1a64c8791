"""`mindspore.dataset.vision`."""

from sporec._compat.views import add_submodules
from sporec.dataset.vision import c_transforms, py_transforms, transforms  # noqa: F401
from sporec.dataset.vision.transforms import *  # noqa: F403

add_submodules(__name__, "utils")
