"""`mindspore.ops`: every operator as a function, and as a class where MindSpore has one."""

from sporec.ops import (  # noqa: F401
    arithmetic,
    class_losses,
    clipping,
    compile_time,
    convolution,
    creation,
    elementary,
    indexing,
    linear,
    losses,
    mapping,
    neural,
    normalization,
    pooling,
    printing,
    random,
    reductions,
    scans,
    scattering,
    shaping,
    sorting,
    updates,
)

from sporec.ops import composite, functional, operations  # noqa: F401  # isort: skip  (views of the finished registry)
from sporec.ops.registry import CLASSES, FROM_ABOVE, FUNCTIONS, Primitive, find

globals().update(FUNCTIONS, **CLASSES)
__all__ = ["Primitive", *FUNCTIONS, *CLASSES, *FROM_ABOVE]
__getattr__ = find
