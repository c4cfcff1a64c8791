"""`mindspore.nn.utils`."""

from contextlib import AbstractContextManager, nullcontext

__all__ = ["no_init_parameters"]
__dir__ = __all__.copy


def no_init_parameters() -> AbstractContextManager[None]:
    """A block in which parameters may be initialised as late as their first use. Here they still are at once."""
    return nullcontext()
