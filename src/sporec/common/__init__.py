"""`mindspore.common`: the paths that MindSpore code imports from."""

from sporec.common import api, dtype, initializer, parameter, tensor
from sporec.common.api import jit, jit_class, lazy_inline, ms_class, ms_function, no_inline
from sporec.common.dtype import *  # noqa: F403
from sporec.common.mutable import mutable
from sporec.common.parameter import Parameter, ParameterTuple
from sporec.common.tensor import COOTensor, CSRTensor, RowTensor, Tensor
from sporec.compiler.fallback import JitConfig
from sporec.ops.random import get_seed, set_seed

__all__ = [
    "COOTensor", "CSRTensor", "JitConfig", "Parameter", "ParameterTuple", "RowTensor", "Tensor", "api", "dtype",
    "get_seed", "initializer", "jit", "jit_class", "lazy_inline", "ms_class", "ms_function", "mutable", "no_inline",
    "parameter", "set_seed", "tensor",
]  # fmt: skip
