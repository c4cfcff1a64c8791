"""`mindspore.ops`: every operator as a function, and as a class where MindSpore has one."""

from typing import TYPE_CHECKING, Any

from sporec.ops import (  # noqa: F401
    arithmetic,
    convolution,
    creation,
    elementary,
    indexing,
    linear,
    neural,
    pooling,
    reductions,
    shaping,
)

from sporec.ops import functional, operations  # noqa: F401  # isort: skip  (views of the finished registry)
from sporec.ops.registry import CLASSES, FUNCTIONS, Primitive

globals().update(FUNCTIONS, **CLASSES)
__all__ = ["Primitive", *FUNCTIONS, *CLASSES]

if TYPE_CHECKING:

    def __getattr__(name: str) -> Any: ...
