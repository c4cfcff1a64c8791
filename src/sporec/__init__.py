"""sporec compiles MindSpore programs into Numba kernels. `import sporec as ms` gives MindSpore's API."""

import sys

from sporec import common, context, nn, ops, train
from sporec.aot.bundle import load
from sporec.aot.export import export
from sporec.common import Parameter, ParameterTuple, Tensor, dtype, jit, ms_function
from sporec.common.dtype import *  # noqa: F403
from sporec.common.dtype import bool_ as bool  # noqa: F401  (not in __all__, where it would hide Python's)
from sporec.context import GRAPH_MODE, PYNATIVE_MODE, get_context, set_context
from sporec.notebook import explain, load_ipython_extension, profile
from sporec.train import load_checkpoint, load_param_into_net, save_checkpoint

__version__ = "0.1.0"

tensor = Tensor
from_numpy, from_dlpack = Tensor.from_numpy, Tensor.from_dlpack
sys.modules["sporec.dtype"] = dtype  # for `import mindspore.dtype`

__all__ = [
    "GRAPH_MODE", "PYNATIVE_MODE", "Parameter", "ParameterTuple", "Tensor", "common", "context", "dtype", "explain",
    "from_dlpack", "from_numpy", "get_context", "jit", "ms_function", "nn", "ops", "set_context", "tensor",
]  # fmt: skip
__all__ += ["export", "load"]
__all__ += ["load_checkpoint", "load_param_into_net", "save_checkpoint", "train"]
__all__ += ["load_ipython_extension", "profile"]
__all__ += dtype.__all__
