"""`mindspore.ops`: every operator as a function, and as a class where MindSpore has one."""

from typing import TYPE_CHECKING, Any

from sporec.ops import arithmetic, creation, elementary, indexing, neural, pooling, reductions, shaping  # noqa: F401

from sporec.ops import functional, operations  # noqa: F401  # isort: skip  (views of the finished registry)
from sporec.ops.registry import CLASSES, FUNCTIONS, Primitive

globals().update(FUNCTIONS, **CLASSES)
__all__ = ["Primitive", *FUNCTIONS, *CLASSES]

if TYPE_CHECKING:

    def __getattr__(name: str) -> Any: ...
