"""`mindspore.common.api`."""

from types import SimpleNamespace

from sporec.compiler.function import jit
from sporec.nn.cell import Cell
from sporec.ops.compile_time import jit_class

ms_function, ms_class = jit, jit_class
_cell_graph_executor = SimpleNamespace(compile=Cell.compile)

__all__ = ["jit", "jit_class", "ms_class", "ms_function"]
