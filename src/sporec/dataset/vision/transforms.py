"""All image transforms."""

from sporec.dataset.vision.affine import *  # noqa: F403
from sporec.dataset.vision.erasing import *  # noqa: F403
from sporec.dataset.vision.geometry import *  # noqa: F403
from sporec.dataset.vision.images import Border as Border
from sporec.dataset.vision.images import Inter as Inter
from sporec.dataset.vision.pixels import *  # noqa: F403
from sporec.dataset.vision.tones import *  # noqa: F403
