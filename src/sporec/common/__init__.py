"""`mindspore.common`: the paths that MindSpore code imports from. They hold no logic."""

from sporec.common import api, dtype, initializer, parameter, tensor
from sporec.common.api import jit, ms_function
from sporec.common.mutable import mutable
from sporec.common.parameter import Parameter, ParameterTuple
from sporec.common.tensor import Tensor
from sporec.ops.random import get_seed, set_seed

__all__ = [
    "Parameter",
    "ParameterTuple",
    "Tensor",
    "api",
    "dtype",
    "get_seed",
    "initializer",
    "jit",
    "ms_function",
    "mutable",
    "parameter",
    "set_seed",
    "tensor",
]
