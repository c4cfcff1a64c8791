"""`mindspore.common.api`."""

from types import SimpleNamespace

from sporec.compiler.function import jit
from sporec.nn.cell import Cell

ms_function = jit
_cell_graph_executor = SimpleNamespace(compile=Cell.compile)

__all__ = ["jit", "ms_function"]
