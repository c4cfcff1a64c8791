"""`mindspore.dataset.vision`."""

from sporec._compat import views as _views
from sporec.dataset.vision import c_transforms, py_transforms, transforms  # noqa: F401
from sporec.dataset.vision.transforms import *  # noqa: F403

_views.add_submodules(__name__, "utils")
