"""All image transforms."""

from sporec.dataset.vision._affine import *  # noqa: F403
from sporec.dataset.vision._erasing import *  # noqa: F403
from sporec.dataset.vision._geometry import *  # noqa: F403
from sporec.dataset.vision._images import Border as Border
from sporec.dataset.vision._images import Inter as Inter
from sporec.dataset.vision._pixels import *  # noqa: F403
from sporec.dataset.vision._tones import *  # noqa: F403
