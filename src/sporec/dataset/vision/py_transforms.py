"""The image transforms under their 1.x path for Pillow's images, where two had other defaults."""

from collections.abc import Sequence as Sequence

from sporec.dataset.vision import _pixels
from sporec.dataset.vision.transforms import *  # noqa: F403


class Decode(_pixels.Decode):  # type: ignore[no-redef]
    def __init__(self) -> None:
        super().__init__(to_pil=True)


class Normalize(_pixels.Normalize):  # type: ignore[no-redef]
    def __init__(self, mean: Sequence[float], std: Sequence[float]) -> None:
        super().__init__(mean, std, is_hwc=False)
