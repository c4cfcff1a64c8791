"""`mindspore.common.api`."""

from sporec.compiler.function import jit

ms_function = jit

__all__ = ["jit", "ms_function"]
